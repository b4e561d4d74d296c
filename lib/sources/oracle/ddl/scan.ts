// Splits an Oracle script into statements as SQL*Plus does, and forgives the terminators that DBMS_METADATA leaves out.

export interface Token {
  /** A `word` is in upper case; a `name` was quoted; a `group` is a pair of brackets. */
  readonly kind: 'word' | 'name' | 'string' | 'sign' | 'group';
  readonly text: string;
  readonly line: number;
  readonly inside?: Token[];
}

export interface Statement {
  readonly line: number;
  readonly tokens: readonly Token[];
  /** Why it could not be read to its end. */
  readonly fault?: string;
}

const WORD = /[\p{L}\p{N}_$#]+/uy;
const BLANK = /\s+/y;
const Q_QUOTE = /n?q'(\S)/iy;
const SLASH_LINE = /\/[ \t\r]*(?:\n|$)/y;
/** SQL*Plus commands end with their line, and so do the headings and feedback in its spool files. */
const COMMAND =
  /(?:@|!|SQL>|DBMS_METADATA\.|\d+ rows? selected|Table (?:created|altered)|(?:REM(?:ARK)?|PRO(?:MPT)?|SET|SPO(?:OL)?|CONN(?:ECT)?|DISC(?:ONNECT)?|WHENEVER|(?:UN)?DEF(?:INE)?|SHOW?|EXEC(?:UTE)?|COL(?:UMN)?|EXIT|QUIT|PAUSE|ACCEPT|HOST|START|VAR(?:IABLE)?|PRINT|CLEAR|DESC(?:RIBE)?|TIMING)(?![\w$#]))[^\n]*/iy;
const NEW_STATEMENT = /CREATE\s|(?:ALTER|DROP)\s+TABLE\s|COMMENT\s+ON\s/iy;
const PLSQL =
  /^(?:DECLARE|BEGIN|<|CREATE (?:OR REPLACE )?(?:AND \w+ )?(?:(?:NON)?EDITIONABLE )?(?:PROCEDURE|FUNCTION|PACKAGE|TRIGGER|TYPE BODY|JAVA))(?: |$)/;
const CLOSERS = new Map(['[]', '{}', '()', '<>'].map((pair) => [pair.charAt(0), pair.charAt(1)]));
/** The statements whose content no reader needs: only their first word is kept. */
const SKIPPED = new Set(['INSERT', 'UPDATE', 'DELETE', 'MERGE', 'SELECT']);

export function headOf(tokens: readonly Token[]): string {
  return tokens
    .slice(0, 8)
    .map(({ kind, text }) => (kind === 'word' || kind === 'sign' ? text : '?'))
    .join(' ');
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

interface Piece {
  readonly kind: Token['kind'] | 'blank';
  readonly text: string;
  /** Negative where a quote or a comment is never closed. */
  readonly end: number;
}

function pieceAt(text: string, at: number): Piece {
  const until = (kind: Piece['kind'], from: number, closer: string): Piece => {
    const close = text.indexOf(closer, from);
    return { kind, text: text.slice(from, close), end: close < 0 ? -1 : close + closer.length };
  };
  const first = text.charAt(at);
  // A doubled quote reads as two strings, which serves as well.
  if (first === "'" || first === '"') return until(first === '"' ? 'name' : 'string', at + 1, first);
  if (text.startsWith('/*', at)) return until('blank', at + 2, '*/');
  if (text.startsWith('--', at)) return { kind: 'blank', text: '', end: text.indexOf('\n', at) + 1 || text.length };
  const [opening, opener = ''] = matchAt(Q_QUOTE, text, at) ?? [];
  if (opening) return until('string', at + opening.length, `${CLOSERS.get(opener) ?? opener}'`);
  const word = matchAt(WORD, text, at)?.[0];
  if (word) return { kind: 'word', text: word.toUpperCase(), end: at + word.length };
  const blank = matchAt(BLANK, text, at)?.[0];
  const own = blank ?? String.fromCodePoint(text.codePointAt(at) ?? 0);
  return { kind: blank ? 'blank' : 'sign', text: own, end: at + own.length };
}

/** Of SQL*Plus's commands only CONNECT is given, with the user's name alone. */
export function* scan(text: string): Generator<Statement> {
  let tokens: Token[] = [];
  let open: Token[] = [];
  let line = 1;
  let lastLine = 0;
  let nextBreak = text.indexOf('\n');
  function* finish(fault?: string): Generator<Statement> {
    const unclosed = open[0] && `The bracket opened on line ${open[0].line} is never closed.`;
    if (tokens[0] || fault) yield { line: fault ? line : (tokens[0]?.line ?? line), tokens, fault: fault ?? unclosed };
    [tokens, open] = [[], []];
  }
  for (let at = 0; at < text.length; ) {
    for (; nextBreak >= 0 && nextBreak < at; line++) nextBreak = text.indexOf('\n', nextBreak + 1);
    const verb = tokens[0]?.text ?? '';
    const command = tokens.length ? undefined : matchAt(COMMAND, text, at)?.[0];
    if (command) {
      const user = /^CONN(?:ECT)?\s+([a-z][\w$#]*)/i.exec(command)?.[1]?.toUpperCase();
      if (user) yield { line, tokens: ['CONNECT', user].map((word) => ({ kind: 'word', text: word, line })) };
      at += command.length;
      continue;
    }
    const { kind, text: content, end } = pieceAt(text, at);
    if (end < 0) return yield* finish(`A ${kind === 'blank' ? 'comment' : 'quote'} opens here and is never closed.`);
    const start = at;
    at = end;
    if (kind === 'blank') continue;
    const startsLine = line > lastLine;
    lastLine = line;
    const sign = kind === 'sign' ? content : '';
    if ((sign === ';' && !PLSQL.test(headOf(tokens))) || (startsLine && matchAt(SLASH_LINE, text, start))) {
      yield* finish();
      continue;
    }
    const inPrivileges = /^(?:GRANT|REVOKE|AUDIT)$/.test(verb) && (tokens.length === 1 || tokens.at(-1)?.text === ',');
    if (startsLine && !inPrivileges && matchAt(NEW_STATEMENT, text, start)) yield* finish();
    else if (SKIPPED.has(verb)) continue;
    if (sign === ')' && open.pop()) continue;
    const token: Token = sign === '(' ? { kind: 'group', text: '', line, inside: [] } : { kind, text: content, line };
    (open.at(-1)?.inside ?? tokens).push(token);
    if (token.inside) open.push(token);
  }
  yield* finish();
}
