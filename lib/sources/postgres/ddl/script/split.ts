export interface Statement {
  /** Without leading comments or the semicolon. One of psql's commands starts with its backslash. */
  readonly text: string;
  readonly start: number;
  /** The deepest nesting of brackets. */
  readonly depth: number;
  /** A bracket or quote is left open, or another statement seems to start inside it. */
  readonly mayBeBroken: boolean;
  /** Where the rows of a `COPY … FROM stdin` lie. Without their closing `\.` they run to the end of the text. */
  rows?: { readonly start: number; readonly end: number; readonly closed: boolean };
}

/** The line of an offset, from 1. Lines are counted on demand, from the last offset asked for. */
export function lineFinder(text: string): (offset: number) => number {
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf('\n');
  return (offset) => {
    for (; offset < lineStart; line--) {
      lineEnd = lineStart - 1;
      lineStart = lineEnd === 0 ? 0 : text.lastIndexOf('\n', lineEnd - 1) + 1;
    }
    for (; lineEnd >= 0 && lineEnd < offset; line++) {
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf('\n', lineStart);
    }
    return line;
  };
}

const LINE_END = /[\r\n]/g;
const COMMENT_MARK = /\/\*|\*\//g;
const ESCAPE_OR_QUOTE = /\\.|''?/gs;
const DOLLAR_TAG = /\$(?:[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]{0,200})?\$/y;
const STATEMENT_WORD = /(?:create|(?:alter|drop)(?! (?:column|constraint)\s))\s/iy;
const BEGIN_ATOMIC = /begin\s+atomic\b/iy;
const CASE_OR_END = /(?<!\.)(?:case|end)\b/iy;
const RULE = /create\s+(?:or\s+replace\s+)?rule\b/iy;
const COPY = /\\?copy\b/iy;
const FROM_STDIN = /\bfrom\s+stdin\b/i;

/** How dbmate, goose, sql-migrate, node-pg-migrate, MyBatis, tern and Atlas mark the halves of a migration. */
const DOWN =
  /--+[ \t]*(?:migrate:down|\+(?:goose|migrate) +down|down migration *$|\/\/ *@undo|create above \/ drop below|down\.sql --)/imy;
const UP = /^[ \t]*--+[ \t]*(?:migrate:up|\+(?:goose|migrate) +up|up migration *$|migration\.sql --)/gim;
/** Comments that end a statement for Drizzle, goose, sql-migrate, Bun and Migratus, with or without a semicolon. */
const STATEMENT_END = /--(?:> statement-breakpoint| *\+(?:goose|migrate) +StatementEnd|bun:split|;;)/iy;
const IF_OR_ENDIF = /\\(if|endif)\b/g;

/**
 * A whole INSERT of plain constants, as dumps have by the million. Every repeat is unambiguous, and all are bounded but
 * those of one character, which take no stack.
 */
const PLAIN_INSERT =
  /INSERT INTO (?!"?pg_)(?:\w+|"\w+")(?:\.(?:\w+|"\w+"))? (?:\([\w", ]+\) )?(?:OVERRIDING SYSTEM VALUE )?VALUES\s+\([\d, .]*(?:(?:'[^']*'(?=[',):])|NULL|true|false|-(?=\d)|\),\s+\()[\d, .]*){0,20000}\);/y;

function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

function isWordCharacter(code: number): boolean {
  const letter = code | 32;
  return (letter >= 97 && letter <= 122) || (code >= 48 && code <= 57) || code === 95 || code === 36 || code > 127;
}

function lineEnd(text: string, from: number): number {
  return matchesAt(LINE_END, text, from) ? LINE_END.lastIndex - 1 : text.length;
}

// Each of these gives the offset after the closing mark, or -1 where there is none.

function afterMark(text: string, mark: string, from: number): number {
  const at = text.indexOf(mark, from);
  return at < 0 ? -1 : at + mark.length;
}

function afterComment(text: string, from: number): number {
  let depth = 0;
  for (let at = from; matchesAt(COMMENT_MARK, text, at); ) {
    at = COMMENT_MARK.lastIndex;
    depth += text[at - 1] === '*' ? 1 : -1;
    if (depth === 0) return at;
  }
  return -1;
}

function afterEscapeString(text: string, from: number): number {
  ESCAPE_OR_QUOTE.lastIndex = from;
  for (let match = ESCAPE_OR_QUOTE.exec(text); match; match = ESCAPE_OR_QUOTE.exec(text)) {
    if (match[0] === "'") return ESCAPE_OR_QUOTE.lastIndex;
  }
  return -1;
}

/** Passes white space, comments, Markdown's code fences and the half of a migration that undoes it. */
export function nextStart(text: string, from: number): number {
  let at = from;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code === 32 || (code >= 9 && code <= 13) || code === 59 || code === 0xfeff) at++;
    else if (code === 45 && text[at + 1] === '-') {
      if (matchesAt(DOWN, text, at)) at = matchesAt(UP, text, at + 1) ? UP.lastIndex : text.length;
      at = lineEnd(text, at);
    } else if (code === 96 && text.startsWith('```', at)) at = lineEnd(text, at);
    else if (code === 47 && text[at + 1] === '*') {
      const end = afterComment(text, at);
      if (end < 0) break;
      at = end;
    } else break;
  }
  return at;
}

