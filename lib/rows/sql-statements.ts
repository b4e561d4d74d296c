import { lineCounter } from '../formats/lines';
import { excerpt, type RowProblem } from '../formats/row-sink';
import { type Constant, readConstant } from '../sources/postgres/values/constant';
import { type Tokens, tokensOf } from '../sources/postgres/values/sql-tokens';

export interface Target {
  readonly schema?: string;
  readonly name: string;
  /** Absent where the statement lists none. */
  readonly columns?: readonly string[];
  readonly line: number;
}

/** A literal, or the start of the SQL that stands in its place. */
export type SqlCell = Constant | { readonly kind: 'expression'; readonly sql: string };

/** An `insert` comes before its rows. A COPY block's `data` starts on `line`, and `options` is what follows FROM stdin. */
export type SqlPart =
  | {
      readonly kind: 'copy';
      readonly target: Target;
      readonly data: string;
      readonly line: number;
      readonly options: string;
    }
  | { readonly kind: 'insert'; readonly target: Target }
  | { readonly kind: 'row'; readonly target: Target; readonly cells: SqlCell[]; readonly line: number }
  | ({ readonly kind: 'problem' } & RowProblem);

const problem = (line: number, message: string): SqlPart => ({ kind: 'problem', line, message });

const ROW_STATEMENT =
  /^(?:\S{1,80}[#>] )?[ \t]{0,80}(?:insert\s+into\s|copy\s(?:.*|[^\n(]{1,200}\([^()]*\))\sfrom\s+stdin)/im;
const SQL_START =
  /^(?:--|\/\*|\\|\S+[#>] |(?:begin|commit|start|set|select|create|alter|drop|truncate|delete|insert|copy)(?:\s|;\s*(?:$|insert\s)))/i;

/** A cell of a CSV file can hold an INSERT too, so the first line must not look like a header. */
export function isSql(text: string): boolean {
  const start = text.slice(0, 10_000).trimStart();
  const first = start.split('\n', 1)[0] ?? '';
  if (/^(?:--\s+-- PostgreSQL database|create table\s|begin;\s*insert\s)/i.test(start)) return true;
  return (SQL_START.test(first) || !/[,;\t|{[]/.test(first)) && ROW_STATEMENT.test(text);
}

function readName(tokens: Tokens): string | undefined {
  const fence = tokens.take('`');
  const name = tokens.token.kind === 'word' || tokens.token.kind === 'name' ? tokens.next().text : undefined;
  if (fence) tokens.take('`');
  return name;
}

function readTarget(tokens: Tokens, line: number): Target | undefined {
  let schema: string | undefined;
  let name = readName(tokens);
  while (name !== undefined && tokens.take('.')) [schema, name] = [name, readName(tokens)];
  if (tokens.take('as')) tokens.next();
  if (name === undefined) return undefined;
  if (!tokens.take('(')) return { schema, name, line };
  const columns: string[] = [];
  do {
    const column = readName(tokens);
    if (column === undefined) return undefined;
    columns.push(column);
  } while (tokens.take(','));
  return tokens.take(')') ? { schema, name, columns, line } : undefined;
}

function atStatementEnd(tokens: Tokens): boolean {
  return tokens.token.kind === 'end' || tokens.at(';');
}

function readCell(tokens: Tokens): SqlCell {
  const { start } = tokens.token;
  const constant = readConstant(tokens);
  if (constant && (tokens.at(',') || tokens.at(')'))) return constant;
  tokens.seek(start);
  for (let depth = 0; !atStatementEnd(tokens) && !tokens.at('insert'); tokens.next()) {
    if (depth <= 0 && (tokens.at(',') || tokens.at(')'))) break;
    if (tokens.at('(') || tokens.at('[')) depth++;
    else if (tokens.at(')') || tokens.at(']')) depth--;
  }
  return { kind: 'expression', sql: excerpt(tokens.source.slice(start, tokens.passed)) };
}

function* insertedRows(tokens: Tokens, target: Target, lineAt: (offset: number) => number): Generator<SqlPart> {
  if (tokens.take('overriding')) while (tokens.take('system') || tokens.take('user') || tokens.take('value'));
  if (!tokens.take('values')) {
    yield problem(target.line, 'This INSERT has no VALUES list, and SQL is never run.');
    return;
  }
  do {
    const line = lineAt(tokens.token.start);
    const cells: SqlCell[] = [];
    if (tokens.take('(')) {
      do cells.push(readCell(tokens));
      while (tokens.take(','));
    }
    if (cells.length && tokens.take(')')) yield { kind: 'row', target, cells, line };
    else yield problem(line, 'This row lacks a bracket or a closing quote.');
  } while (tokens.take(',') || tokens.at('('));
  if (
    !atStatementEnd(tokens) &&
    !['on', 'returning', 'insert', 'copy', 'commit', '\\'].some((word) => tokens.at(word))
  ) {
    yield problem(
      lineAt(tokens.token.start),
      'The rest of this INSERT could not be read: look for a stray quote or bracket.',
    );
  }
}

function copyBlock(tokens: Tokens, target: Target, lineAt: (offset: number) => number): SqlPart {
  const { source, passed } = tokens;
  const start = source.indexOf('\n', passed) + 1 || source.length;
  const terminator = /\n\\\.\r?(?:\n|$)/g;
  terminator.lastIndex = start - 1;
  const found = terminator.exec(source);
  const options = source.slice(passed, start);
  const data = source.slice(start, found ? found.index + 1 : source.length);
  tokens.seek(found ? terminator.lastIndex : source.length);
  return { kind: 'copy', target, data, line: lineAt(start), options };
}

/** The INSERTs and COPY blocks of a dump or a script. An INSERT's rows are read only if `readsRows` says so. */
export function* sqlParts(text: string, readsRows: (target: Target) => boolean = () => false): Generator<SqlPart> {
  const tokens = tokensOf(text, { comments: true });
  const lineAt = lineCounter(text);
  while (tokens.token.kind !== 'end') {
    const { start, kind, end } = tokens.token;
    if (tokens.take('insert')) {
      const into = tokens.take('into');
      // The word also names a privilege: GRANT INSERT ON.
      if (!into && start > 0 && text[start - 1] !== '\n') continue;
      const target = into ? readTarget(tokens, lineAt(start)) : undefined;
      if (target) {
        yield { kind: 'insert', target };
        if (readsRows(target)) yield* insertedRows(tokens, target, lineAt);
      } else yield problem(lineAt(start), 'The table and columns of this INSERT could not be read.');
    } else if (tokens.take('copy')) {
      const target = readTarget(tokens, lineAt(start));
      if (!target || !tokens.take('from') || !tokens.at('stdin')) continue;
      tokens.passed = tokens.token.end;
      yield copyBlock(tokens, target, lineAt);
    } else if (tokens.at('create')) {
      // An INSERT in a rule or a function is no row.
      while (!atStatementEnd(tokens)) tokens.next();
    } else if (tokens.at('\\') && !text.startsWith('copy', end)) {
      tokens.seek(text.indexOf('\n', start) + 1 || text.length);
    } else {
      if (kind === 'bad' && end === text.length)
        yield problem(lineAt(start), 'A quote here is never closed, so the rest was not read.');
      tokens.next();
    }
  }
}
