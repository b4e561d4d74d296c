import { list } from './columns/arrays';
import { FLOAT32, FLOAT64 } from './columns/floats';
import { document, refusesLoneSurrogate } from './columns/json';
import { decimal, integer, upTo } from './columns/numbers';
import { BOOLEAN, holdsAll, UUID } from './columns/scalars';
import { TEXT } from './columns/text';
import { date, daysBetween, refusesInfinity, time, timestamp } from './columns/times';
import { type Destination, doubleQuoted } from './destination';
import { type ColumnTypes, taking, withColumns } from './store';

// DuckDB folds the case of ASCII letters only, also inside quotes.
const nameKey = (name: string): string => name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/** The first and last day of a timestamp, which counts microseconds in 64 bits. */
const range = daysBetween('290309-12-22 BC', '294247-01-10');
const roundsFrom = 1970;

export const DUCKDB_COLUMNS: ColumnTypes = {
  '[^[]*\\[\\]': list(/^(.*)\[\]$/),
  'BOOLEAN|BOOL': BOOLEAN,
  TINYINT: integer(8),
  SMALLINT: integer(16),
  'INTEGER|INT': integer(32),
  BIGINT: integer(64),
  HUGEINT: integer(128),
  UTINYINT: integer(8, { signed: false }),
  USMALLINT: integer(16, { signed: false }),
  UINTEGER: integer(32, { signed: false }),
  UBIGINT: integer(64, { signed: false }),
  'DECIMAL|NUMERIC': decimal({ usual: [18, 3], allows: upTo(38) }),
  'FLOAT|REAL': FLOAT32,
  'DOUBLE|DOUBLE PRECISION': FLOAT64,
  // A length is accepted and ignored.
  'VARCHAR|TEXT|STRING|CHAR': TEXT,
  'BLOB|BYTEA|BINARY|VARBINARY': holdsAll(/^bytea$/),
  UUID,
  DATE: date(),
  TIME: time({ holds24: true }),
  'TIMETZ|TIME WITH TIME ZONE': holdsAll(/^timetz$/),
  'TIMESTAMP|DATETIME': (column) => (column.figures.length ? undefined : timestamp({ range })(column)),
  TIMESTAMP_S: timestamp({ range, digits: 0, roundsFrom }),
  TIMESTAMP_MS: timestamp({ range, digits: 3, roundsFrom }),
  TIMESTAMP_NS: timestamp({ range: daysBetween('1677-09-22', '2262-04-11') }),
  'TIMESTAMPTZ|TIMESTAMP WITH TIME ZONE': timestamp({ range, zoned: true }),
  INTERVAL: taking(/^interval$/, ({ destination }) => refusesInfinity(destination)),
  JSON: document(refusesLoneSurrogate),
};

export const duckdb: Destination = withColumns(DUCKDB_COLUMNS, {
  id: 'duckdb',
  name: 'DuckDB',
  evidence: { kind: 'engine', label: 'The destination’s types are checked against a real DuckDB' },
  dialect: { quote: doubleQuoted },
  nameKey,
  tableNameKey: nameKey,
});
