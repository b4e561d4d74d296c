import { InputError } from '../../errors';
import { base, type PgType, undeclaredIn, underlying } from '../../model/types';
import { formatType } from '../../sources/postgres/format-type';
import { parseType } from '../../sources/postgres/parse-type';
import { riveryName } from '../../sources/rivery/types';
import { nearest } from '../../suggest';

/** The types that the conflict rules name, each with the Postgres types that it spells; the first stands for its values. */
const SPELLINGS = {
  BOOLEAN: ['bool'],
  SMALLINT: ['int2'],
  INTEGER: ['int4'],
  BIGINT: ['int8'],
  DECIMAL: ['numeric'],
  'DOUBLE PRECISION': ['float8'],
  REAL: ['float4'],
  FLOAT: ['float8'],
  DATE: ['date'],
  TIMESTAMP: ['timestamp', 'timestamptz'],
  VARCHAR: ['varchar', 'text', 'bpchar'],
  OBJECT: ['jsonb', 'json'],
} as const;

export type ConflictType = keyof typeof SPELLINGS;
export const CONFLICT_TYPES = Object.keys(SPELLINGS) as readonly ConflictType[];

/** One of the two types in a conflict. */
export interface Side {
  /** The rules' name for it; for a type that they do not name, Postgres's. */
  readonly name: string;
  /** What its values are like. */
  readonly model: PgType;
  readonly unconfirmed?: string;
}

/** Rivery's other names, which no rule uses. */
const RELATIVES: ReadonlyMap<string, ConflictType> = new Map<string, ConflictType>([
  ['STRING', 'VARCHAR'],
  ['RECORD', 'OBJECT'],
  ['VARIANT', 'OBJECT'],
  ['SHORTDECIMAL', 'DECIMAL'],
  ['LONGDECIMAL', 'DECIMAL'],
  ['NUMBER', 'DECIMAL'],
  ['DOUBLE', 'DOUBLE PRECISION'],
]);

const takenAs = (written: string, name: string): string => `No rule names ${written}; it is taken as ${name}.`;

export function postgresSide(type: PgType): Side {
  const model = underlying(type);
  const spells = (name: ConflictType): boolean =>
    model.kind === 'base' && SPELLINGS[name].some((each) => each === model.name);
  const name = CONFLICT_TYPES.find(spells);
  if (!name) return { name: formatType(model), model };
  return { name, model, unconfirmed: name === 'OBJECT' ? takenAs(formatType(model), name) : undefined };
}

/** Rivery's own names come first: its FLOAT is not Postgres's alias of double precision. */
export function parseSide(declaration: string): Side {
  // With figures these are Postgres's spellings, and the figures matter.
  if (/^(?:FLOAT|NUMERIC)\s*\(/i.test(declaration.trim())) return postgresSide(parseType(declaration));
  const written = riveryName(declaration);
  const own = CONFLICT_TYPES.find((name) => name === written);
  const name = own ?? RELATIVES.get(written);
  if (name) {
    const model = base(SPELLINGS[name][0], written === 'SHORTDECIMAL' ? { precision: 38, scale: 9 } : undefined);
    return { name, model, unconfirmed: own || written === 'DOUBLE' ? undefined : takenAs(written, name) };
  }
  const type = parseType(written.startsWith('DECIMAL(') ? written : declaration);
  if (!undeclaredIn(type)) return postgresSide(type);
  const near = nearest(written, CONFLICT_TYPES);
  const hint = near ? `Did you mean ${near}?` : `The rules name ${CONFLICT_TYPES.join(', ')}.`;
  throw new InputError(`"${declaration.trim()}" is neither a Rivery type nor a built-in Postgres type. ${hint}`);
}
