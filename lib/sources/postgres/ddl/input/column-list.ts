import { BUILTINS, EXTENSION_OF, SERIALS } from '../../builtins';
import { unquote } from '../../identifiers';
import { quoteIdent } from '../../quote';
import { IDENTIFIER, parseName } from '../database/names';
import type { Reader } from '../reader';
import { failed, parseStatements } from '../script/parser';
import { splitStatements } from '../script/split';
import { type Line, runTable, syntaxErrorIn, unnamedTable } from './run-sql';

/** A list is one table, which has at most 1,600 columns. */
const MAX_CHARACTERS = 1_000_000;
const MAX_LINES = 10_000;

const KEYWORD_TYPES = 'int integer smallint bigint real double float dec decimal boolean character national nchar';
const TYPE_WORDS = new Set([
  ...BUILTINS.keys(),
  ...EXTENSION_OF.keys(),
  ...SERIALS.keys(),
  ...KEYWORD_TYPES.split(' '),
]);

const STATEMENT =
  /^[ \t]*(?:(?:create|select|do|grant|insert +into|delete +from|update +\S+\s+set|comment +on)\s|\\|(?:\w+ +){0,3}table +\S|(?:alter|drop) +(?:type|domain|index|schema)\s)/im;
const NAME_AND_TYPE = new RegExp(String.raw`^(${IDENTIFIER})(?:[ \t]*[:|,;][ \t]*|\s+)(\S.*)$`, 's');
const HEADING = /^(?:column|column[_ ]?name|name|field)\W+(?:data[_ ]?type|type)\b/i;
const TABLE_CONSTRAINT = /^(?:constraint\s|(?:primary|foreign)\s+key\b|(?:unique|check|exclude)\s*\(|like\s)/i;

/** Each line's own text: without a comment, a list's brackets or the separators at its ends. */
function linesOf(text: string): Line[] {
  const bare = text.replace(/'[^'\n]*'|"[^"\n]*"|--.*|\/\*(?:[^*]|\*(?!\/)){0,500}\*\//g, (part) =>
    /^['"]/.test(part) ? part : part.replace(/.+/g, ''),
  );
  return bare
    .split('\n')
    .map((row, i) => ({
      line: i + 1,
      sql: row
        .trim()
        .replace(/^[,|] ?|[,;|]$/g, '')
        .trim(),
    }))
    .filter(({ sql }) => !/^(?:[-+|=:\s]*|[()]|```\w*|\(\d+ rows?\))$/.test(sql) && !HEADING.test(sql));
}

function hasKnownType({ db }: Reader, { sql }: Line): boolean {
  const type = /^[\w."]+/.exec(NAME_AND_TYPE.exec(sql)?.[2] ?? '')?.[0];
  if (type === undefined) return false;
  return TYPE_WORDS.has(parseName(type).name) || db.findType(parseName(type)) !== undefined;
}

export function isColumnList(reader: Reader, text: string): boolean {
  if (text.length > MAX_CHARACTERS || STATEMENT.test(text)) return false;
  const lines = linesOf(text);
  if (lines.length > MAX_LINES || !lines.some((line) => hasKnownType(reader, line))) return false;
  // `SET TIME ZONE 'UTC'` also looks like a name and a type.
  return parseStatements([...splitStatements(text)].slice(0, 1)).some(failed);
}

/** The first word of a line is taken as the column name, even if SQL would need it in quotes. */
function asDefinition({ line, sql }: Line): Line {
  const [, name, rest = ''] = TABLE_CONSTRAINT.test(sql) ? [] : (NAME_AND_TYPE.exec(sql) ?? []);
  if (name === undefined) return { line, sql };
  // CSV puts `numeric(10,2)` in quotes.
  return {
    line,
    sql: `${quoteIdent(unquote(name))} ${rest.replace(/^"([a-z ]+(?:\([\w, ]+\)[a-z ]*| [a-z]+)(?:\[\])?)"/, '$1')}`,
  };
}

/** Reads the inside of a CREATE TABLE, or one name and type on each line. */
export function readColumnList(reader: Reader, text: string): void {
  const head = { line: 1, sql: `CREATE TABLE public.${unnamedTable(reader)}` };
  const whole = text.trim().replace(/[,;]$/, '');
  const lines = linesOf(text);
  const inside = /^\((.*)\)$/s.exec(whole)?.[1] ?? whole;
  const isTitle = ({ sql }: Line, i: number): boolean => i === 0 && /^#|:$/.test(sql);
  const parts =
    HEADING.test(whole) || syntaxErrorIn(inside)
      ? lines.filter((line, i) => !isTitle(line, i)).map(asDefinition)
      : [{ line: 1, sql: inside }];
  runTable(reader, head, parts);
}
