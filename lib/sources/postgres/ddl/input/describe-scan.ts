import type { Line } from './run-sql';

/** One relation as psql's `\d` prints it. */
export interface Description {
  readonly line: number;
  /** `table`, `unlogged table`, `view`… */
  readonly kind: string;
  /** Schema, a dot and the name, neither in quotes. Absent where the title was not copied. */
  readonly title?: string;
  readonly columns: { readonly line: number; readonly cells: ReadonlyMap<string, string> }[];
  /** The lines below the columns. */
  readonly footers: Line[];
}

const TITLE = /^"?([A-Z][A-Za-z ]{2,30}) ""?(.+?)"{1,3}$/;
const HEADER = /^[ \t|│║]*Column[ \t|│]+Type(?:[ \t|│]+(?:Collation|Modifiers|Nullable)\b.*|[ \t|│║]*\r?)$/im;
const RULE = /^[-+=| :\u2500-\u257f]+$/;
const FOOTER =
  /^(?:Indexes|(?:Check|Foreign-key|Not-null) constraints|Referenced by|Partition (?:key|of|constraint)|(?:Number of )?(?:partitions|child tables)|Inherits|Triggers.{0,30}|Disabled .{1,30}|Policies.{0,40}|Rules|Publications|Statistics objects|Replica Identity|Access method|Options|Has OIDs|Tablespace|Typed table of type|View definition|Server|Owned by):(?: |$)/i;
const PROMPT = /^\S{0,80}[=-][*!]?[#>] ?|^\\/;

export function isDescription(start: string): boolean {
  const header = HEADER.exec(start)?.[0];
  if (header === undefined || /^create +(?:\w+ +)?table +\S/im.test(start)) return false;
  return /collation|modifiers|nullable/i.test(header) || /^[ \t]*[A-Z][a-z ]{2,30} "/m.test(start);
}

/** Splits rows as the header is split: by bars, by tabs, or (with no border) by position. */
function splitterFor(header: string, next: string): (row: string) => string[] {
  if (header.includes('\t')) return (row) => row.split('\t');
  if (!/[|│]/.test(header)) {
    const starts = [...(RULE.test(next) ? next : header).matchAll(/\S+/g)].map(({ index }) => index);
    return (row) => starts.map((start, i) => row.slice(start, starts[i + 1]));
  }
  const bar = /\s[|│]/.test(header) ? /(?<=^|[\s+↵])[|│](?=\s|$)/ : /(?<!\| ?)\|(?!\| )|(?<=\|)\|(?! )/;
  const framed = /^\s*[|│║]/.test(header);
  return (row) => (framed ? row.trim().replace(/^[|│║]|[|│║]$/g, '') : row).split(bar);
}

/** Gives the descriptions, and the text with their lines blank. */
export function scanDescriptions(text: string): { descriptions: Description[]; rest: string } {
  const rows = text.split('\n').map((row) => row.trimEnd());
  const descriptions: Description[] = [];
  const rest: string[] = [];
  let title: RegExpExecArray | null = null;
  let current: Description | undefined;
  let split: ((row: string) => string[]) | undefined;
  let headings: string[] = [];
  for (const [i, row] of rows.entries()) {
    const line = i + 1;
    const bare = row.trim();
    const titled = bare.length < 400 && !/[|│]/.test(bare.slice(0, bare.indexOf('"'))) && TITLE.exec(bare);
    const isRule = bare !== '' && RULE.test(bare);
    rest.push('');
    if (titled) [title, current, split] = [titled, undefined, undefined];
    else if (HEADER.test(row)) {
      split = splitterFor(row, rows[i + 1] ?? '');
      headings = split(row).map((cell) => cell.trim().toLowerCase());
      current = { line, kind: title?.[1]?.toLowerCase() ?? 'table', title: title?.[2], columns: [], footers: [] };
      descriptions.push(current);
      title = null;
    } else if (isRule || bare === '') continue;
    else if (PROMPT.test(row) || /^(?:create|alter)\s[^|│]*$/i.test(row) || !current) {
      current = split = undefined;
      rest[i] = row.replace(PROMPT, (prompt) => (prompt === '\\' ? prompt : ''));
    } else if (split && !(FOOTER.test(bare) && row.length - bare.length < 20)) {
      const cells = split(row).map((cell) => cell.trim());
      // A line with no name or no type goes on from the one above.
      if (cells[0] && cells[1]) {
        current.columns.push({ line, cells: new Map(headings.map((heading, at) => [heading, cells[at] ?? ''])) });
      }
    } else {
      split = undefined;
      current.footers.push({ line, sql: bare });
    }
  }
  return { descriptions, rest: rest.join('\n') };
}