/** Unlike psql, this ends a statement at a semicolon inside brackets, so one missing bracket spoils one statement. */
function scan(text: string, start: number): Statement {
  let open = 0;
  let depth = 0;
  let blocks = 0;
  let mayBeBroken = false;
  let at = start;
  while (at >= 0 && at < text.length) {
    const code = text.charCodeAt(at);
    if (code === 32) at++;
    else if (code !== 36 && isWordCharacter(code)) {
      const word = at;
      do at++;
      while (at < text.length && isWordCharacter(text.charCodeAt(at)));
      const length = at - word;
      const initial = code | 32;
      if (length === 1 && initial === 101 && text[at] === "'") at = afterEscapeString(text, at + 1);
      else if (length < 3 || length > 6 || initial < 97 || initial > 101 || word === start) continue;
      else if (matchesAt(STATEMENT_WORD, text, word)) mayBeBroken = true;
      else if (initial === 98 && matchesAt(BEGIN_ATOMIC, text, word)) blocks++;
      else if (blocks > 0 && length < 5 && matchesAt(CASE_OR_END, text, word)) blocks += length === 4 ? 1 : -1;
    } else if (code === 39 || code === 34) {
      at = afterMark(text, code === 39 ? "'" : '"', at + 1);
      if (at > 0 && at < text.length && isWordCharacter(text.charCodeAt(at))) mayBeBroken = true;
    } else if (code === 36 && matchesAt(DOLLAR_TAG, text, at)) {
      at = afterMark(text, text.slice(at, DOLLAR_TAG.lastIndex), DOLLAR_TAG.lastIndex);
    } else if (code === 45 && text[at + 1] === '-') {
      if (open === 0 && (matchesAt(DOWN, text, at) || matchesAt(STATEMENT_END, text, at))) break;
      at = lineEnd(text, at);
    } else if (code === 47 && text[at + 1] === '*') at = afterComment(text, at);
    else if (code === 59 && blocks === 0 && (open <= 0 || !matchesAt(RULE, text, start))) break;
    else if (code === 92 || (code === 96 && at > start && text.startsWith('\n```', at - 1))) break;
    else {
      if (code === 40 || code === 91) depth = Math.max(depth, ++open);
      else if (code === 41 || code === 93) open--;
      at++;
    }
  }
  mayBeBroken ||= at < 0 || open !== 0 || blocks > 0;
  return { text: text.slice(start, at < 0 ? text.length : at), start, depth, mayBeBroken };
}

function rowsAfter(text: string, from: number): NonNullable<Statement['rows']> {
  const first = text.indexOf('\n', from);
  if (first < 0) return { start: text.length, end: text.length, closed: false };
  for (let at = text.indexOf('\n\\.', first); at >= 0; at = text.indexOf('\n\\.', at + 1)) {
    if (/^\s?$/.test(text.charAt(at + 3))) return { start: first + 1, end: at + 1, closed: true };
  }
  return { start: first + 1, end: text.length, closed: false };
}

/** The offset after the plain INSERTs that start at `from`, or after the first that reaches `limit`. */
export function afterInserts(text: string, from: number, limit: number): number {
  let end = from;
  for (let at = from; at < limit && matchesAt(PLAIN_INSERT, text, at); at = nextStart(text, end)) {
    end = PLAIN_INSERT.lastIndex;
  }
  return end;
}

/** A command of psql's ends with its line. But `\if` takes in all up to its `\endif`, and `\quit` the rest of the text. */
function commandEnd(text: string, start: number): number {
  const end = lineEnd(text, start);
  const line = text.slice(start, end);
  if (/^\\q(?:uit)?\b/.test(line)) return text.length;
  if (!/^\\if\b/.test(line)) return end;
  let depth = 0;
  IF_OR_ENDIF.lastIndex = start;
  for (let match = IF_OR_ENDIF.exec(text); match; match = IF_OR_ENDIF.exec(text)) {
    depth += match[1] === 'if' ? 1 : -1;
    if (depth === 0) return IF_OR_ENDIF.lastIndex;
  }
  return text.length;
}

/** The statements and psql commands of a script, from an offset on. `lineFinder` turns their offsets into lines. */
export function* splitStatements(text: string, from = 0): Generator<Statement, void> {
  for (let at = nextStart(text, from); at < text.length; at = nextStart(text, at)) {
    const start = at;
    const code = text.charCodeAt(start);
    let statement: Statement;
    if (code === 73 && matchesAt(PLAIN_INSERT, text, start)) {
      statement = { text: text.slice(start, PLAIN_INSERT.lastIndex - 1), start, depth: 1, mayBeBroken: false };
    } else if (code === 92) {
      statement = { text: text.slice(start, commandEnd(text, start)), start, depth: 0, mayBeBroken: false };
    } else statement = scan(text, start);
    at = start + statement.text.length;
    if (code !== 73 && matchesAt(COPY, text, start) && FROM_STDIN.test(statement.text)) {
      statement.rows = rowsAfter(text, at);
      at = statement.rows.end + 2;
    }
    yield statement;
  }
}
