import { arrowColumns } from '../../../lib/answers/arrow-rows';
import { previewRows, type RowsPreview } from '../../../lib/answers/rows';
import { answerColumn, type TypeAnswer } from '../../../lib/answers/type-answer';
import { checkSize } from '../../../lib/limits';
import { type ArrowCell, type ArrowFile, openArrowFile } from '../../../lib/sources/arrow/file';
import type { Job } from '../protocol';
import type { ArrowSource } from '../rows/grid-source';
import { keepLast } from '../rows/memo';
import { type Overview, overviewOf } from '../rows/overview';

export interface FieldAnswer {
  readonly name: string;
  readonly nullable: boolean;
  readonly note?: string;
  readonly answer: TypeAnswer;
}

export interface ArrowResult extends Overview<ArrowSource> {
  readonly fields: readonly FieldAnswer[];
  /** Of the whole file, which may have more than are converted. */
  readonly rowCount: number;
  readonly note?: string;
}

type Decoded = ReturnType<typeof arrowColumns> & { readonly opened: ArrowFile };

type Previewed = Decoded & { readonly preview: RowsPreview };

/** A decoded cell takes some hundred bytes, where the file may have spent one bit. */
const MOST_CELLS = 2_000_000;
const CELLS_A_STEP = 20_000;

const files = keepLast<Decoded>();
const previews = keepLast<Previewed>();

async function decode({ file, name }: ArrowSource, job: Job): Promise<Decoded> {
  checkSize('inputBytes', file.blob.size, name);
  const opened = openArrowFile(new Uint8Array(await file.blob.arrayBuffer()), name);
  const width = Math.max(opened.fields.length, 1);
  const height = Math.min(opened.rowCount, Math.ceil(MOST_CELLS / width));
  const step = Math.ceil(CELLS_A_STEP / width);
  const rows: ArrowCell[][] = [];
  for (let at = 0; at < height; at += step) {
    if (at) job.progress({ label: `Reading ${name}…`, fraction: at / height / 2 });
    await job.pause();
    rows.push(...opened.rows(at, Math.min(at + step, height)));
  }
  return { opened, ...arrowColumns(opened, name, rows) };
}

export function openArrow(source: ArrowSource, job: Job): Promise<Previewed> {
  return previews(source, async () => {
    const decoded = await files([source.file, source.name], () => decode(source, job));
    const { opened, table, columns } = decoded;
    const onProgress = (done: number, total: number): void => {
      if (opened.rowCount * total > CELLS_A_STEP)
        job.progress({ label: 'Converting…', fraction: (1 + done / total) / 2 });
    };
    return { ...decoded, preview: await previewRows(source.route, table, columns, { onProgress, signal: job.signal }) };
  });
}

export async function handle(source: ArrowSource, job: Job): Promise<ArrowResult> {
  const { opened, preview } = await openArrow(source, job);
  const answers = new Map<string, TypeAnswer>();
  const fields = opened.fields.map(({ name, type, nullable, note }, at) => {
    const key = `${nullable} ${preview.summary.columns[at]?.sourceType}`;
    const answer = answers.get(key) ?? answerColumn(source.route, type, { notNull: !nullable });
    answers.set(key, answer);
    return { name, nullable, note, answer };
  });
  return { ...overviewOf(source, preview), fields, rowCount: opened.rowCount, note: opened.note };
}
