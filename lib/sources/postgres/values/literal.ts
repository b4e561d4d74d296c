import { baseName, type PgType, undeclaredIn, underlying } from '../../../model/types';
import { formatType } from '../format-type';
import { type Constant, readConstant } from './constant';
import { constantText, skippedCast } from './constant-text';
import { takesAnyWord } from './parts';
import { tokensOf } from './sql-tokens';

export interface Literal {
  readonly text: string | null;
  /** How the input was read, where that was not simply as typed. */
  readonly how?: string;
}

const HOW = {
  null: 'Read as NULL.',
  string: 'Read as a SQL string: the quotes are not part of the value.',
  bits: 'Read as a SQL bit string.',
  number: 'Read as a SQL number.',
  boolean: 'Read as a SQL boolean.',
  array: 'Read as a SQL array.',
  row: 'Read as a SQL row.',
} as const;

/** Whether input that parses as a literal is more likely the type's own text, as psql prints it. */
function isOwnText(input: string, constant: Constant, type: PgType): boolean {
  const name = baseName(type);
  // 1::a is an IPv6 address.
  if (constant.casts)
    return constant.kind === 'number' && constant.casts.some(undeclaredIn) && !!skippedCast(constant, type);
  if (constant.kind === 'number' || constant.kind === 'boolean') return true;
  if (input.startsWith('(')) return constant.kind !== 'row' || !/'|\bnull\b/i.test(input);
  return (name === 'tsvector' || name === 'tsquery') && /^'(?:[^\s:&|!()<])*'$/.test(input) && !input.startsWith("''");
}

function howRead(constant: Constant, type: PgType): string {
  const cast = skippedCast(constant, type);
  if (cast) return `Read as a literal of type ${formatType(type)}: its cast to ${cast} was not applied.`;
  if (constant.kind === 'null' && !constant.casts && takesAnyWord(type))
    return "Read as NULL: for the word itself, write 'NULL' in quotes.";
  return HOW[constant.kind];
}

/** The value that SQL or psql would mean by the input. Nothing is run; what is not one whole literal stays as typed. */
export function readLiteral(input: string, type: PgType): Literal {
  const inner = underlying(type);
  const trimmed = input.trim();
  if (inner.kind === 'enum' && inner.labels.includes(input)) return { text: input };
  if (trimmed === 'null' && baseName(type)?.match(/^jsonb?$/)) {
    return { text: input, how: "Read as JSON's null: for no value at all, write NULL in capitals." };
  }
  const tokens = tokensOf(trimmed, { comments: false });
  const constant = readConstant(tokens);
  if (constant?.casts) tokens.take(';');
  if (!constant || tokens.token.kind !== 'end' || isOwnText(trimmed, constant, type)) return { text: input };
  const text = constantText(constant, type);
  return text === undefined ? { text: input } : { text, how: howRead(constant, type) };
}
