import { InputError } from '../../errors';
import { checkDepth } from '../../limits';
import { quotedEnd } from './array';

/** JSON with what `JSON.parse` drops: the spelling of numbers, and the order and repeats of keys. */
export type Json =
  | { readonly kind: 'null' }
  | { readonly kind: 'boolean' | 'number'; readonly text: string }
  | { readonly kind: 'string'; readonly value: string }
  | { readonly kind: 'array'; readonly items: readonly Json[] }
  | { readonly kind: 'object'; readonly members: readonly Member[] };

export type Member = readonly [key: string, value: Json];

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

/** A part no longer than this is stored once, however often a long document has it. */
const SHARED_LENGTH = 8;
const MOST_SHARED = 100_000;

// A tree takes many times the memory of its text, so that of a 32 MB document must be kept small.
function readJson(text: string): Json {
  let at = 0;
  const shared = text.length > 100_000 ? new Map<string, Json>() : undefined;
  const fail = (expected: string): never => {
    const found = at < text.length ? JSON.stringify(text[at]) : 'the end';
    throw new InputError(`Invalid JSON at character ${at + 1}: expected ${expected}, found ${found}.`);
  };
  const peek = (): string | undefined => {
    while (text[at] === ' ' || text[at] === '\n' || text[at] === '\t' || text[at] === '\r') at++;
    return text[at];
  };
  const take = (token: string): boolean => {
    peek();
    if (!text.startsWith(token, at)) return false;
    at += token.length;
    return true;
  };
  const string = (): string => {
    if (peek() !== '"') fail('a string');
    const end = quotedEnd(text, at);
    try {
      const value: string = JSON.parse(text.slice(at, end));
      at = end;
      return value;
    } catch {
      return fail('a closed string with valid escapes');
    }
  };
  const list = <T>(close: string, item: () => T): T[] => {
    const items: T[] = [];
    if (take(close)) return items;
    do items.push(item());
    while (take(','));
    // A copy has no room to grow, which would be most of a short list.
    return take(close) ? (shared ? items.slice() : items) : fail(`"," or "${close}"`);
  };
  const share = (start: number, node: Json): Json => {
    if (!shared || at - start > SHARED_LENGTH) return node;
    const spelled = text.slice(start, at);
    if (!shared.has(spelled) && shared.size < MOST_SHARED) shared.set(spelled, node);
    return shared.get(spelled) ?? node;
  };
  const value = (depth: number): Json => {
    const first = peek();
    const start = at;
    if (first === '"') return share(start, { kind: 'string', value: string() });
    if (first === '[' || first === '{') {
      checkDepth(depth + 1, 'The JSON value');
      at++;
      if (first === '[') return share(start, { kind: 'array', items: list(']', () => value(depth + 1)) });
      const member = (): Member => [string(), take(':') ? value(depth + 1) : fail('":"')];
      return share(start, { kind: 'object', members: list('}', member) });
    }
    if (take('null')) return share(start, { kind: 'null' });
    if (take('true') || take('false')) return share(start, { kind: 'boolean', text: String(first === 't') });
    NUMBER.lastIndex = at;
    const number = NUMBER.exec(text)?.[0] ?? fail('a value');
    at += number.length;
    return share(start, { kind: 'number', text: number });
  };
  const json = value(0);
  return peek() === undefined ? json : fail('the end');
}

let last: { readonly text: string; readonly json: Json } | undefined;

/** One rule after another asks about the same document, so the last one is remembered. */
export function parseJson(text: string): Json {
  if (last?.text === text) return last.json;
  // Let go first, so that two large trees are never held at once.
  last = undefined;
  last = { text, json: readJson(text) };
  return last.json;
}

export interface JsonStyle {
  /** A space follows each comma and colon. */
  readonly spaced?: boolean;
  /** The members of an object to write, in order. */
  readonly members?: (members: readonly Member[]) => readonly Member[];
  readonly number?: (text: string) => string;
  readonly string?: (value: string) => string;
}

/** Compact; without a style nothing else changes but the spelling of string escapes. */
export function printJson(json: Json, style: JsonStyle = {}): string {
  const quote = style.string ?? JSON.stringify;
  const [comma, colon] = style.spaced ? [', ', ': '] : [',', ':'];
  // Joined now and then, since millions of short pieces take far more memory than their text.
  const joined: string[] = [];
  const pieces: string[] = [];
  const write = (node: Json): void => {
    if (pieces.length > 4096) joined.push(pieces.splice(0).join(''));
    if (node.kind === 'array') {
      let before = '[';
      for (const item of node.items) {
        pieces.push(before);
        write(item);
        before = comma;
      }
      pieces.push(before === '[' ? '[]' : ']');
    } else if (node.kind === 'object') {
      let before = '{';
      for (const member of style.members?.(node.members) ?? node.members) {
        pieces.push(before, quote(member[0]), colon);
        write(member[1]);
        before = comma;
      }
      pieces.push(before === '{' ? '{}' : '}');
    } else if (node.kind === 'string') pieces.push(quote(node.value));
    else if (node.kind === 'null') pieces.push('null');
    else pieces.push((node.kind === 'number' && style.number?.(node.text)) || node.text);
  };
  write(json);
  return joined.concat(pieces).join('');
}

/** Whether the document or anything in it passes the test, which is also told how many levels lie above the part. */
export function someJson(json: Json, test: (node: Json, depth: number) => boolean): boolean {
  let level = [json];
  for (let depth = 0; level.length; depth++) {
    const next: Json[] = [];
    for (const node of level) {
      if (test(node, depth)) return true;
      if (node.kind === 'array') for (const item of node.items) next.push(item);
      if (node.kind === 'object') for (const member of node.members) next.push(member[1]);
    }
    level = next;
  }
  return false;
}

/** The order of the strings' UTF-8 bytes, which differs from JavaScript's above U+FFFF. */
export function compareBytes(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** As a map holds them: the last of each key, sorted by bytes. */
export function sortedMembers(members: readonly Member[]): Member[] {
  return [...new Map(members)].sort(([a], [b]) => compareBytes(a, b));
}
