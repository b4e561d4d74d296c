import { splitLine } from './csv';
import { FOOTER, isChatter, type Line, linesOf } from './lines';
import { alignedHeader, isRule } from './psql-aligned';
import { isRecordStart, recordsOf } from './psql-expanded';
import { foldName } from './row-sink';

export interface Start {
  readonly line: Line;
  readonly layout: 'aligned' | 'expanded' | 'delimited';
  readonly delimiter: string;
  readonly names: readonly string[];
}

const DELIMITERS = [',', '\t', ';', '|'];
const HEAD_LINES = 500;
const HEAD_WIDTH = 200_000;
const HEAD_SIZE = 1_000_000;

function headOf(text: string): Line[] {
  const head: Line[] = [];
  let size = 0;
  for (const line of linesOf(text)) {
    if (!line.text.trim()) continue;
    head.push({ ...line, text: line.text.slice(0, HEAD_WIDTH) });
    size += Math.min(line.text.length, HEAD_WIDTH);
    if (head.length === HEAD_LINES || size > HEAD_SIZE) break;
  }
  return head;
}

function startsAt(head: readonly Line[], at: number, delimiters: readonly string[]): Start[] {
  const line = head[at] as Line;
  const next = head[at + 1]?.text ?? '';
  if (isRecordStart(line.text)) {
    const [record] = recordsOf(head.slice(at));
    return [{ line, layout: 'expanded', delimiter: '|', names: record?.names ?? [] }];
  }
  const names = isRule(next) ? alignedHeader(line.text, next) : undefined;
  if (names) return [{ line, layout: 'aligned', delimiter: '|', names }];
  if (isChatter(line.text) || isRule(line.text)) return [];
  const present = delimiters.filter((delimiter) => line.text.includes(delimiter));
  return (present.length ? present : delimiters.slice(0, 1)).map((plain) => {
    const spaced = [line.text, next].every(
      (text) =>
        text.includes(`${plain} `) &&
        text
          .split(plain)
          .slice(1)
          .every((cell) => cell.startsWith(' ')),
    );
    const delimiter = spaced && plain !== '\t' && line.text.includes(plain) ? `${plain} ` : plain;
    return { line, layout: 'delimited', delimiter, names: splitLine(line.text, delimiter) };
  });
}

/** Without names to go by: psql's first table, or else the first line of the shape that most lines have. */
function likeliest(starts: readonly Start[], head: readonly Line[]): Start | undefined {
  const shapeOf = ({ delimiter, names }: Start): string => `${delimiter.charAt(0)}${names.length}`;
  const weights = new Map<string, number>();
  for (const start of starts) {
    const weight = start.names.length === 1 ? 0.4 : start.delimiter === '\t' ? 1.5 : 1 + start.names.length / 1e4;
    weights.set(shapeOf(start), (weights.get(shapeOf(start)) ?? 0) + weight);
  }
  const [shape] = [...weights].sort((a, b) => b[1] - a[1])[0] ?? [];
  const alike = starts.filter((start) => shapeOf(start) === shape);
  // A spreadsheet pads a title with separators.
  const first = alike.find(({ names }) => names.length < 3 || names.filter(Boolean).length > 1) ?? alike[0];
  const table = starts.find(({ layout }) => layout !== 'delimited');
  const isPsql =
    table &&
    (table.line.start <= (first?.line.start ?? 0) ||
      table.layout === 'expanded' ||
      head.some(({ text }) => FOOTER.test(text)));
  return isPsql ? table : first;
}

/** Where the table starts. `known` says whether that line has some of the expected names. */
export function findHeader(
  text: string,
  expected: readonly string[],
): (Start & { readonly known: boolean }) | undefined {
  let head = headOf(text);
  const declared = /^"?sep=([^"\ufeff])/i.exec(head[0]?.text ?? '')?.[1];
  if (declared) head = head.slice(1);
  const starts = head.flatMap((_, at) => startsAt(head, at, declared ? [declared] : DELIMITERS));
  const fallback = likeliest(starts, head);
  const wanted = new Set(expected.map(foldName));
  let best: Start | undefined;
  let most = 0;
  for (const start of starts) {
    const hits = new Set(start.names.map(foldName).filter((name) => wanted.has(name))).size;
    // One name may be a cell of a row that happens to spell it.
    const early = start.line.start <= (fallback?.line.start ?? 0) && !start.names.some((name) => /^\s*-?\d/.test(name));
    if (hits > most && (hits > 1 || early || wanted.size === 1 || start.layout !== 'delimited'))
      [best, most] = [start, hits];
  }
  const start = best ?? fallback;
  return start && { ...start, known: best !== undefined };
}
