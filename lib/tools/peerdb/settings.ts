import { InputError } from '../../errors';
import type { Setting } from '../tool';

const CLICKHOUSE = ['clickhouse'];

function flag(name: string, scope: Setting['scope'], to: readonly string[], description: string, on = false): Setting {
  return { name, scope, to, description, choices: ['false', 'true'], default: String(on) };
}

/** The text goes into DDL, so it must be one type and no more. */
function checkClickHouseType(text: string): void {
  if (text.length > 200) throw new InputError('destination_type can have at most 200 characters.');
  let rest = text.replace(/'[\w/+-]+'/g, 'zone');
  for (let shorter = ''; shorter !== rest; rest = rest.replace(/(?<=\w)\([\w, ]+\)/g, '')) shorter = rest;
  if (!/^(?:[A-Za-z]\w*)?$/.test(rest)) {
    throw new InputError(
      `destination_type must be a ClickHouse type, such as String or Nullable(Int256), not "${text}".`,
    );
  }
}

export const SETTINGS: readonly Setting[] = [
  flag(
    'PEERDB_NULLABLE',
    'type',
    ['clickhouse', 'postgres', 'bigquery', 'snowflake'],
    'Carries nullability over: Nullable(T) in ClickHouse, NOT NULL elsewhere.',
  ),
  flag(
    'PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING',
    'type',
    CLICKHOUSE,
    'A numeric without a precision becomes a String.',
  ),
  flag('PEERDB_CLICKHOUSE_ENABLE_JSON', 'type', CLICKHOUSE, 'json and jsonb become JSON, on ClickHouse 25.3 or later.'),
  {
    name: 'PEERDB_CLICKHOUSE_BINARY_FORMAT',
    scope: 'type',
    to: CLICKHOUSE,
    description: 'How a bytea is written into its String.',
    choices: ['raw', 'hex', 'base64'],
    default: 'raw',
  },
  {
    name: 'enable_time_time64_type',
    scope: 'type',
    to: CLICKHOUSE,
    description:
      'The ClickHouse server’s own setting, on in 26.5. With 0, times become DateTime64(6) and not Time64(6).',
    choices: ['0', '1'],
    default: '1',
  },
  {
    name: 'system',
    scope: 'type',
    to: ['postgres'],
    description: 'The mirror’s type system. PG keeps Postgres’s own types and sends values as text.',
    choices: ['Q', 'PG'],
    default: 'Q',
  },
  flag(
    'PEERDB_PG_AUTOMATED_SCHEMA_DUMP',
    'type',
    ['postgres'],
    'With system PG, the destination’s tables come from pg_dump.',
  ),
  {
    name: 'PEERDB_FORCE_INTERNAL_VERSION',
    scope: 'type',
    description: 'Behaves as an older mirror does. At 0, vectors are strings.',
    choices: ['0', '1', '2', '3', '4', '5', '6', '7'],
    default: '7',
  },
  flag(
    'PEERDB_AVRO_NULLABLE_LAX',
    'table',
    ['clickhouse', 'postgres', 'bigquery', 'snowflake', 'elasticsearch'],
    'The snapshot treats every source column as nullable.',
  ),
  {
    name: 'engine',
    scope: 'table',
    to: CLICKHOUSE,
    description: 'The table engine.',
    choices: ['ReplacingMergeTree', 'MergeTree', 'CoalescingMergeTree'],
    default: 'ReplacingMergeTree',
  },
  flag(
    'PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE',
    'table',
    CLICKHOUSE,
    'An update also writes a deletion row for the old values.',
  ),
  flag(
    'PEERDB_SOURCE_SCHEMA_AS_DESTINATION_COLUMN',
    'table',
    CLICKHOUSE,
    'Adds the source’s schema name, first in the sorting key.',
  ),
  flag(
    'PEERDB_ORIGIN_METADATA_AS_DESTINATION_COLUMN',
    'table',
    ['elasticsearch'],
    'Adds each change’s transaction, position and commit time.',
  ),
  flag(
    'PEERDB_CDC_STORE_ENABLED',
    'table',
    ['clickhouse', 'elasticsearch'],
    'Fills an unchanged large value from earlier in the same batch.',
    true,
  ),
  flag(
    'PEERDB_CLICKHOUSE_CDC_STORE_ENABLED',
    'table',
    CLICKHOUSE,
    'Lets PEERDB_CDC_STORE_ENABLED act on ClickHouse too.',
  ),
  {
    name: 'PEERDB_POSTGRES_CDC_HANDLE_INHERITANCE_FOR_NON_PARTITIONED_TABLES',
    scope: 'table',
    description: 'Changes to an inheritance child go to its parent’s table.',
    choices: ['false', 'true'],
    default: 'true',
  },
  flag(
    'PEERDB_BIGQUERY_ENABLE_SYNCED_AT_PARTITIONING_BY_DAYS',
    'table',
    ['bigquery'],
    'Partitions each table by the day of _PEERDB_SYNCED_AT.',
  ),
  flag('nullable_enabled', 'column', CLICKHOUSE, 'Makes this one column Nullable.'),
  {
    name: 'ordering',
    scope: 'column',
    to: CLICKHOUSE,
    description:
      'This column’s place in a custom sorting key, from 1. The columns that have one replace the primary key there.',
    check(text) {
      if (!/^\d{0,4}$/.test(text)) throw new InputError(`ordering must be a whole number, such as 1, not "${text}".`);
    },
    default: '',
  },
  {
    name: 'destination_type',
    scope: 'column',
    to: CLICKHOUSE,
    description: 'Replaces this column’s type. Values are converted only from numeric to String, Int256 or UInt256.',
    check: checkClickHouseType,
    default: '',
  },
];
