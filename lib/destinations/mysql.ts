import { GO_JSON } from '../encodings/go-json';
import { parseJson, printJson, sortedMembers } from '../model/text/json';
import type { BaseType } from '../model/types';
import { changedByDouble } from '../rules/go-json';
import { hazardRule } from '../rules/hazard-rule';
import { chain, REFUSED, type Step } from '../rules/rule';
import { count } from '../text';
import { FINITE_FLOAT64 } from './columns/floats';
import { depthLimit, document, INTEGERS_OF_64_BITS, refusesLoneSurrogate, whenNumberTooWide } from './columns/json';
import { decimal, decimalSize, integer, upTo } from './columns/numbers';
import { BOOLEAN } from './columns/scalars';
import { limitedText, TEXT } from './columns/text';
import { date, finiteDaysBetween, time, timestamp } from './columns/times';
import { doubledBackticks } from './databricks';
import type { TableDefinition } from './destination';
import { type Destination, refusedKey } from './destination';
import { type Column, type ColumnTypes, withColumns } from './store';

export const MYSQL_TEXT_BYTES = 65_535;
export const MYSQL_JSON_DEPTH = 100;
const MAX_KEY_COLUMNS = 16;
const MAX_KEY_BYTES = 3072;

/** Its docs promise only the years from 1000, but MySQL 9.6 keeps the earlier ones too. */
const range = finiteDaysBetween('0001-01-01', '9999-12-31');
const seconds = { digits: 0, roundsFrom: 0 };

/** MySQL keeps a JSON number as an integer of 64 bits, or else as a 64-bit float. */
function jsonColumn(column: Column<BaseType>): Step {
  const shared = { owner: 'mysql', type: column.source, at: column.destination.evidence };
  const number = (text: string): string =>
    !INTEGERS_OF_64_BITS.test(text) && changedByDouble(text) ? GO_JSON.number(text) : text;
  return chain(
    depthLimit(column.destination, MYSQL_JSON_DEPTH),
    refusesLoneSurrogate(column),
    hazardRule({ ...shared, hazard: 'json-huge-number', becomes: REFUSED }),
    hazardRule({
      ...shared,
      hazard: 'json-duplicate-key',
      becomes: (value) => printJson(parseJson(value), { members: sortedMembers }),
    }),
    hazardRule({
      ...shared,
      hazard: 'json-long-fraction',
      id: 'json-wide-number',
      title: 'Long numbers in JSON are rounded',
      values: whenNumberTooWide(INTEGERS_OF_64_BITS),
      becomes: (value) => printJson(parseJson(value), { number }),
    }),
  );
}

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
  JSON: document(jsonColumn),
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
    label: 'MySQL’s documentation, for InnoDB in strict mode, and what MySQL 9.6 stored in the lab',
    url: 'https://dev.mysql.com/doc/refman/8.4/en/data-types.html',
  },
  typeKey: (type) => type.replace(/^BOOL(?:EAN)?$/i, 'TINYINT(1)'),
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
