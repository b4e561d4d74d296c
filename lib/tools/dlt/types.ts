import { modifiersOf } from '../../model/types';
import { nestedJson } from '../../rules/arrays';
import type { Context } from '../../rules/context';
import { UNKNOWN } from '../../rules/rule';
import { arraysOf, FLOATS, INTEGERS, JSONS, matchesType, RANGES, TEXTS, TIMESTAMPS } from '../../rules/type-pattern';
import type { TypeRow } from '../mapping';
import { ARROW, isInferred, keepsLengths, OBJECTS } from './settings';

const BARE_ELEMENTS = `bool ${INTEGERS} oid ${FLOATS} ${JSONS}`;
/** The elements that psycopg2 or SQLAlchemy reads out of an array. */
const READ_ELEMENTS = `${BARE_ELEMENTS} numeric ${TEXTS} name char enum bytea uuid inet cidr macaddr date time ${TIMESTAMPS}`;

const TEXT = ['VARCHAR', 'varchar', 'STRING', 'VARCHAR', 'STRING', 'String'];
const JSON_COLUMNS = ['JSON', 'jsonb', 'STRING', 'VARIANT', 'JSON', 'String'];

function decimalColumn(context: Context): string {
  const { precision = 38, scale = 9 } = isInferred(context) ? {} : modifiersOf(context.type);
  if (context.to === 'parquet' && precision > 76) return `DECIMAL(76,${Math.max(0, 76 - precision + scale)})`;
  const isBig = precision > 38 || scale > 9 || (scale === 0 && precision > 29);
  const bigquery = isBig ? 'BIGNUMERIC' : 'NUMERIC';
  const name = { postgres: 'numeric', snowflake: 'NUMBER', bigquery, clickhouse: 'Decimal' }[context.to] ?? 'DECIMAL';
  return `${name}(${precision},${scale})`;
}

/** SQLAlchemy gives an enum the length of its longest label. */
function lengthOf({ type }: Context): number | undefined {
  if (type.kind === 'enum') return Math.max(0, ...type.labels.map((label) => [...label].length)) || undefined;
  return modifiersOf(type).length;
}

const sized =
  (name: string) =>
  (context: Context): string | undefined =>
    lengthOf(context) === undefined ? undefined : `${name}(${lengthOf(context)})`;

const unknownBecause = (id: string, title: string, message: string): TypeRow => ({
  column: UNKNOWN,
  finding: { id, title, message, fix: { text: 'Measure your own pipeline, or use the default settings.' } },
});

const hasDomainElements = ({ type }: Context): boolean => type.kind === 'array' && type.element.kind === 'domain';

