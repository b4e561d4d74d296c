import { FLOATS, GEOMETRIC, JSONS } from '../../rules/type-pattern';
import type { TypeRow } from '../mapping';
import { decimalColumn } from './decimals';

/** The types that Sling calls strings. Any type that it does not know is text. */
const STRINGS = `${GEOMETRIC} char name bpchar inet cidr macaddr interval varbit xml tsquery tsvector txid_snapshot
  oid xid regproc regtype oidvector int2vector`;

/** Sling expects a number or a boolean of these, and turns to a string when it meets the first value. */
export const MISREAD = 'money pg_lsn bit(2..)';

const STRING = ['VARCHAR', 'varchar(65500)', 'STRING', 'VARCHAR', 'STRING', 'String'];
const TEXT = ['VARCHAR', 'text', 'STRING', 'VARCHAR', 'STRING', 'String'];

export const stringColumnAt = (destination: number): string => STRING[destination] ?? '';

/** Columns in the order DuckDB, Postgres, Parquet, Snowflake, BigQuery, ClickHouse. */
export const TYPES: readonly TypeRow[] = [
  { types: 'int2', kind: 'smallint', column: ['SMALLINT', 'smallint', 'INT16', 'SMALLINT', 'INT64', 'Int32'] },
  { types: 'int4', kind: 'integer', column: ['INTEGER', 'integer', 'INT32', 'INTEGER', 'INT64', 'Int64'] },
  { types: 'int8', kind: 'bigint', column: ['BIGINT', 'bigint', 'INT64', 'BIGINT', 'INT64', 'Int64'] },
  { types: FLOATS, kind: 'float', column: ['DOUBLE', 'double precision', 'DOUBLE', 'FLOAT', 'FLOAT64', 'Float64'] },
  {
    types: 'numeric',
    kind: 'decimal',
    column: [
      decimalColumn('DECIMAL'),
      'numeric',
      decimalColumn('DECIMAL'),
      decimalColumn('DECIMAL'),
      'NUMERIC',
      decimalColumn('Decimal'),
    ],
  },
  { types: 'bool bit(1)', kind: 'bool', column: ['BOOLEAN', 'boolean', 'BOOLEAN', 'BOOLEAN', 'BOOL', 'String'] },
  { types: 'bytea', kind: 'binary', column: ['BLOB', 'bytea', 'STRING', 'BINARY', 'BYTES', 'String'] },
  { types: 'uuid', kind: 'uuid', column: ['UUID', 'uuid', 'UUID', 'VARCHAR(36)', 'STRING', 'UUID'] },
  { types: JSONS, kind: 'json', column: ['JSON', 'jsonb', 'JSON', 'VARIANT', 'JSON', 'String'] },
  { types: 'date', kind: 'date', column: ['DATE', 'date', 'DATE', 'DATE', 'DATE', 'Date'] },
  {
    types: 'timestamp',
    kind: 'timestamp',
    column: ['TIMESTAMP', 'timestamp', 'TIMESTAMP(MICROS)', 'TIMESTAMP_NTZ', 'TIMESTAMP', 'DateTime64(6)'],
  },
  {
    types: 'timestamptz',
    kind: 'timestampz',
    column: [
      'TIMESTAMP WITH TIME ZONE',
      'timestamp with time zone',
      'TIMESTAMP(MICROS, UTC)',
      'TIMESTAMP_TZ',
      'TIMESTAMP',
      'DateTime64(6)',
    ],
  },
  { types: 'time', kind: 'time' },
  { types: 'timetz', kind: 'timez' },
  { kinds: 'timez', to: ['duckdb'], column: 'VARCHAR' },
  { kinds: 'time timez', column: ['TIME', 'varchar(65500)', 'TIME(MICROS)', 'VARCHAR', 'STRING', 'String'] },
  { types: `varchar(1..4000) ${STRINGS} ${MISREAD} bit`, kind: 'string' },
  { types: 'bpchar(65500..)', column: TEXT },
  {
    kinds: 'string',
    types: 'varchar(1..) bpchar(1..)',
    column: [undefined, 'varchar({length})', undefined, 'VARCHAR({length})', undefined, undefined],
  },
  { kinds: 'string', column: STRING },
  { types: '* array', kind: 'text', column: TEXT },
];
