import { InputError } from '../../../errors';
import { LIMITS } from '../../../limits';
import { baseName, type PgType, undeclaredIn } from '../../../model/types';
import { parseType } from '../parse-type';
import type { Tokens } from './sql-tokens';

/** A literal as SQL writes it. `casts` are the types that it names, innermost first. */
export type Constant = { readonly casts?: readonly PgType[] } & (
  | { readonly kind: 'null' }
  | { readonly kind: 'string' | 'bits' | 'number' | 'boolean'; readonly text: string }
  | { readonly kind: 'array' | 'row'; readonly items: readonly Constant[] }
);

const MAX_TYPE_TOKENS = 40;
const MAX_CASTS = 8;
const TYPE_WORDS = new Set(
  'precision varying character char with without time zone year month day hour minute second to array'.split(' '),
);
const UNITS = /^(?:year|month|day|hour|minute|second)$/;

function typeNamed(declaration: string): PgType | undefined {
  try {
    return parseType(declaration);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function readType(tokens: Tokens): PgType | undefined {
  const { start, kind } = tokens.next();
  if (kind !== 'word' && kind !== 'name') return undefined;
  for (let count = 0, open = 0; count < MAX_TYPE_TOKENS; count++) {
    if (tokens.at('(') || tokens.at('[')) open++;
    else if (open && (tokens.at(')') || tokens.at(']'))) open--;
    else if (tokens.at('.')) tokens.next();
    else if (!open && !(tokens.token.kind === 'word' && TYPE_WORDS.has(tokens.token.text))) {
      return typeNamed(tokens.source.slice(start, tokens.passed));
    }
    tokens.next();
  }
  return undefined;
}

function withCast(constant: Constant | undefined, type: PgType | undefined): Constant | undefined {
  const casts = constant?.casts ?? [];
  return constant && type && casts.length < MAX_CASTS ? { ...constant, casts: [...casts, type] } : undefined;
}

function readList(tokens: Tokens, kind: 'array' | 'row', depth: number): Constant | undefined {
  const close = kind === 'array' ? ']' : ')';
  const items: Constant[] = [];
  if (tokens.take(close)) return { kind, items };
  do {
    const inner = kind === 'array' && depth < LIMITS.depth && tokens.take('[');
    const item = inner ? readList(tokens, kind, depth + 1) : readConstant(tokens, depth + 1);
    if (!item) return undefined;
    items.push(item);
  } while (tokens.take(','));
  return tokens.take(close) ? { kind, items } : undefined;
}

/** `DATE '2020-01-01'`, `INTERVAL '3' DAY`. Only a built-in type counts: `say 'hi'` is ordinary text. */
function readPrefixed(tokens: Tokens): Constant | undefined {
  const type = readType(tokens);
  if (!type || undeclaredIn(type) || tokens.token.kind !== 'string') return undefined;
  const { text } = tokens.next();
  if (baseName(type) !== 'interval' || !UNITS.test(tokens.token.text)) return { kind: 'string', text, casts: [type] };
  const unit = tokens.next().text;
  if (/^[+-]?\d+$/.test(text) && !tokens.at('to')) return { kind: 'string', text: `${text} ${unit}`, casts: [type] };
  const fields = tokens.take('to') ? `${unit} to ${tokens.next().text}` : unit;
  return withCast({ kind: 'string', text }, typeNamed(`interval ${fields}`));
}

function readOperand(tokens: Tokens, depth: number): Constant | undefined {
  const { kind, text } = tokens.token;
  if (kind === 'string' || kind === 'bits' || kind === 'number') {
    tokens.next();
    return { kind, text };
  }
  if (tokens.take('null')) return { kind: 'null' };
  if (tokens.take('true') || tokens.take('false')) return { kind: 'boolean', text };
  if (tokens.take('-') || tokens.take('+')) {
    const number = tokens.next();
    return number.kind === 'number' ? { kind: 'number', text: (text === '-' ? text : '') + number.text } : undefined;
  }
  if (tokens.take('array')) return tokens.take('[') ? readList(tokens, 'array', depth) : undefined;
  if (tokens.take('row')) return tokens.take('(') ? readList(tokens, 'row', depth) : undefined;
  if (tokens.take('(')) {
    const row = readList(tokens, 'row', depth);
    return row?.kind === 'row' && row.items.length < 2 ? row.items[0] : row;
  }
  if (!tokens.take('cast')) return readPrefixed(tokens);
  const operand = tokens.take('(') ? readConstant(tokens, depth + 1) : undefined;
  const cast = operand && tokens.take('as') ? withCast(operand, readType(tokens)) : undefined;
  return tokens.take(')') ? cast : undefined;
}

/** The literal that starts here. Where there is none, the tokens are left anywhere. */
export function readConstant(tokens: Tokens, depth = 0): Constant | undefined {
  if (depth > LIMITS.depth) return undefined;
  let constant = readOperand(tokens, depth);
  while (constant && tokens.take('::')) constant = withCast(constant, readType(tokens));
  return constant;
}
