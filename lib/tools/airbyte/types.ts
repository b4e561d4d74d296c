import { modifiersOf } from '../../model/types';
import { FLOATS, INTEGERS } from '../../rules/type-pattern';
import type { TypeRow } from '../mapping';
import { joinAsJson } from './arrays';

/** From Airbyte's own types to each destination's. */
export const COLUMNS: readonly TypeRow[] = [
  { kinds: 'boolean', column: ['BOOLEAN', 'BOOL', 'Bool', 'boolean', 'boolean'] },
  { kinds: 'integer', column: ['NUMBER', 'INT64', 'Int64', 'bigint', 'bigint'] },
  { kinds: 'number', to: ['snowflake'], settings: { decimal_data_type: 'NUMBER(38,9)' }, column: 'NUMBER(38,9)' },
  { kinds: 'number', column: ['FLOAT', 'NUMERIC', 'Decimal(38, 9)', 'decimal', 'decimal(38,9)'] },
  { kinds: 'string', column: ['VARCHAR', 'STRING', 'String', 'varchar', 'varchar(65535)'] },
  { kinds: 'date', column: ['DATE', 'DATE', 'Date32', 'date', 'date'] },
  { kinds: 'time_without_timezone', column: ['TIME', 'TIME', 'String', 'time', 'time'] },
  { kinds: 'time_with_timezone', column: ['VARCHAR', 'STRING', 'String', 'time with time zone', 'timetz'] },
  {
    kinds: 'timestamp_without_timezone',
    column: ['TIMESTAMP_NTZ', 'DATETIME', 'DateTime64(3)', 'timestamp', 'timestamp'],
  },
  {
    kinds: 'timestamp_with_timezone',
    column: ['TIMESTAMP_TZ', 'TIMESTAMP', 'DateTime64(3)', 'timestamp with time zone', 'timestamptz'],
  },
  { kinds: 'array', column: ['ARRAY', 'JSON', 'String', 'jsonb', 'super'], elements: joinAsJson },
];

/** From Postgres's types to Airbyte's. No type is refused. */
export const KINDS: readonly TypeRow[] = [
  { types: 'bool', kind: 'boolean' },
  { types: 'bit varbit', element: true, kind: 'boolean' },
  { types: `${INTEGERS} oid`, kind: 'integer' },
  { types: 'numeric', if: ({ type }) => modifiersOf(type).scale === 0, kind: 'integer' },
  { types: `numeric money ${FLOATS}`, kind: 'number' },
  { types: 'date', kind: 'date' },
  { types: 'time', kind: 'time_without_timezone' },
  { types: 'timetz', kind: 'time_with_timezone' },
  { types: 'timestamp', kind: 'timestamp_without_timezone' },
  { types: 'timestamptz', kind: 'timestamp_with_timezone' },
  { types: 'array', element: false, kind: 'array' },
  { types: '* array', kind: 'string' },
];
