import { defaultOf, nullable, nullIntoClickHouse } from '../../../destinations/clickhouse';
import type { Fix } from '../../../rules/cause';
import type { Context } from '../../../rules/context';
import { HAZARDS } from '../../../rules/hazards';
import type { Entry, Quirk } from '../../../rules/quirks';
import { REFUSED } from '../../../rules/rule';
import { FILES } from '../evidence';
import { USE_TYPE_SYSTEM_PG } from '../settings';
import { addsNullable, CLICKHOUSE, CONVERTED_OVERRIDES, isList, POSTGRES, SNOWFLAKE } from '../types';
import { RAW_OR_HEX } from './shared';

const MAKE_NULLABLE: Fix = {
  text: 'Set PEERDB_NULLABLE=true before you create the mirror.',
  setting: { name: 'PEERDB_NULLABLE', value: 'true' },
  override: { name: 'nullable_enabled', value: 'true' },
  cost: 'A Nullable column takes a little more space and is a little slower to scan.',
};

function keepNull(context: Context): Fix {
  const { settings, kind } = context;
  if (isList(context)) return HAZARDS['null-array'].fix;
  if (settings.destination_type) {
    if (kind === 'numeric' && CONVERTED_OVERRIDES.includes(settings.destination_type))
      return { text: 'Keep a boolean column in the source that says whether this one is NULL.' };
    if (addsNullable(context)) return { text: 'Remove destination_type, so that CDC reads the value as Nullable.' };
    const value = nullable(settings.destination_type);
    return { text: `Set destination_type to ${value}.`, override: { name: 'destination_type', value } };
  }
  if (kind !== 'bytea' || settings.PEERDB_CLICKHOUSE_BINARY_FORMAT === 'base64') return MAKE_NULLABLE;
  return {
    text: 'Set both PEERDB_NULLABLE=true and PEERDB_CLICKHOUSE_BINARY_FORMAT=base64 before you create the mirror.',
  };
}

const LOST_IN_MERGE: Quirk = {
  hazard: 'null-value',
  phase: 'cdc',
  into: /Nullable\(/,
  id: 'null-lost-in-merge',
  title: 'NULL is lost in CDC, though the column is Nullable',
  message: 'CDC reads the staged value as a type that cannot be NULL, so NULL arrives as {arrives}.',
  fix: keepNull,
  last: true,
};

const INTO_CLICKHOUSE: readonly Entry[] = [
  {
    hazard: 'null-value',
    into: /^(?:Nullable\()?JSON/,
    id: 'null-json-stops',
    title: 'NULL in a JSON column stops the load',
    message: 'PeerDB casts each value to JSON, and ClickHouse refuses that for NULL even if the column is Nullable.',
    becomes: REFUSED,
    fix: {
      text: 'Turn PEERDB_CLICKHOUSE_ENABLE_JSON off, or make the source column NOT NULL.',
      setting: { name: 'PEERDB_CLICKHOUSE_ENABLE_JSON', value: 'false' },
    },
    last: true,
  },
  { ...LOST_IN_MERGE, types: 'bytea', settings: RAW_OR_HEX, becomes: '' },
  {
    ...LOST_IN_MERGE,
    // The merge uses the override as it was typed. Only dates and times have a conversion that keeps NULL.
    if: ({ settings }) => !/^$|Nullable\(|^(?:Date32|(?:Date)?Time64\(6\))$/.test(settings.destination_type ?? ''),
    substitute: ({ settings, type }) => defaultOf(settings.destination_type ?? '', type, false).value,
  },
  { step: (context) => nullIntoClickHouse(context.column, context.type, keepNull(context), context.phase !== 'cdc') },
];

const ARRAYS_IN_CDC: readonly Entry[] = [
  { hazard: 'null-array', to: POSTGRES, becomes: '[]', fix: USE_TYPE_SYSTEM_PG, at: FILES.postgresMerge },
  {
    hazard: 'null-array',
    to: SNOWFLAKE,
    id: 'null-array-as-json',
    title: 'A NULL array becomes JSON null',
    verdict: 'reshaped',
    message: 'In CDC a NULL array arrives as JSON null, which IS NULL does not find.',
    becomes: 'null',
    onLoad: true,
    fix: { text: 'Test it with IS_NULL_VALUE too.' },
    at: FILES.snowflakeMerge,
    unconfirmed: 'It is inferred from the merge statement.',
  },
];

export const NULLS: readonly Entry[] = [
  { to: CLICKHOUSE, at: FILES.clickhouseMerge, quirks: INTO_CLICKHOUSE, last: true },
  { phase: 'cdc', if: isList, quirks: ARRAYS_IN_CDC },
];
