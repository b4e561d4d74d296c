import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import Papa from 'papaparse';
import { sameType } from '../lib/answers/disagreement';
import type { ArrivedTable } from '../lib/destinations/read-back/arrived';
import { readBackDialect } from '../lib/destinations/read-back/dialects';
import { readKafkaJson } from '../lib/destinations/read-back/kafka-json';
import { readParquet } from '../lib/destinations/read-back/parquet-file';
import type { DeployedTable, Deployment } from '../lib/plan/deployment';
import { hasViews } from '../lib/plan/views-sql';
import { sqlTable } from '../lib/sources/postgres/quote';
import { filesIn } from '../scripts/files';
import { queryTarget } from './destinations';
import type { Run } from './driver';
import { psql } from './postgres';

// Compares a destination with what a plan predicts: its tables, their columns' types, and their current rows.

/** By table, then column. */
type Types = Map<string, Map<string, string>>;

const rowsOf = (csv: string): string[][] => Papa.parse<string[]>(csv.trim()).data.slice(1);

async function typesInDatabase(run: Run): Promise<Types> {
  const types: Types = new Map();
  const listing = await queryTarget(run, readBackDialect(run.to).columns(run.schema));
  for (const [schema, table = '', column = '', type = ''] of rowsOf(listing)) {
    if (schema === run.schema) types.set(table, (types.get(table) ?? new Map()).set(column, type));
  }
  return types;
}

/** A Parquet file's path has the schema and then the table. */
async function arrivedFiles({ to, schema, targetPath }: Run): Promise<ArrivedTable[]> {
  if (to === 'kafka') return readKafkaJson(await readFile(targetPath, 'utf8'), targetPath);
  const folder = join(targetPath, schema);
  const tables: ArrivedTable[] = [];
  for (const path of filesIn(folder).filter((name) => name.endsWith('.parquet') && !name.startsWith('_dlt'))) {
    const rows = await readParquet(await readFile(join(folder, path)), path);
    tables.push({ name: path.split('/')[0]?.replace(/\.parquet$/, '') ?? '', rows });
  }
  return tables;
}

async function typesInFiles(run: Run): Promise<Types> {
  const tables = await arrivedFiles(run);
  return new Map(
    tables.map(({ name, rows: [row = []] }) => [name, new Map([...row].map(([column, { type }]) => [column, type]))]),
  );
}

function typeDifferences({ definition }: DeployedTable, to: string, arrived?: ReadonlyMap<string, string>): string[] {
  if (!arrived) return [`${definition.name} did not arrive`];
  const predicted = new Map(definition.columns.map(({ name, type }) => [name, type]));
  // The reader of Kafka's messages adds __op.
  const names = new Set([...predicted.keys(), ...arrived.keys()].filter((name) => name !== '__op'));
  return [...names].flatMap((name) => {
    const [expected = null, found = null] = [predicted.get(name), arrived.get(name)];
    return sameType(to, expected, found) ? [] : `${definition.name}.${name}: predicted ${expected}, arrived ${found}`;
  });
}

/** Counts each table's rows in the source, and in the destination through its view if it has one. */
async function countDifferences(run: Run, tables: readonly DeployedTable[], views: string): Promise<string[]> {
  const { quote } = readBackDialect(run.to);
  const counts = (names: readonly string[]): string =>
    `SELECT ${names.map((name, at) => `(SELECT count(*) FROM ${name}) AS n${at}`).join(', ')}`;
  const current = tables.map(({ definition: { name } }) => {
    const view = quote(`${name}_current`);
    return `${quote(run.schema)}.${views.includes(view) ? view : quote(name)}`;
  });
  const [source = []] = rowsOf(await psql(run.source, counts(tables.map(({ whole }) => sqlTable(whole)))));
  const [arrived = []] = rowsOf(await queryTarget(run, counts(current)));
  return current.flatMap((name, at) =>
    source[at] === arrived[at] ? [] : `${name} has ${arrived[at]} rows, not ${source[at]}`,
  );
}

export async function differencesIn(run: Run, { replicated, request }: Deployment, views: string): Promise<string[]> {
  const { to } = run;
  const types = await (hasViews(to) ? typesInDatabase(run) : typesInFiles(run));
  const counted = replicated.filter(({ definition, rows }) => types.has(definition.name) && rows.deletes !== 'ignored');
  return [
    ...replicated.flatMap((table) => typeDifferences(table, to, types.get(table.definition.name))),
    ...request.others
      .filter(({ name }) => types.has(name))
      .map(({ name }) => `${name} arrived, but is not in the plan`),
    ...(hasViews(to) && counted.length ? await countDifferences(run, counted, views) : []),
  ];
}
