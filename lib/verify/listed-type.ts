import { sameType } from '../answers/disagreement';
import { InputError } from '../errors';

type Respelling = readonly [written: RegExp, listed: string];

const WITH_ZONE: Respelling = [/^(time(?:stamp)?)tz/, '$1 with time zone'];
const INTEGERS: readonly Respelling[] = [
  [/^int2\b/, 'smallint'],
  [/^int4?\b/, 'integer'],
  [/^int8\b/, 'bigint'],
  [/^bool\b/, 'boolean'],
];
const DUCKDB: readonly Respelling[] = [
  ...INTEGERS,
  WITH_ZONE,
  [/^(?:text|string|varchar\(\d+\))/, 'varchar'],
  [/^(?:real|float4)/, 'float'],
  [/^(?:double precision|float8)/, 'double'],
  [/^numeric/, 'decimal'],
  [/^bytea/, 'blob'],
];

/** A catalog has one name for a type that DDL can spell in several ways, and may leave out its length. */
const LISTED_AS: Readonly<Record<string, readonly Respelling[]>> = {
  duckdb: DUCKDB,
  motherduck: DUCKDB,
  snowflake: [
    [/^(varchar|text|string|binary|time\w*) ?\(\d+\)/, '$1'],
    [/^(?:double(?: precision)?|real|float[48])$/, 'float'],
    [/^(?:big|small)int$/, 'int'],
    [/^decimal/, 'number'],
  ],
  bigquery: [
    [/\bboolean\b/, 'bool'],
    [/\binteger\b/, 'int64'],
    [/\bfloat\b/, 'float64'],
  ],
  redshift: [
    ...INTEGERS,
    WITH_ZONE,
    [/ without time zone$/, ''],
    [/^(?:text|varchar)$/, 'varchar(256)'],
    [/\(max\)/, '(65535)'],
    [/^varchar/, 'character varying'],
    [/^float4$/, 'real'],
    [/^float8?$/, 'double precision'],
    [/^decimal/, 'numeric'],
    [/^(?:varbyte|binary varying).*/, 'varbyte'],
  ],
};

/** Whether the type that the destination's catalog lists is the predicted one. */
export function isListedAs(to: string, predicted: string, listed: string): boolean {
  const respell = (type: string): string =>
    (LISTED_AS[to] ?? []).reduce((text, [written, as]) => text.replace(written, as), type.toLowerCase());
  try {
    return sameType(to, predicted, listed) || sameType(to, respell(predicted), respell(listed));
  } catch (error) {
    // A listed type that Postgres's grammar refuses is not the predicted one.
    if (error instanceof InputError) return false;
    throw error;
  }
}
