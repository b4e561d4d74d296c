import { messageOf } from '../errors';
import { quotedEnd } from '../model/text/array';
import { parseJson } from '../model/text/json';
import { isChatter, lineCounter, linesOf } from './lines';

/** An object's keys, and each value exactly as it is written. */
export interface JsonRecord {
  readonly line: number;
  readonly keys: string[];
  readonly values: string[];
}

type Found = JsonRecord | { readonly line: number; readonly message: string };

const SAMPLE_LINES = 5;
/** Checking an object builds all of it in memory. */
const LONGEST_RECORD_MB = 64;

const isTooLong = (text: string): boolean => text.length > LONGEST_RECORD_MB * 2 ** 20;

/** Just past the array or object that opens at `start`. */
function bracketEnd(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = quotedEnd(text, at) - 1;
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
  }
  return text.length;
}

export function jsonString(raw: string): string {
  return raw.includes('\\') ? JSON.parse(raw) : raw.slice(1, -1);
}

function isObject(text: string): boolean {
  if (!text.startsWith('{') || isTooLong(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** The first thing wrong in a text that opens as an object, as a sentence after a space. */
function faultIn(text: string): string {
  try {
    if (text.startsWith('{')) parseJson(text);
    return '';
  } catch (error) {
    return ` ${messageOf(error)}`;
  }
}

/** `JSON.parse` only checks the text: it would round long numbers and respell the documents inside. */
function recordOf(text: string, line: number): Found {
  if (isTooLong(text))
    return { line, message: `This object is over the limit of ${LONGEST_RECORD_MB} MB for one row of JSON.` };
  if (!isObject(text)) return { line, message: `This is not one valid JSON object.${faultIn(text)}` };
  const record: JsonRecord = { line, keys: [], values: [] };
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at)) {
    const keyEnd = quotedEnd(text, at);
    record.keys.push(jsonString(text.slice(at, keyEnd)));
    let start = text.indexOf(':', keyEnd) + 1;
    while (text.charCodeAt(start) <= 32) start++;
    if (text[start] === '"') at = quotedEnd(text, start);
    else if (text[start] === '{' || text[start] === '[') at = bracketEnd(text, start);
    else for (at = start; text[at] !== ',' && text[at] !== '}' && text.charCodeAt(at) > 32; ) at++;
    record.values.push(text.slice(start, at));
  }
  return record;
}

function* acrossLines(text: string): Generator<Found> {
  const lineAt = lineCounter(text);
  const item = /[^\s,[\]][^\n,{]*/g;
  for (let match = item.exec(text); match; match = item.exec(text)) {
    if (text[match.index] === '{') {
      const end = bracketEnd(text, match.index);
      yield recordOf(text.slice(match.index, end), lineAt(match.index));
      item.lastIndex = end;
    } else if (!isChatter(match[0].trim())) yield recordOf(match[0], lineAt(match.index));
  }
}

/** One object, or several where files were joined without a line end between them. */
function* onOneLine(text: string, line: number): Generator<Found> {
  const record = recordOf(text, line);
  if ('message' in record && text.startsWith('{') && hasOnlyObjects(text)) {
    for (const piece of acrossLines(text)) yield { ...piece, line };
  } else yield record;
}

function hasOnlyObjects(text: string): boolean {
  for (const piece of acrossLines(text)) if ('message' in piece) return false;
  return true;
}

function firstLines(text: string): string[] {
  const lines: string[] = [];
  for (const line of linesOf(text)) {
    if (line.text.trim() && !isChatter(line.text) && lines.push(line.text) === SAMPLE_LINES) break;
  }
  return lines;
}

/** `belowTitle` also looks past the first line, where a table's header could be. */
export function isJson(text: string, belowTitle: boolean): boolean {
  const lines = firstLines(text).map((line) => line.slice(0, 1000));
  if (/^\s*(?:\[\s*)?\{\s*["}]|^\s*\[\s*\]\s*$/.test(lines.join('\n'))) return true;
  return belowTitle && lines.some((line) => /^\{\s*"/.test(line));
}

/** The objects of JSON Lines, of an array, or of indented objects one after another. */
export function* jsonRecords(text: string): Generator<Found> {
  const first = firstLines(text);
  const whole = (line: string): string => line.trim().replace(/,$/, '');
  const oneALine =
    first.some((line) => !line.startsWith('  ') && isObject(whole(line))) && !/^\s*(?:\[|\{\s*$)/.test(first[0] ?? '');
  if (!oneALine) return yield* acrossLines(text);
  for (const line of linesOf(text)) {
    if (line.text.trim() && !isChatter(line.text)) yield* onOneLine(whole(line.text), line.number);
  }
}
