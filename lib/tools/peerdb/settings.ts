import { InputError } from '../../errors';
import type { Fix } from '../../rules/cause';
import { settingsFor } from '../settings';
import type { Setting } from '../tool';

export const PRIMARY_UPDATE = 'PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE';
export const NUMERIC_AS_STRING = 'PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING';
export const INHERITANCE = 'PEERDB_POSTGRES_CDC_HANDLE_INHERITANCE_FOR_NON_PARTITIONED_TABLES';

/** The engines that replace a row with a later one that has the same sorting key. */
export const MERGING_ENGINES = { engine: ['ReplacingMergeTree', 'CoalescingMergeTree'] };

export function turnOn(name: string, why: string, cost: string): Fix {
  return { text: `Set ${name}=true, ${why}.`, setting: { name, value: 'true' }, cost };
}

export const USE_TYPE_SYSTEM_PG: Fix = {
  text: 'Create the mirror with the type system PG.',
  setting: { name: 'system', value: 'PG' },
};

function checkOrdering(text: string): void {
  if (!/^\d{0,4}$/.test(text)) throw new InputError(`ordering must be a whole number, such as 1, not "${text}".`);
}

/** Whether the text is one type and no more, so that it can go into DDL. */
function isOneType(text: string): boolean {
  let rest = text.replace(/'[\w/+-]+'/g, 'zone');
  for (let shorter = ''; shorter !== rest; rest = rest.replace(/(?<=\w)\([\w, ]+\)/g, '')) shorter = rest;
  return /^[A-Za-z]\w*$/.test(rest);
}

function checkType(text: string): void {
  if (text.length > 200) throw new InputError('destination_type can have at most 200 characters.');
  if (text && !isOneType(text))
    throw new InputError(
      `destination_type must be a ClickHouse type, such as String or Nullable(Int256), not "${text}".`,
    );
}

export const SETTINGS: readonly Setting[] = [
  ...settingsFor('type', ['clickhouse', 'postgres', 'bigquery', 'snowflake'], {
    PEERDB_NULLABLE: 'Carries nullability over: Nullable(T) in ClickHouse, NOT NULL elsewhere.',
  }),
  ...settingsFor('type', ['clickhouse'], {
    [NUMERIC_AS_STRING]: 'A numeric without a precision becomes a String.',
    PEERDB_CLICKHOUSE_ENABLE_JSON: 'json and jsonb become JSON, on ClickHouse 25.3 or later.',
    PEERDB_CLICKHOUSE_BINARY_FORMAT: {
      description: 'How a bytea is written into its String.',
      choices: ['raw', 'hex', 'base64'],
    },
    enable_time_time64_type: {
      description:
        'The ClickHouse server’s own setting, on in 26.5. With 0, times become DateTime64(6) and not Time64(6).',
      choices: ['0', '1'],
      default: '1',
    },
  }),
  ...settingsFor('type', ['postgres'], {
    system: {
      description: 'The mirror’s type system. PG keeps Postgres’s own types and sends values as text.',
      choices: ['Q', 'PG'],
    },
    PEERDB_PG_AUTOMATED_SCHEMA_DUMP: 'With system PG, the destination’s tables come from pg_dump.',
  }),
  ...settingsFor('type', undefined, {
    PEERDB_FORCE_INTERNAL_VERSION: {
      description: 'Behaves as an older mirror does. At 0, vectors are strings.',
      choices: ['0', '1', '2', '3', '4', '5', '6', '7'],
      default: '7',
    },
  }),
  ...settingsFor('table', undefined, {
    PEERDB_AVRO_NULLABLE_LAX: 'The snapshot treats every source column as nullable.',
    [INHERITANCE]: { description: 'Changes to an inheritance child go to its parent’s table.', default: 'true' },
  }),
  ...settingsFor('table', ['clickhouse', 'elasticsearch'], {
    PEERDB_CDC_STORE_ENABLED: {
      description: 'Fills an unchanged large value from earlier in the same batch.',
      default: 'true',
    },
  }),
  ...settingsFor('table', ['clickhouse'], {
    PEERDB_CLICKHOUSE_CDC_STORE_ENABLED: 'Lets PEERDB_CDC_STORE_ENABLED act on ClickHouse too.',
    engine: { description: 'The table engine.', choices: ['ReplacingMergeTree', 'MergeTree', 'CoalescingMergeTree'] },
    [PRIMARY_UPDATE]: 'An update also writes a deletion row for the old values.',
    PEERDB_SOURCE_SCHEMA_AS_DESTINATION_COLUMN: 'Adds the source’s schema name, first in the sorting key.',
  }),
  ...settingsFor('table', ['elasticsearch'], {
    PEERDB_ORIGIN_METADATA_AS_DESTINATION_COLUMN: 'Adds each change’s transaction, position and commit time.',
  }),
  ...settingsFor('table', ['bigquery'], {
    PEERDB_BIGQUERY_ENABLE_SYNCED_AT_PARTITIONING_BY_DAYS: 'Partitions each table by the day of _PEERDB_SYNCED_AT.',
  }),
  ...settingsFor('column', ['clickhouse'], {
    nullable_enabled: 'Makes this one column Nullable.',
    ordering: {
      description:
        'This column’s place in a custom sorting key, from 1. The columns that have one replace the primary key there.',
      check: checkOrdering,
    },
    destination_type: {
      description: 'Replaces this column’s type. Values are converted only from numeric to String, Int256 or UInt256.',
      check: checkType,
    },
  }),
];
