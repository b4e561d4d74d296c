import { type Data, jsonFile } from '../../formats/yaml';
import type { Configuration, ConfigurationRequest, ConfiguredTable, Setup } from '../configuration';

// The body of a CreateCDCFlowRequest, as protos/route.proto and protos/flow.proto define it. The columns that PeerDB
// adds are those that its web form asks for, which our answers assume.

/** How the lab has run such files. */
const RUN_IN_LAB: Readonly<Record<string, string>> = {
  clickhouse: 'through PeerDB’s connectors, but not through its API or workflows',
  postgres: 'through PeerDB’s API and workers',
};

const ENGINES: Readonly<Record<string, string>> = {
  ReplacingMergeTree: 'CH_ENGINE_REPLACING_MERGE_TREE',
  MergeTree: 'CH_ENGINE_MERGE_TREE',
  CoalescingMergeTree: 'CH_ENGINE_COALESCING_MERGE_TREE',
};

function tableMapping({ whole, definition, leftOut, overrides }: ConfiguredTable, engine: string | undefined): Data {
  const columns = [...overrides].map(([name, settings]) => ({
    sourceName: name,
    // PeerDB refuses a type that has a space in it.
    destinationType: settings.destination_type?.replaceAll(' ', ''),
    ordering: settings.ordering ? Number(settings.ordering) : undefined,
    nullableEnabled: settings.nullable_enabled === 'true' || undefined,
  }));
  return {
    sourceTableIdentifier: `${whole.schema}.${whole.name}`,
    destinationTableIdentifier: [definition.schema ?? [], definition.name].flat().join('.'),
    exclude: leftOut.length ? leftOut : undefined,
    columns: columns.length ? columns : undefined,
    engine: engine && ENGINES[engine],
  };
}

function configure({ to, settings, chosen, cdc, publication, tables }: ConfigurationRequest): Configuration {
  // A server can have other defaults than PeerDB's own, so the mirror states every setting that the review rests on.
  const env = Object.entries(settings).filter(
    ([name]) => name.startsWith('PEERDB_') && (name !== 'PEERDB_FORCE_INTERNAL_VERSION' || name in chosen),
  );
  const connectionConfigs = {
    flowJobName: publication,
    sourceName: 'YOUR_SOURCE_PEER',
    destinationName: 'YOUR_DESTINATION_PEER',
    publicationName: cdc ? publication : undefined,
    doInitialSnapshot: true,
    initialSnapshotOnly: !cdc,
    system: settings.system,
    softDeleteColName: to === 'snowflake' || to === 'bigquery' ? '_PEERDB_IS_DELETED' : undefined,
    syncedAtColName: to === 'postgres' ? undefined : '_PEERDB_SYNCED_AT',
    env: Object.fromEntries(env),
    tableMappings: tables.map((table) => tableMapping(table, settings.engine)),
  };
  const before = [
    'Create a peer for the source and one for the destination, and put their names in the file.',
    to === 'clickhouse' && `In ClickHouse, enable_time_time64_type must be ${settings.enable_time_time64_type}.`,
    to !== 'clickhouse' && to !== 'elasticsearch' && 'Create the tables’ schemas in the destination.',
  ];
  return {
    files: [{ name: 'mirror.json', text: jsonFile({ connectionConfigs }) }],
    start: `${before.filter(Boolean).join(' ')} Then POST the file to PeerDB’s /v1/flows/cdc/create.`,
    run: cdc ? RUN_IN_LAB[to] : undefined,
  };
}

export const setup: Setup = {
  configure,
  cannotConfigure: ({ overrides }) =>
    [...overrides.values()].some(({ destination_type = '' }) => /['_]/.test(destination_type))
      ? 'PeerDB takes only letters, digits, commas and brackets in destination_type'
      : undefined,
};
