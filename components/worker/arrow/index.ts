import { arrowBatches, arrowTable } from '../../../lib/answers/arrow-rows';
import { previewBatches, type RowsPreview } from '../../../lib/answers/rows';
import { answerColumn, type TypeAnswer } from '../../../lib/answers/type-answer';
import { checkSize } from '../../../lib/limits';
import type { Table } from '../../../lib/model/catalog';
import type { CastBatch } from '../../../lib/rows';
import { type ArrowFile, openArrowFile } from '../../../lib/sources/arrow/file';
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

interface Decoded {
  readonly opened: ArrowFile;
  readonly table: Table;
  readonly batches: readonly CastBatch[];
}

type Previewed = Decoded & { readonly preview: RowsPreview };

/** A decoded cell takes some hundred bytes, where the file may have spent one bit. */
const MOST_CELLS = 2_000_000;

const files = keepLast<Decoded>();
const previews = keepLast<Previewed>();

async function decode({ file, name }: ArrowSource, job: Job): Promise<Decoded> {
  checkSize('inputBytes', file.blob.size, name);
  const opened = openArrowFile(new Uint8Array(await file.blob.arrayBuffer()), name);
  const width = Math.max(opened.fields.length, 1);
  const height = Math.min(opened.rowCount, Math.ceil(MOST_CELLS / width));
  const table = arrowTable(opened, name);
  const batches: CastBatch[] = [];
  let done = 0;
  for (const batch of arrowBatches(opened, table, height)) {
    batches.push(batch);
    done += batch.columns[0]?.index.length ?? 0;
    if (done < height) job.progress({ label: `Reading ${name}…`, fraction: done / height / 2 });
    await job.pause();
  }
  return { opened, table, batches };
}

export function openArrow(source: ArrowSource, job: Job): Promise<Previewed> {
  return previews(source, async () => {
    const decoded = await files([source.file, source.name], () => decode(source, job));
    const { table, batches } = decoded;
    const onBatch = (done: number): void => {
      if (batches.length > 1) job.progress({ label: 'Converting…', fraction: (1 + done / batches.length) / 2 });
    };
    return { ...decoded, preview: await previewBatches(source.route, table, batches, { onBatch, signal: job.signal }) };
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
