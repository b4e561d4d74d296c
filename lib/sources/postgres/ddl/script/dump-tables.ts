import type { ColumnDef, Node } from 'libpg-query';
import { unquote } from '../../identifiers';
import { quoteIdent } from '../../quote';
import { IDENTIFIER } from '../database/names';
import { pick } from './ast';
import { failed, parseText } from './parser';

// pg_dump writes one column on each line, and most lines differ only in the name. Each such ending is parsed once.

const HEAD = new RegExp(String.raw`^CREATE TABLE (${IDENTIFIER})\.(${IDENTIFIER}) \(\r?\n {4}`);
const SEPARATOR = /,\r?\n {4}/;
const MAX_CHARACTERS = 200_000;

/** What the lines of one script's tables repeat. */
export interface RepeatedLines {
  /** By the line's first word. Columns of one name share one string, which makes later comparisons faster. */
  readonly names: Map<string, string>;
  /** The trees of column definitions, by the text after the name. */
  readonly endings: Map<string, ColumnDef>;
}

/** A column that is defined as another was, but for its name. */
export interface RepeatedColumn extends ColumnDef {
  readonly like?: ColumnDef;
}

/** A line that cannot reach into the next: no comment, and no quote or bracket left open. */
function standsAlone(line: string): boolean {
  const code = line.replace(/'[^']*'|"[^"]*"/g, '');
  return !/['"$\n]|--|\/\*/.test(code) && !line.includes('\\') && code.split('(').length === code.split(')').length;
}

/** The name that opens a line, unless it is a keyword such as CONSTRAINT. */
function columnName(word: string, names: RepeatedLines['names']): string | undefined {
  const known = names.get(word);
  if (known !== undefined) return known;
  const name = unquote(word);
  if (quoteIdent(name) !== word) return undefined;
  names.set(word, name);
  return name;
}

/** The tree of a CREATE TABLE in pg_dump's layout; undefined for any other text, or one that has an error. */
export function parseDumpTable(text: string, { names, endings }: RepeatedLines): Node | undefined {
  const [head, schema = '', table = ''] = (text.length < MAX_CHARACTERS && HEAD.exec(text)) || [];
  if (head === undefined || !text.endsWith('\n)')) return undefined;
  const elements: (Node | undefined)[] = [];
  const fresh: { at: number; line: string; ending: string | undefined }[] = [];
  for (const line of text.slice(head.length, -2).split(SEPARATOR)) {
    const space = line.indexOf(' ');
    const colname = space > 0 ? columnName(line.slice(0, space), names) : undefined;
    const ending = colname === undefined ? undefined : line.slice(space);
    const known = ending === undefined ? undefined : endings.get(ending);
    if (!known) fresh.push({ at: elements.length, line, ending });
    const repeated: RepeatedColumn | undefined = known && {
      colname,
      typeName: known.typeName,
      constraints: known.constraints,
      like: known,
    };
    elements.push(repeated && { ColumnDef: repeated });
  }
  if (fresh.length) {
    if (!fresh.every(({ line }) => standsAlone(line))) return undefined;
    const parsed = parseText(`CREATE TABLE t (${fresh.map(({ line }) => line).join()})`);
    const statement = failed(parsed) ? undefined : pick(parsed[0], 'CreateStmt');
    const { tableElts, partspec, inhRelations, options } = statement ?? {};
    if (tableElts?.length !== fresh.length || partspec || inhRelations || options) return undefined;
    for (const [i, { at, ending }] of fresh.entries()) {
      elements[at] = tableElts[i];
      const definition = pick(tableElts[i], 'ColumnDef');
      if (definition && ending !== undefined) endings.set(ending, definition);
    }
  }
  const relation = { schemaname: unquote(schema), relname: unquote(table) };
  return { CreateStmt: { relation, tableElts: elements.filter((element) => element !== undefined) } };
}
