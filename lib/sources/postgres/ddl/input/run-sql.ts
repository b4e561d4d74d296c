import type { Reader } from '../reader';
import { failed, type Parsed, parseText } from '../script/parser';

// The readers of descriptions, lists and query results write the DDL that their input stands for, and run it here.

export interface Line {
  readonly line: number;
  readonly sql: string;
}

/** Text copied from a web page has no-break spaces, which Postgres would take as part of a name. */
export function plainSpaces(sql: string): string {
  if (sql.length > 1_000_000 || !sql.includes('\u00a0')) return sql;
  return sql.replace(/'[^'\n]*'|"[^"\n]*"|\u00a0/g, (part) => (part.length === 1 ? ' ' : part));
}

export function runParsed(reader: Reader, line: number, parsed: Parsed): void {
  if (failed(parsed)) reader.report(line, parsed.message);
  for (const node of failed(parsed) ? [] : parsed) {
    const problem = reader.run(node, () => line);
    if (problem) reader.report(line, problem);
  }
}

export function runSql(reader: Reader, line: number, sql: string): void {
  runParsed(reader, line, parseText(sql));
}

/** The syntax error in a column or constraint of a CREATE TABLE, if it has one. */
export function syntaxErrorIn(sql: string): string | undefined {
  const parsed = parseText(`CREATE TABLE t (${sql}\n)`);
  if (!failed(parsed)) return parsed.length > 1 ? 'syntax error at or near ";"' : undefined;
  return parsed.message === 'syntax error at or near ")"'
    ? 'This line is not a column name and its type.'
    : parsed.message;
}

/** Runs a CREATE TABLE of those parts that are valid, and reports the others. */
export function runTable(reader: Reader, head: Line, parts: readonly Line[], tail = ''): void {
  const parse = (chosen: readonly Line[]): Parsed =>
    parseText(`${head.sql} (${chosen.map(({ sql }) => sql).join('\n,')}\n) ${tail}`);
  const isValid = ({ line, sql }: Line): boolean => {
    const error = syntaxErrorIn(sql);
    if (error) reader.report(line, error);
    return !error;
  };
  const whole = parse(parts);
  runParsed(reader, head.line, failed(whole) ? parse(parts.filter(isValid)) : whole);
}

/** A name for columns that were pasted without one. */
export function unnamedTable({ db }: Reader): string {
  const { relations } = db.schema('public');
  let name = 'pasted_columns';
  for (let n = 2; relations.has(name); n++) name = `pasted_columns_${n}`;
  return name;
}
