// The matrix's search box takes one type, several, or a question that also names tools and a destination.

import { DESTINATIONS } from '../destinations/registry';
import { InputError } from '../errors';
import { undeclaredIn } from '../model/types';
import { formatType } from '../sources/postgres/format-type';
import { parseSourceType, sourceName } from '../sources/registry';
import { nearest } from '../suggest';
import { TOOLS } from '../tools/registry';
import { type MatrixRow, matrixRows, rowOf } from './matrix';

export interface MatrixSearch {
  readonly rows: readonly MatrixRow[];
  /** What was not understood. */
  readonly remark?: string;
  /** The search that was probably meant. */
  readonly suggestion?: string;
  /** The tools and the destination that the search names, and its words about types. */
  readonly named?: { readonly tools: readonly string[]; readonly to?: string; readonly types: string };
  /** It asks for a tool that we have no rules for. */
  readonly asksForOtherTool?: boolean;
}

const AS_TYPED = 'As typed';
const TOKEN = /"[^"]*"|[\p{L}\p{N}_]+(?:[.'’][\p{L}\p{N}_]+)*|\([^)]*\)|\[\d*\]|->|→/gu;
/** `timestamp (3) without time zone [] []` */
const LONGEST_PHRASE = 7;
const LEADS_TO = /^(?:to|into|->|→)$/;
const FILLER = new Set(
  `a an and are arrive arrives as at become becomes by can cdc column columns convert converted data do does for from get
  go handle handled happen happens how i in into is it load loaded map mapped mapping maps my of on or pg replicate
  replicated replication store stored support supported sync the through to type types use using value values versus via
  vs what what's what’s when which will with -> →`.split(/\s+/),
);
const OTHER_TOOL =
  /\b(?:fivetran|stitch|hevo|estuary|matillion|meltano|striim|qlik|goldengate|informatica|streamkap|openflow|lakeflow)\b|\b(?:my|another|other) (?:own )?(?:tool|pipeline)\b.*|\b(?:tool )?(?:is )?(?:not |un)listed\b/gi;

function rowsWithWords(from: string, words: readonly string[]): MatrixRow[] {
  return matrixRows(from).filter(({ name, aliases, family }) => {
    const spellings = [name, ...aliases].join(' ').toLowerCase();
    const familyWords = family.toLowerCase().split(' ');
    return words.every((word) => spellings.includes(word) || familyWords.some((each) => each.startsWith(word)));
  });
}

function spellingsIn(from: string): string[] {
  return matrixRows(from).flatMap(({ name, aliases }) => [name, ...aliases]);
}

