import { unescapeString } from '../../../model/text/escapes';
import { unicodeEscape } from '../../../text';

export interface Token {
  /** `word` is in lower case, `name` was in double quotes, `bits` is B'…' or X'…' with its letter. `bad` never ends or has a wrong escape. */
  readonly kind: 'word' | 'name' | 'string' | 'bits' | 'number' | 'symbol' | 'bad' | 'end';
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

// A no-break space, as copied from a web page, counts as a space.
const WORD = /[A-Za-z_\xa1-\uffff][\w$\xa1-\uffff]*/y;
const NUMBER = /0[xob][\da-f_]+|(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:e[+-]?\d+)?/iy;
const DOLLAR_TAG = /\$(?:[A-Za-z_\x80-\uffff][\w\x80-\uffff]{0,62})?\$/y;
const UESCAPE = /\s*uescape\s*'([^\s\da-f+'"])'/iy;
const SPACE = /\s*/y;

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? text.slice(at, pattern.lastIndex) : undefined;
}

/** The index of the quote that closes the one at `open`, or -1. */
function closingQuote(text: string, open: number, backslashes: boolean): number {
  const quote = text.charAt(open);
  for (let at = text.indexOf(quote, open + 1); at >= 0; at = text.indexOf(quote, at + 1)) {
    let before = at;
    while (backslashes && text[before - 1] === '\\') before--;
    if ((at - before) % 2) continue;
    if (text[at + 1] !== quote) return at;
    at++;
  }
  return -1;
}

function unescapeUnicode(body: string, mark: string): string | undefined {
  const code = unicodeEscape(mark);
  let valid = true;
  const text = body.replace(
    new RegExp(`${code}(?:(${code})|([\\da-fA-F]{4}|\\+[\\da-fA-F]{6}))?`, 'g'),
    (_, twice, digits) => {
      const point = Number.parseInt(digits, 16);
      valid &&= twice !== undefined || point <= 0x10ffff;
      return twice ?? (valid ? String.fromCodePoint(point) : '');
    },
  );
  return valid ? text : undefined;
}

function quoted(source: string, start: number, prefix: string): Token {
  const open = start + prefix.length;
  const close = closingQuote(source, open, prefix === 'e');
  if (close < 0) return { kind: 'bad', text: '', start, end: source.length };
  const quote = source.charAt(open);
  const body = source.slice(open + 1, close);
  let end = close + 1;
  let text = prefix === 'e' ? unescapeString(body) : body.replaceAll(quote + quote, quote);
  if (prefix === 'u&') {
    const clause = matchAt(UESCAPE, source, end);
    end += clause?.length ?? 0;
    text = unescapeUnicode(text ?? '', clause?.at(-2) ?? '\\');
  }
  if (text === undefined) return { kind: 'bad', text: '', start, end };
  if (prefix === 'b' || prefix === 'x') return { kind: 'bits', text: prefix + text, start, end };
  return { kind: quote === "'" ? 'string' : 'name', text, start, end };
}

function commentEnd(source: string, start: number): number {
  if (source.startsWith('--', start)) return source.indexOf('\n', start) + 1 || source.length;
  if (!source.startsWith('/*', start)) return start;
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start + 2;
  for (let depth = 1; depth > 0; ) {
    const mark = marks.exec(source);
    if (!mark) return source.length;
    depth += mark[0] === '/*' ? 1 : -1;
  }
  return marks.lastIndex;
}

function tokenAt(source: string, start: number): Token {
  const first = source.charAt(start);
  if (first === "'" || first === '"') return quoted(source, start, '');
  if (',()'.includes(first)) return { kind: first ? 'symbol' : 'end', text: first, start, end: start + first.length };
  const word = matchAt(WORD, source, start)?.toLowerCase();
  if (word) {
    const end = WORD.lastIndex;
    if (word.length === 1 && 'ebxn'.includes(word) && source[end] === "'") return quoted(source, start, word);
    if (word === 'u' && /^&['"]/.test(source.slice(end, end + 2))) return quoted(source, start, 'u&');
    return { kind: 'word', text: word, start, end };
  }
  const number = matchAt(NUMBER, source, start);
  if (number) return { kind: 'number', text: number, start, end: start + number.length };
  const tag = matchAt(DOLLAR_TAG, source, start);
  if (tag) {
    const close = source.indexOf(tag, start + tag.length);
    if (close < 0) return { kind: 'bad', text: '', start, end: source.length };
    return { kind: 'string', text: source.slice(start + tag.length, close), start, end: close + tag.length };
  }
  const text = source.startsWith('::', start) ? '::' : first;
  return { kind: 'symbol', text, start, end: start + text.length };
}

/** A place in SQL text, which is read one token at a time. */
export interface Tokens {
  readonly source: string;
  token: Token;
  /** Where the token before this one ended. */
  passed: number;
  next(): Token;
  /** Goes on from another offset. */
  seek(offset: number): void;
  /** Whether this word or symbol is next. */
  at(text: string): boolean;
  take(text: string): boolean;
}

export function tokensOf(source: string, { comments }: { readonly comments: boolean }): Tokens {
  const tokens: Tokens = {
    source,
    token: { kind: 'end', text: '', start: 0, end: 0 },
    passed: 0,
    seek(offset) {
      tokens.passed = offset;
      let start = offset;
      for (let before = -1; before !== start; ) {
        SPACE.lastIndex = start;
        SPACE.test(source);
        before = SPACE.lastIndex;
        start = comments ? commentEnd(source, before) : before;
      }
      tokens.token = tokenAt(source, start);
    },
    next() {
      const { token } = tokens;
      tokens.seek(token.end);
      return token;
    },
    at: (text) => tokens.token.text === text && (tokens.token.kind === 'word' || tokens.token.kind === 'symbol'),
    take: (text) => tokens.at(text) && Boolean(tokens.next()),
  };
  tokens.seek(0);
  return tokens;
}
