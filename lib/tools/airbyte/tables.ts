import { sortingKeySql } from '../../destinations/clickhouse';
import { backticked, type ColumnDefinition } from '../../destinations/destination';
import { PLAIN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import { NEW_KEY_COST, type TableRules, tableFindings } from '../table-findings';
import type { StoredRows, TablePlan, TableRequest } from '../tool';
import { DESTINATIONS } from './about';
import { FILES } from './evidence';
import { columnNamer, destinationName } from './names';

/** Airbyte's own columns, with a type for each destination. */
const OWN_COLUMNS = {
  _airbyte_raw_id: ['VARCHAR', 'STRING', 'String', 'varchar', 'varchar(36)'],
  _airbyte_extracted_at: ['TIMESTAMP_TZ', 'TIMESTAMP', 'DateTime64(3)', 'timestamp with time zone', 'timestamptz'],
  _airbyte_meta: ['VARIANT', 'JSON', 'String', 'jsonb', 'super'],
  _airbyte_generation_id: ['NUMBER', 'INTEGER', 'UInt32', 'bigint', 'bigint'],
};

const CDC_TEXT = ['VARCHAR', 'STRING', 'Nullable(String)', 'varchar', 'varchar(65535)'];
const CDC_COLUMNS = {
  _ab_cdc_lsn: ['FLOAT', 'NUMERIC', 'Nullable(Decimal(38, 9))', 'decimal', 'decimal(38,9)'],
  _ab_cdc_updated_at: CDC_TEXT,
  _ab_cdc_deleted_at: CDC_TEXT,
};

const RULES: TableRules = {
  tool: 'airbyte',
  key: 'primary',
  noKey: {
    title: 'Without a primary key, the table is only ever copied whole',
    verdict: 'reshaped',
    message:
      'Airbyte offers a table without a primary key as a full refresh only, so each sync reads all of it. If it is in a publication without a replica identity, Postgres refuses its updates and deletes.',
    fix: { text: 'Give the table a primary key, or keep it out of the publication.', cost: NEW_KEY_COST },
    evidence: FILES.streams,
  },
  generated: { evidence: FILES.cdc },
  unchangedToast: {
    becomes: '__debezium_unavailable_value',
    erasedAs: ['__debezium_unavailable_value', '"__debezium_unavailable_value"'],
    message:
      'Postgres does not send a value of over about 2 kB that an update leaves unchanged. Airbyte overwrites it with a marker: __debezium_unavailable_value in JSON, java.lang.Object@… in text, and NULL in bytea. _airbyte_meta does not record it.',
    unconfirmed: 'It was reported for older versions, and the code that we read does not handle it either.',
    evidence: FILES.cdc,
  },
};

function ownColumns(to: string, followsChanges: boolean): ColumnDefinition[] {
  const at = DESTINATIONS.indexOf(to);
  const mayBeNull = (name: string): boolean =>
    name in CDC_COLUMNS || (name === '_airbyte_generation_id' && (to === 'snowflake' || to === 'bigquery'));
  return Object.entries({ ...OWN_COLUMNS, ...(followsChanges && CDC_COLUMNS) }).map(([name, types]) => ({
    name: destinationName(name, to),
    type: types[at] ?? null,
    notNull: to !== 'clickhouse' && !mayBeNull(name),
  }));
}

/** `key` is empty unless rows are deduplicated. */
function clausesOf(to: string, key: readonly string[]): string[] | undefined {
  if (to === 'bigquery')
    return [
      'PARTITION BY DATE(_airbyte_extracted_at)',
      `CLUSTER BY ${[...key.slice(0, 3).map(backticked), '_airbyte_extracted_at'].join(', ')}`,
    ];
  if (to !== 'clickhouse') return undefined;
  return key.length
    ? ['ENGINE = ReplacingMergeTree(_airbyte_extracted_at)', `ORDER BY ${sortingKeySql(key)}`]
    : ['ENGINE = MergeTree()', 'ORDER BY _airbyte_raw_id'];
}

function storedRows({ to, settings }: TableRequest, followsChanges: boolean): StoredRows {
  if (!followsChanges) return PLAIN_ROWS;
  const own = (name: string): string => destinationName(name, to);
  const flagged = { column: own('_ab_cdc_deleted_at'), when: 'not-null' } as const;
  if (settings.sync_mode === 'append')
    return { updates: { newest: [own('_ab_cdc_lsn'), own('_airbyte_extracted_at')] }, deletes: flagged };
  if (to === 'clickhouse') return { updates: { newest: ['_airbyte_extracted_at'], final: true }, deletes: flagged };
  return settings.cdc_deletion_mode === 'soft' && to !== 'redshift' ? { ...PLAIN_ROWS, deletes: flagged } : PLAIN_ROWS;
}

export function tablePlan(request: TableRequest): TablePlan {
  const { table, whole, to, settings, cdc } = request;
  const { primaryKey } = whole;
  const followsChanges = cdc && primaryKey.length > 0;
  const named = columnNamer(to);
  const columns = defineColumns(
    request,
    ({ name }, type) => ({ name: named(name), type }),
    ownColumns(to, followsChanges),
  );
  const arrivesAs = (name: string): string[] => {
    const column = columns[table.columns.findIndex((own) => own.name === name)];
    return column ? [column.name] : [];
  };
  const key = settings.sync_mode === 'append_dedup' ? primaryKey.flatMap(arrivesAs) : [];
  const rules: TableRules = followsChanges ? RULES : { tool: 'airbyte', key: 'primary', noKey: cdc && RULES.noKey };
  return {
    definition: {
      schema: destinationName(table.schema, to),
      name: destinationName(table.name, to),
      columns,
      clauses: clausesOf(to, key),
    },
    identity: primaryKey,
    rows: storedRows(request, followsChanges),
    findings: tableFindings(request, rules),
    caveat:
      'Airbyte puts its own columns first. The schema is the source’s only if the connection mirrors the source’s namespace.',
  };
}