/** The row of a declaration, or why it is none. */
function declaredRow(from: string, text: string): MatrixRow | InputError {
  try {
    return rowOf(AS_TYPED, parseSourceType(from, text));
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function builtInRow(from: string, text: string): MatrixRow | undefined {
  const row = declaredRow(from, text);
  if (row instanceof InputError || undeclaredIn(row.type)) return undefined;
  return matrixRows(from).find(({ name }) => name === row.name) ?? row;
}

/** The row of the declaration first, then the rows whose name, alias or family has every word. */
function searchOneType(from: string, search: string): MatrixSearch {
  const rows = rowsWithWords(from, search.toLowerCase().match(/\S+/g) ?? []);
  const typed = declaredRow(from, search);
  if (typed instanceof InputError) return rows.length ? { rows } : { rows, remark: typed.message };
  const undeclared = undeclaredIn(typed.type);
  if (undeclared) {
    if (rows.length) return { rows };
    const remark = `${formatType(undeclared)} is not built in and nothing here declares it. If it is an enum, a domain or a composite, search for that word.`;
    return { rows: [typed], remark, suggestion: nearest(search.trim(), spellingsIn(from)) };
  }
  const listed = matrixRows(from).find(({ name }) => name === typed.name);
  return { rows: [listed && rows[0] === listed ? listed : typed, ...rows.filter((row) => row !== listed)] };
}

interface Phrase {
  readonly text: string;
  readonly row?: MatrixRow;
  /** Why a declaration, such as numeric(2000), is refused. */
  readonly refusal?: string;
  readonly tool?: string;
  readonly to?: string;
}

function idCalled(products: readonly { id: string; name: string }[], text: string): string | undefined {
  return products.find(({ id, name }) => id === text || name.toLowerCase() === text)?.id;
}

function destinationsOf(from: string): typeof DESTINATIONS {
  return DESTINATIONS.filter(({ id }) => TOOLS.some(({ destinations }) => destinations[from]?.includes(id)));
}

/** The longest run at the start of the tokens that is a type, a tool or a destination, or else the first token. */
function firstPhrase(from: string, tokens: readonly string[]): Phrase & { readonly length: number } {
  for (let length = Math.min(tokens.length, LONGEST_PHRASE); length > 0; length--) {
    const text = tokens.slice(0, length).join(' ');
    // A type is also found by its plural: "what happens to timestamps".
    const row = builtInRow(from, text) ?? (text.endsWith('s') ? builtInRow(from, text.slice(0, -1)) : undefined);
    if (row) return { text: row.name, row, length };
    if (length === 2 && tokens[1]?.startsWith('(')) {
      const declared = declaredRow(from, text);
      if (declared instanceof InputError) return { text, refusal: declared.message, length };
    }
    const tool = idCalled(TOOLS, text.toLowerCase());
    const to = idCalled(destinationsOf(from), text.toLowerCase());
    if (tool || to) return { text, tool, to, length };
  }
  return { text: tokens[0] ?? '', length: 1 };
}

/** Without filler words, and without the name of the source, as in "postgres numeric to clickhouse". */
function phrasesOf(from: string, search: string): Phrase[] {
  const tokens = search.match(TOKEN) ?? [];
  const source = [from, sourceName(from).toLowerCase()];
  const phrases: Phrase[] = [];
  for (let at = 0; at < tokens.length; ) {
    const phrase = firstPhrase(from, tokens.slice(at));
    const word = phrase.text.toLowerCase();
    const isSource = (phrase.to === from || source.includes(word)) && !phrase.tool;
    const isDestination = LEADS_TO.test(tokens[at - 1]?.toLowerCase() ?? '');
    if (!FILLER.has(word) && (!isSource || isDestination)) phrases.push(phrase);
    at += phrase.length;
  }
  return phrases;
}

function searchPhrases(from: string, search: string, phrases: readonly Phrase[]): MatrixSearch {
  const types = phrases
    .filter(({ tool, to }) => !tool && !to)
    .map(({ text, row }) => ({ text, rows: row ? [row] : rowsWithWords(from, [text.toLowerCase()]) }));
  const found = new Map(types.flatMap(({ rows }) => rows).map((row) => [row.name, row]));
  const tools = [...new Set(phrases.flatMap(({ tool }) => tool ?? []))];
  const to = phrases.findLast((phrase) => phrase.to)?.to;
  const unknown = types.filter(({ rows }) => !rows.length).map(({ text }) => text);
  const [first = ''] = unknown;
  const refusal = phrases.find((phrase) => phrase.refusal)?.refusal;
  const near =
    first && !refusal && nearest(first, [...spellingsIn(from), ...[...TOOLS, ...DESTINATIONS].map(({ id }) => id)]);
  return {
    rows: found.size || unknown.length ? [...found.values()] : matrixRows(from),
    remark: refusal ?? (first ? `We found no type, tool or destination for: ${unknown.join(', ')}.` : undefined),
    suggestion: near ? search.replace(first, near) : undefined,
    named: tools.length || to ? { tools, to, types: types.map(({ text }) => text).join(' ') } : undefined,
  };
}

export function searchMatrix(from: string, search: string): MatrixSearch {
  if (!search.trim()) return { rows: matrixRows(from) };
  const rest = search.replace(OTHER_TOOL, '');
  if (rest !== search) return { ...searchPhrases(from, rest, phrasesOf(from, rest)), asksForOtherTool: true };
  const asOneType = searchOneType(from, search);
  if (builtInRow(from, search)) return asOneType;
  const phrases = phrasesOf(from, search);
  const typeCount = phrases.filter(({ row }) => row).length;
  // A declaration that is refused or unfinished keeps the message that says why.
  const isSentence = /\s/.test(search.trim()) && !search.includes('(');
  const isQuestion =
    phrases.some(({ tool, to }) => tool || to) ||
    typeCount > 1 ||
    (asOneType.remark !== undefined && (isSentence || (typeCount === 1 && phrases.length === 1)));
  return isQuestion ? searchPhrases(from, search, phrases) : asOneType;
}
