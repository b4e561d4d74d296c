import type { Table } from '../../model/catalog';
import { keyOf } from '../../model/types';

/** Schemas in which an extension keeps its own tables. Users do not write to those themselves. */
const INTERNAL_SCHEMA =
  /^(?:_timescaledb_\w+|timescaledb_(?:information|experimental)|citus(?:_internal)?|columnar(?:_internal)?|pglogical|repack|pgsodium|hint_plan)$/;

/** These schema names are ordinary words, so only the extension's own tables in them count. */
const INTERNAL_TABLES: ReadonlyMap<string, RegExp> = new Map([
  ['cron', /^job(?:_run_details)?$/],
  ['net', /^(?:http_request_queue|_http_response)$/],
  ['partman', /^(?:part_config(?:_sub)?|custom_time_partitions|template_.*)$/],
  ['topology', /^(?:topology|layer)$/],
  ['vault', /^secrets$/],
]);

export function isExtensionTable({ schema, name }: Table): boolean {
  return INTERNAL_SCHEMA.test(schema) || INTERNAL_TABLES.get(schema)?.test(name) === true;
}

/**
 * TimescaleDB stores a hypertable's rows in chunks, which come and go with time. Any two of the three signs will do: a
 * compressed chunk inherits nothing, and the schema and the name's prefix can be chosen.
 */
function isChunk({ schema, name, inherits }: Table): boolean {
  const signs = [inherits?.length === 1, schema === '_timescaledb_internal', /_hyper_\d+_\d+_chunk$/.test(name)];
  return signs.filter(Boolean).length >= 2;
}

/** Leaves the chunks out, and marks their parents as hypertables. */
export function foldChunks(tables: readonly Table[]): Table[] {
  const parents = new Set(tables.filter(isChunk).flatMap(({ inherits = [] }) => inherits.map(keyOf)));
  return tables
    .filter((table) => !isChunk(table))
    .map((table) => (parents.has(keyOf(table)) ? { ...table, hypertable: true } : table));
}