/** Columns in the order DuckDB, Postgres, Parquet, Snowflake, BigQuery, ClickHouse. */
export const TYPES: readonly TypeRow[] = [
  {
    settings: { backend: ['pandas', 'connectorx'] },
    ...unknownBecause('backend-unknown', 'We have not measured this backend', 'This backend converts values itself.'),
  },
  // Arrow infers a list of integers, which is what dlt would have declared.
  {
    settings: ARROW,
    types: arraysOf(INTEGERS),
    to: ['duckdb'],
    if: (context) => !hasDomainElements(context),
    kind: 'json',
    column: 'JSON',
    elements: () => nestedJson(true),
  },
  {
    settings: ARROW,
    types: `numeric ${JSONS} array ${TIMESTAMPS}`,
    element: false,
    if: isInferred,
    ...unknownBecause(
      'inferred-by-arrow',
      'Arrow infers the type from the values',
      'dlt has no type for this column, so Arrow chooses one from the values in each batch of rows.',
    ),
  },
  {
    settings: ARROW,
    types: `${JSONS} ${arraysOf(READ_ELEMENTS)} hstore ${RANGES}`,
    to: ['postgres', 'parquet', 'snowflake', 'bigquery', 'clickhouse'],
    ...unknownBecause(
      'nested-arrow-unknown',
      'We don’t know what happens to nested Arrow values',
      'Arrow turns such values into structs and lists, whose loading we have measured only into DuckDB.',
    ),
  },
  { element: true, kind: 'element', column: 'JSON' },

  // These get no column of their own. The cell only lets the quirks run.
  { types: 'interval', kind: 'refused', column: TEXT },
  { types: `hstore ${RANGES}`, settings: OBJECTS, kind: 'spread', column: TEXT },
  { types: JSONS, if: isInferred, kind: 'spread', column: TEXT },
  {
    types: `${arraysOf(READ_ELEMENTS)} interval[]`,
    if: isInferred,
    kind: 'child',
    column: TEXT,
    elements: () => nestedJson(false),
  },

  {
    types: `multirange[] ${arraysOf(`hstore ${RANGES}`)}`,
    ...unknownBecause(
      'array-of-objects',
      'We don’t know how these elements are written',
      'The elements are read as Python objects, whose JSON we have not measured.',
    ),
  },
  { if: hasDomainElements, kind: 'characters', column: JSON_COLUMNS },
  {
    types: arraysOf('money citext macaddr8 tsvector tsquery regclass regconfig'),
    kind: 'characters',
    column: JSON_COLUMNS,
  },
  { types: 'interval[] timetz[] bit[] varbit[]', kind: 'unwritable', column: JSON_COLUMNS },
  {
    types: arraysOf(READ_ELEMENTS),
    kind: 'json',
    column: JSON_COLUMNS,
    elements: ({ type }) => nestedJson(matchesType(BARE_ELEMENTS, type)),
  },
  { types: `${JSONS} hstore ${RANGES}`, kind: 'json', column: JSON_COLUMNS },

  { types: 'bool', kind: 'bool', column: ['BOOLEAN', 'boolean', 'BOOLEAN', 'BOOLEAN', 'BOOL', 'Bool'] },
  { types: 'int2', if: keepsLengths, column: ['INTEGER', 'integer', 'INT32', undefined, undefined, undefined] },
  { types: `${INTEGERS} oid`, kind: 'bigint', column: ['BIGINT', 'bigint', 'INT64', 'NUMBER(19,0)', 'INT64', 'Int64'] },
  { types: FLOATS, kind: 'double', column: ['DOUBLE', 'double precision', 'DOUBLE', 'FLOAT', 'FLOAT64', 'Float64'] },
  { types: 'numeric', kind: 'decimal', column: decimalColumn },
  { types: 'bytea', kind: 'binary', column: ['BLOB', 'bytea', 'BYTE_ARRAY', 'BINARY', 'BYTES', 'String'] },
  { types: 'date', kind: 'date', column: ['DATE', 'date', 'DATE', 'DATE', 'DATE', 'Date'] },
  { types: 'time timetz', kind: 'time', column: ['TIME', 'time', 'TIME(MICROS)', 'TIME', 'TIME', 'String'] },
  {
    types: 'timestamp',
    if: (context) => !isInferred(context),
    column: ['TIMESTAMP', 'timestamp', 'TIMESTAMP(MICROS)', 'TIMESTAMP_NTZ', undefined, 'DateTime64(6)'],
  },
  {
    types: TIMESTAMPS,
    kind: 'timestamp',
    column: [
      'TIMESTAMP WITH TIME ZONE',
      'timestamp with time zone',
      'TIMESTAMP(MICROS, UTC)',
      'TIMESTAMP_LTZ',
      'TIMESTAMP',
      "DateTime64(6,'UTC')",
    ],
  },
  {
    types: 'varchar bpchar enum',
    if: keepsLengths,
    column: [undefined, sized('varchar'), undefined, sized('VARCHAR'), sized('STRING'), undefined],
  },
  // psycopg2 gives any other value as Postgres's text.
  { types: '* array', kind: 'text', column: TEXT },
];
