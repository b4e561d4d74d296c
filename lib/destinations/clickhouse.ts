import type { ArrayType } from '../model/types';
import { baseName, type PgType } from '../model/types';
import type { Fix } from '../rules/cause';
import { assuming, chain, nullRule, type Step, UNCHANGED } from '../rules/rule';
import { utf8 } from '../text';
import { dateColumn } from './clickhouse-dates';
import { jsonColumn } from './clickhouse-json';
import { list } from './columns/arrays';
import { FLOAT32, FLOAT64 } from './columns/floats';
import { decimal, integer, upTo } from './columns/numbers';
import { BOOLEAN, UUID } from './columns/scalars';
import { TEXT } from './columns/text';
import { time } from './columns/times';
import { backticked, type Destination } from './destination';
import type { Column } from './store';
import { type ColumnTypes, type Storage, taking, unknownColumn, withColumns } from './store';

const RESERVED = new Set(['_row_exists', '_block_number', '_block_offset']);
/** For the names of a database and a table together. */
const LONGEST_FILE_NAME = 213;

/** One letter rules out most types at once. */
const isJson = (type: string | null): boolean =>
  type !== null && type[type[0] === 'N' ? 'Nullable('.length : 0] === 'J' && /^(?:Nullable\()?JSON/.test(type);

function sortsBy(clauses: readonly string[], name: string): boolean {
  return clauses.some((clause) => clause.startsWith('ORDER BY') && clause.includes(backticked(name)));
}

function fileNameLength(name: string): number {
  if (!/\W/.test(name)) return name.length;
  const escaped = name.replace(/\w+/g, '');
  return name.length - escaped.length + 3 * utf8(escaped).length;
}

const MAKE_NULLABLE = { text: 'Create the destination column as Nullable, or keep a flag for NULL in the source.' };

/** Adds what a column that is not Nullable makes of NULL. */
function notNullable(storage: Storage): Storage {
  return (column) => {
    const { type, source, handled } = column;
    const step = storage(column) ?? unknownColumn(column);
    return chain(step, !handled?.includes('null') && nullIntoClickHouse(type, source, MAKE_NULLABLE, true));
  };
}

function wrappedType({ type, source, handled = [], sql, widen }: Column): Step {
  const inner = innerType(type);
  if (!type.includes('Nullable(')) return clickhouse.store(inner, source, { handled, sql, widen });
  return assuming(
    clickhouse.store(inner, source, { handled: [...handled, 'null'], sql, widen }),
    'If the value is sent as quoted text, a Nullable column stores NULL in its place and gives no error. It keeps a decimal that is only a little too large.',
    ({ id, verdict }) => verdict === 'fails' || id === 'clickhouse.integer-wraps',
  );
}

const nullElement = (element: string, source: ArrayType): Step =>
  element.includes('Nullable(') ? UNCHANGED : nullElementIntoClickHouse(element, source.element);

const INTEGERS = [8, 16, 32, 64, 128, 256].flatMap((bits) => [
  [`Int${bits}`, notNullable(integer(bits, { wraps: true }))],
  [`UInt${bits}`, notNullable(integer(bits, { wraps: true, signed: false }))],
]);

const COLUMN_TYPES: ColumnTypes = {
  '(?:Nullable|LowCardinality)\\(.*': wrappedType,
  'Bool|Boolean': notNullable(BOOLEAN),
  ...Object.fromEntries(INTEGERS),
  Decimal: notNullable(decimal({ usual: [10, 0], allows: upTo(76), excess: 'cut' })),
  Float32: notNullable(FLOAT32),
  Float64: notNullable(FLOAT64),
  String: notNullable(TEXT),
  // It pads a short value and refuses a long one, so it is known only where the tool sends the right length.
  FixedString: notNullable((column) => (column.handled?.includes('length') ? TEXT(column) : undefined)),
  UUID: notNullable(UUID),
  'Date|Date32': notNullable(taking(/^date$/, dateColumn)),
  'DateTime(?:64)?(?:\\(.*\\))?': notNullable(taking(/^(?:date|timestamp|timestamptz)$/, dateColumn)),
  Time64: notNullable(time({ digits: 3, holds24: true })),
  JSON: notNullable(taking(/^jsonb?$/, ({ destination, source }) => jsonColumn(destination, source))),
  'Array\\(.*': notNullable(list(/^Array\((.*)\)$/, nullElement)),
};

export const clickhouse: Destination = withColumns(COLUMN_TYPES, {
  id: 'clickhouse',
  name: 'ClickHouse',
  evidence: { kind: 'engine', label: 'The destination’s step is checked against a real ClickHouse 26.5' },
  dialect: {
    quote: backticked,
    createSchema: (quoted) => `CREATE DATABASE IF NOT EXISTS ${quoted}`,
    plainClauses: ['ENGINE = MergeTree()', 'ORDER BY tuple()'],
  },
  refusesName: (name) => (RESERVED.has(name) ? 'is reserved by MergeTree tables' : undefined),
  refusesTable({ schema = 'default', name: table, columns, clauses = [] }) {
    if (fileNameLength(schema) + fileNameLength(table) > LONGEST_FILE_NAME)
      return 'The table’s name is too long for a file name, where each byte but a letter or digit takes three.';
    const json = columns.some(({ name, type }) => isJson(type) && sortsBy(clauses, name));
    return json ? 'A sorting key cannot include a JSON column.' : undefined;
  },
});

/** A sorting key as DDL spells it. */
export function sortingKeySql(columns: readonly string[]): string {
  return columns.length ? `(${columns.map(backticked).join(', ')})` : 'tuple()';
}

/** The type that also holds NULL. An array has none. */
export function nullable(column: string): string {
  if (column.startsWith('Array')) return column;
  return column === 'LowCardinality(String)' ? 'LowCardinality(Nullable(String))' : `Nullable(${column})`;
}

/** The type without `Nullable` and `LowCardinality` around it. */
export function innerType(column: string): string {
  const inner = /^(?:Nullable|LowCardinality)\((.*)\)$/.exec(column)?.[1];
  return inner === undefined ? column : innerType(inner);
}

const DEFAULTS: readonly (readonly [type: RegExp, value: string, words?: string])[] = [
  [/^(?:U?Int|Float|Decimal)/i, '0'],
  [/^Bool/, 'false'],
  [/^UUID/, '00000000-0000-0000-0000-000000000000', 'the all-zero UUID'],
  [/^Date32/, '1900-01-01'],
  [/^DateTime/, '1970-01-01T00:00:00', '1970-01-01 00:00:00'],
  [/^Date/, '1970-01-01'],
  [/^Time/, '00:00:00'],
  [/^FixedString\(1\)/, '0x00', 'a zero byte'],
  [/^Array/, '[]', 'an empty array'],
  [/^JSON/, '{}', 'an empty object'],
];

/** The value that a column holds where it is given none, and its name in a message. See `nullIntoClickHouse`. */
export function defaultOf(column: string, source: PgType, loaded: boolean): { value: string; words: string } {
  const inner = innerType(column);
  const [, value = '', words = value || 'an empty string'] =
    DEFAULTS.find(([type]) => type.test(loaded && inner === 'Date32' ? 'Date' : inner)) ?? [];
  return { value: baseName(source) === 'timestamptz' && inner.startsWith('DateTime') ? `${value}Z` : value, words };
}

/**
 * What a column of this type makes of NULL: its default, unless it is Nullable. `loaded` says that the row is read
 * from a file or VALUES, where a Date32 defaults to day 0, and not selected from another table.
 */
export function nullIntoClickHouse(column: string, source: PgType, fix: Fix, loaded: boolean): Step {
  if (/^(?:LowCardinality\()?Nullable\(/.test(column)) return UNCHANGED;
  const { value, words } = defaultOf(column, source, loaded);
  const array = column.startsWith('Array');
  return nullRule({
    id: array ? 'clickhouse.null-array' : 'clickhouse.null-default',
    title: array ? 'A NULL array becomes an empty one' : 'NULL becomes 0, an empty string or 1970',
    verdict: 'lossy',
    reach: 'ordinary',
    message: array
      ? 'An array cannot be Nullable in ClickHouse, so NULL arrives as an empty array.'
      : `The column is not Nullable, so NULL arrives as ${words}.`,
    general: 'The columns are not Nullable, so NULL arrives as each type’s default and looks like real data.',
    becomes: value,
    fix,
    evidence: clickhouse.evidence,
  });
}

/** What an array whose elements are of this type, and not Nullable, makes of a NULL one. */
export function nullElementIntoClickHouse(element: string, source: PgType): Step {
  const { value, words } = defaultOf(element, source, true);
  return nullRule({
    id: 'clickhouse.null-element',
    hazard: 'null-element',
    title: 'NULL elements become 0 or empty',
    verdict: 'lossy',
    reach: 'edge',
    message: `The elements are not Nullable, so a NULL one arrives as ${words}.`,
    becomes: value,
    fix: { text: 'Keep NULLs out of the arrays.' },
    evidence: clickhouse.evidence,
  });
}
