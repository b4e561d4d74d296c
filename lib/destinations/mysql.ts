import { chain } from '../rules/rule';
import { count } from '../text';
import { FINITE_FLOAT64 } from './columns/floats';
import { depthLimit, document, unknownJsonLimits } from './columns/json';
import { decimal, decimalSize, integer, upTo } from './columns/numbers';
import { BOOLEAN } from './columns/scalars';
import { limitedText, TEXT } from './columns/text';
import { date, finiteDaysBetween, time, timestamp } from './columns/times';
import { doubledBackticks } from './databricks';
import type { TableDefinition } from './destination';
import { type Destination, refusedKey } from './destination';
import { type ColumnTypes, withColumns } from './store';

export const MYSQL_TEXT_BYTES = 65_535;
export const MYSQL_JSON_DEPTH = 100;
const MAX_KEY_COLUMNS = 16;
const MAX_KEY_BYTES = 3072;

const range = finiteDaysBetween('1000-01-01', '9999-12-31');
const seconds = { digits: 0, roundsFrom: 0 };

const COLUMN_TYPES: ColumnTypes = {
  'BOOLEAN|BOOL': BOOLEAN,
  SMALLINT: integer(16),
  'INT|INTEGER': integer(32),
  BIGINT: integer(64),
  'DECIMAL|NUMERIC': decimal({ usual: [10, 0], allows: upTo(65, 30) }),
  DOUBLE: FINITE_FLOAT64,
  VARCHAR: limitedText('character'),
  TEXT: limitedText('byte', MYSQL_TEXT_BYTES),
  LONGTEXT: TEXT,
  DATE: date(range),
  TIME: time({ ...seconds, holds24: true }),
  DATETIME: timestamp({ ...seconds, range }),
  JSON: document(({ destination, source }) =>
    chain(depthLimit(destination, MYSQL_JSON_DEPTH), unknownJsonLimits(destination, source)),
  ),
};

function refusesName(name: string): string | undefined {
  if (name.endsWith(' ')) return 'ends in a space';
  if (/[\u{10000}-\u{10ffff}]/u.test(name)) return 'has a character beyond U+FFFF';
  return name.length > 64 ? 'is longer than 64 characters' : undefined;
}

/** The bytes that a column takes in a key. Under utf8mb4, the default, each character counts as four. */
function keyBytes(type: string): number {
  const { precision = 0, scale = 0 } = decimalSize(type) ?? {};
  // Nine digits are packed into four bytes.
  const packed = (digits: number): number => 4 * Math.floor(digits / 9) + Math.ceil((digits % 9) / 2);
  if (/^VARCHAR/i.test(type)) return 4 * precision;
  if (/^DECIMAL/i.test(type)) return packed(precision - scale) + packed(scale);
  return { BOOLEAN: 1, DATE: 3, 'TIME(6)': 6 }[type.toUpperCase()] ?? 8;
}

function refusedKeySize({ columns, primaryKey = [] }: TableDefinition): string | undefined {
  const key = columns.filter(({ name }) => primaryKey.includes(name));
  const bytes = key.reduce((sum, { type }) => sum + keyBytes(type ?? ''), 0);
  if (bytes <= MAX_KEY_BYTES) return undefined;
  return `The key takes ${count(bytes, 'byte')} under utf8mb4, and InnoDB allows ${count(MAX_KEY_BYTES, 'byte')}.`;
}

export const mysql: Destination = withColumns(COLUMN_TYPES, {
  id: 'mysql',
  name: 'MySQL',
  evidence: {
    kind: 'docs',
    label: 'MySQL’s documentation, for InnoDB in strict mode; not tested against MySQL',
    url: 'https://dev.mysql.com/doc/refman/8.4/en/data-types.html',
  },
  dialect: { quote: doubledBackticks },
  refusesName,
  nameKey: (name) => name.toLowerCase(),
  maxColumns: 1017,
  refusesTable(table) {
    const why = refusesName(table.name);
    if (why) return `The table’s name ${why}.`;
    return refusedKey(table, MAX_KEY_COLUMNS, /^(?:TEXT|JSON)$/i) ?? refusedKeySize(table);
  },
});
