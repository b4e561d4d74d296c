import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ArrivedRow, ArrivedTable } from '../../../lib/destinations/read-back/arrived';
import { kindOf } from '../../../lib/destinations/read-back/kinds';
import { type Json, parseJson, printJson } from '../../../lib/model/text/json';
import { tableIdIn } from '../../../lib/probe/names';
import type { Run } from '../../driver';
import { type AvroFile, readAvroFiles } from './avro';

// Reads what PeerDB has sent to Snowflake or BigQuery: its DDL, and the Avro files of the snapshot and of the changes.

interface CreatedTable {
  readonly name: string;
  readonly columns: readonly { readonly name: string; readonly type: string }[];
}

interface StagedRow {
  readonly table: string;
  /** The text that was sent for a column; undefined where the row lacks it. */
  readonly textOf: (column: CreatedTable['columns'][number]) => string | null | undefined;
}

function snowflakeTable(statement: string): CreatedTable[] {
  const [, name, list] = /^CREATE TABLE IF NOT EXISTS "[^"]+"\."([^"]+)"\((.*)\)$/s.exec(statement) ?? [];
  if (!name || !list) return [];
  // PeerDB quotes the source's columns, and not those that it adds.
  const definitions = [...list.matchAll(/"([^"]+)" (\w+(?:\([\d,]+\))?)/g)];
  return [{ name, columns: definitions.map(([, column = '', type = '']) => ({ name: column, type })) }];
}

interface BigQueryField {
  readonly name: string;
  readonly type: string;
  readonly mode?: string;
  readonly precision?: string;
  readonly scale?: string;
}

function bigqueryType({ type, mode, precision, scale = '0' }: BigQueryField): string {
  const element = precision ? `${type}(${precision},${scale})` : type;
  return mode === 'REPEATED' ? `ARRAY<${element}>` : element;
}

function bigqueryTable(resource: string): CreatedTable[] {
  const table = JSON.parse(resource) as { tableReference: { tableId: string }; schema: { fields: BigQueryField[] } };
  const columns = table.schema.fields.map((field) => ({ name: field.name, type: bigqueryType(field) }));
  return [{ name: table.tableReference.tableId, columns }];
}

/** PeerDB puts a name without capital letters into upper case for Snowflake, and stages it as it was. */
function lookUp<Value>(row: ReadonlyMap<string, Value>, column: string): Value | undefined {
  return row.get(row.has(column) ? column : column.toLowerCase());
}

const BASE64 = /^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;

/** JSON has no bytes, so they travel in Base64. */
function changedText(value: Json | undefined, isBinary: boolean): string | null | undefined {
  if (value?.kind !== 'string') return value?.kind === 'null' ? null : value && printJson(value);
  if (!isBinary || !BASE64.test(value.value)) return value.value;
  return `0x${Buffer.from(value.value, 'base64').toString('hex').toUpperCase()}`;
}

/** The snapshot has a file for each table. Changes all go to one raw table, with each row as a JSON object. */
function rowsIn(to: string, { name, rows }: AvroFile): StagedRow[] {
  return rows.map((row): StagedRow => {
    const table = row.get('_peerdb_destination_table_name');
    if (!table) return { table: name, textOf: (column) => lookUp(row, column.name) };
    const data = parseJson(row.get('_peerdb_data') ?? '');
    const changed = new Map(data.kind === 'object' ? data.members : []);
    return {
      table,
      textOf: (column) => changedText(lookUp(changed, column.name), kindOf(to, column.type).scalar === 'bytes'),
    };
  });
}

function arrivedRow({ columns }: CreatedTable, { textOf }: StagedRow): ArrivedRow {
  return new Map(
    columns.flatMap((column) => {
      const text = textOf(column);
      return text === undefined ? [] : [[column.name, { type: column.type, text }]];
    }),
  );
}

export async function readStaged({ to, targetPath }: Run): Promise<ArrivedTable[]> {
  const paths = (await readdir(targetPath)).sort().map((name) => join(targetPath, name));
  const ending = (suffix: string): string[] => paths.filter((path) => path.endsWith(suffix));
  const [ddlFiles, tablesIn] = to === 'snowflake' ? [ending('.sql'), snowflakeTable] : [ending('.json'), bigqueryTable];
  const tables = (await Promise.all(ddlFiles.map((path) => readFile(path, 'utf8')))).flatMap(tablesIn);
  const staged = (await readAvroFiles(ending('.avro'))).flatMap((file) => rowsIn(to, file));
  return tables.map((table) => ({
    name: table.name,
    rows: staged.filter((row) => tableIdIn(row.table) === tableIdIn(table.name)).map((row) => arrivedRow(table, row)),
  }));
}
