import { InputError } from '../../errors';
import { checkDeclaration } from '../../limits';
import { type BaseType, base, baseName, isTextual, type PgType, underlying } from '../../model/types';

/** Rivery's own types, each with the Postgres type that stands for its values. */
const MODELS = {
  STRING: 'text',
  INTEGER: 'int8',
  FLOAT: 'float8',
  BOOLEAN: 'bool',
  TIMESTAMP: 'timestamp',
  DATE: 'date',
  TIME: 'time',
  RECORD: 'json',
  SHORTDECIMAL: 'numeric',
  LONGDECIMAL: 'numeric',
} as const;

export type Kind = keyof typeof MODELS;

export const SHORT_PLACES = 9;

/** A column as Rivery classes it. */
export interface Classed {
  readonly kind: Kind;
  /** What its values are like. */
  readonly model: PgType;
  /** Rivery has no such type, and takes it as STRING. */
  readonly fallsBack?: boolean;
  /** The step to `kind` that no page states, as a sentence. */
  readonly unconfirmed?: string;
}

function isKind(name: string): name is Kind {
  return Object.hasOwn(MODELS, name);
}

function decimalKind({ precision, scale = 0 }: BaseType): Kind {
  return precision !== undefined && scale <= SHORT_PLACES ? 'SHORTDECIMAL' : 'LONGDECIMAL';
}

const POSTGRES_KINDS: ReadonlyMap<string, Kind> = new Map<string, Kind>([
  ['int2', 'INTEGER'],
  ['int4', 'INTEGER'],
  ['int8', 'INTEGER'],
  ['float4', 'FLOAT'],
  ['float8', 'FLOAT'],
  ['bool', 'BOOLEAN'],
  ['timestamp', 'TIMESTAMP'],
  ['timestamptz', 'TIMESTAMP'],
  ['date', 'DATE'],
  ['time', 'TIME'],
  ['json', 'RECORD'],
  ['jsonb', 'RECORD'],
]);

/** Our assumption: the nearest of Rivery's types, and else its fall-back. */
export function classPostgres(type: PgType): Classed {
  const model = underlying(type);
  const isNumeric = model.kind === 'base' && model.name === 'numeric';
  const nearest = isNumeric
    ? decimalKind(model)
    : isTextual(model)
      ? 'STRING'
      : POSTGRES_KINDS.get(baseName(model) ?? '');
  const kind = nearest ?? 'STRING';
  const unconfirmed = `Rivery publishes no mapping from Postgres, so that it reads this type as ${kind} is our assumption.`;
  return { kind, model, fallsBack: !nearest, unconfirmed };
}

/** Names that Rivery's pages use, though not in the BigQuery table. */
const RELATIVES: ReadonlyMap<string, Kind> = new Map<string, Kind>([
  ['SMALLINT', 'INTEGER'],
  ['BIGINT', 'INTEGER'],
  ['REAL', 'FLOAT'],
  ['DOUBLE PRECISION', 'FLOAT'],
  ['VARCHAR', 'STRING'],
  ['OBJECT', 'RECORD'],
  ['VARIANT', 'RECORD'],
  ['JSON', 'RECORD'],
  ['DECIMAL', 'LONGDECIMAL'],
  ['NUMERIC', 'LONGDECIMAL'],
  ['NUMBER', 'LONGDECIMAL'],
]);

/** A name in its one spelling. Any name will do, since Rivery has a fall-back. */
export function riveryName(declaration: string): string {
  checkDeclaration(declaration);
  if (!declaration.trim()) throw new InputError('Give a Rivery type, such as INTEGER or DECIMAL(12,2).');
  const text = declaration
    .trim()
    .replace(/\s+/g, ' ')
    .toUpperCase()
    .replace(/^DOUBLE_PRECISION$/, 'DOUBLE PRECISION')
    .replace(/ ?([(,]) ?| (\))/g, '$1$2');
  const [, name = text, precision, scale = '0'] = /^([A-Z ]+)\((\d+)(?:,(\d+))?\)$/.exec(text) ?? [];
  if (precision !== undefined && /^(?:(?:SHORT|LONG)?DECIMAL|NUMERIC|NUMBER)$/.test(name)) {
    if (Number(precision) >= Math.max(1, Number(scale)) && Number(precision) <= 1000)
      return `DECIMAL(${Number(precision)},${Number(scale)})`;
    throw new InputError(`In ${text}, the precision must be from 1 to 1,000 and no less than the scale.`);
  }
  // The BigQuery page misspells it.
  if (name === 'INTERGER') return 'INTEGER';
  return isKind(name) || RELATIVES.has(name) ? name : text;
}

/** Of a name that `riveryName` gave. */
export function classRivery(name: string): Classed {
  if (isKind(name)) return { kind: name, model: base(MODELS[name]) };
  const [, precision, scale] = /^DECIMAL\((\d+),(\d+)\)$/.exec(name) ?? [];
  if (precision) {
    const model = base('numeric', { precision: Number(precision), scale: Number(scale) });
    return { kind: decimalKind(model), model };
  }
  const kind = RELATIVES.get(name);
  if (!kind) return { kind: 'STRING', model: base('text'), fallsBack: true };
  const unconfirmed = `Rivery’s pages use the name ${name} without saying which of its types that is; it is taken as ${kind}.`;
  return { kind, model: base(MODELS[kind]), unconfirmed };
}
