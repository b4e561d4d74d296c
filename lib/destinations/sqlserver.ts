import { type Condition, chain, rule, type Step, UNKNOWN } from '../rules/rule';
import { FINITE_FLOAT64 } from './columns/floats';
import { examplesHolding } from './columns/holding';
import { decimal, integer, upTo } from './columns/numbers';
import { BOOLEAN } from './columns/scalars';
import { limitedText, TEXT } from './columns/text';
import { date, FOUR_DIGIT_YEARS, time, timestamp } from './columns/times';
import { type Destination, refusedKey } from './destination';
import { type Column, type ColumnTypes, withColumns } from './store';

const MAX_KEY_COLUMNS = 32;

const literal = (text: string): string => `N'${text.replaceAll("'", "''")}'`;

const range = FOUR_DIGIT_YEARS;

function varcharColumn(column: Column): Step {
  const witnesses = examplesHolding(column.source, '東京');
  return chain(codePageText(witnesses), limitedText('byte')(column));
}

const COLUMN_TYPES: ColumnTypes = {
  BIT: BOOLEAN,
  SMALLINT: integer(16),
  INT: integer(32),
  BIGINT: integer(64),
  'DECIMAL|NUMERIC': decimal({ usual: [18, 0], allows: upTo(38) }),
  FLOAT: FINITE_FLOAT64,
  'VARCHAR(?:\\(MAX\\))?': varcharColumn,
  'NVARCHAR\\(MAX\\)': TEXT,
  DATE: date(range),
  TIME: time({ roundsFrom: 0 }),
  DATETIME2: timestamp({ range, roundsFrom: 0 }),
  DATETIMEOFFSET: timestamp({ range, roundsFrom: 0, zoned: true }),
};

export const sqlserver: Destination = withColumns(COLUMN_TYPES, {
  id: 'sqlserver',
  name: 'SQL Server',
  evidence: {
    kind: 'docs',
    label: 'SQL Server’s documentation; not tested against SQL Server',
    url: 'https://learn.microsoft.com/en-us/sql/t-sql/data-types/data-types-transact-sql',
  },
  dialect: {
    quote: (name) => `[${name.replaceAll(']', ']]')}]`,
    // CREATE SCHEMA has no IF NOT EXISTS, and must be alone in its batch.
    createSchema: (quoted, name) =>
      `IF SCHEMA_ID(${literal(name)}) IS NULL EXEC(${literal(`CREATE SCHEMA ${quoted}`)})`,
  },
  refusesName: (name) => (name.length > 128 ? 'is longer than 128 characters' : undefined),
  // As under the default collation.
  nameKey: (name) => name.toLowerCase(),
  tableNameKey: (name) => name.toLowerCase(),
  maxColumns: 1024,
  refusesTable: (table) => refusedKey(table, MAX_KEY_COLUMNS, /\(MAX\)$/i),
});

/** A VARCHAR, which unlike an NVARCHAR holds only the characters of its collation's code page. */
export function codePageText(witness: Condition['witness']): Step {
  return rule({
    id: 'sqlserver.code-page',
    title: 'Text beyond ASCII depends on the collation',
    verdict: 'unknown',
    reach: 'edge',
    prominent: true,
    message: 'Unless the database has a UTF-8 collation, a VARCHAR turns characters outside its code page into “?”.',
    witness,
    when: (value) => /\P{ASCII}/u.test(value),
    predicate: (column) => `concat(${column}) ~ '[^[:ascii:]]'`,
    becomes: UNKNOWN,
    fix: { text: 'Give the database a UTF-8 collation, or create the column as NVARCHAR beforehand.' },
    evidence: sqlserver.evidence,
  });
}
