import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { ArrivedCell, ArrivedTable } from '../../../lib/destinations/read-back/arrived';
import { goUpperCase } from '../../../lib/encodings/go';
import { type Json, parseJson, printJson } from '../../../lib/model/text/json';
import { type MockRequest, type MockServer, serveMock } from '../../mock';

// Servers that accept whatever a destination plugin sends, and keep its DDL and its rows. They check and cast nothing.

interface SentTable {
  readonly columns: readonly (readonly [name: string, type: string])[];
  readonly rows: Json[];
}

/** Answers a request, and notes what it holds in `tables`. Undefined is "not found". `folder` is for staged files. */
export type Protocol = (request: MockRequest, tables: Map<string, SentTable>, folder: string) => object | undefined;

const lines = (text: string): string[] => text.split('\n').filter(Boolean);

function member(json: Json | undefined, name: string): Json | undefined {
  return json?.kind === 'object' ? json.members.find(([key]) => key === name)?.[1] : undefined;
}

const elasticsearch: Protocol = ({ path, body }, tables) => {
  const [, first = '', second = ''] = path.split('/');
  if (first === '_index_template') {
    const { properties } = JSON.parse(body).template.mappings as { properties: Record<string, { type: string }> };
    tables.set(second, { columns: Object.entries(properties).map(([name, { type }]) => [name, type]), rows: [] });
  }
  if (second === '_bulk') {
    // A table without a key has an index for each day. Each document follows the line that names its action.
    const documents = lines(body).filter((_, at) => at % 2 === 1);
    tables.get(first.replace(/-\d{4}-\d\d-\d\d$/, ''))?.rows.push(...documents.map((line) => parseJson(line)));
  }
  return {};
};

interface BigQueryTable {
  readonly tableReference: { readonly tableId: string };
  readonly schema: { readonly fields: readonly { name: string; type: string; mode?: string }[] };
}

const bigquery: Protocol = ({ path, body }, tables) => {
  const [name, action] = path.split('/tables')[1]?.split('/').slice(1) ?? [];
  if (name === undefined) {
    const { tableReference, schema } = JSON.parse(body) as BigQueryTable;
    const columns = schema.fields.map(
      ({ name, type, mode }) => [name, mode === 'REPEATED' ? `ARRAY<${type}>` : type] as const,
    );
    tables.set(tableReference.tableId, { columns, rows: [] });
    return {};
  }
  const rows = action === 'insertAll' ? member(parseJson(body), 'rows') : undefined;
  if (rows?.kind === 'array') tables.get(name)?.rows.push(...rows.items.flatMap((row) => member(row, 'json') ?? []));
  return tables.has(name) ? {} : undefined;
};

interface SnowflakeQuery {
  readonly sqlText: string;
  readonly bindings?: Readonly<Record<string, { readonly value: string }>>;
}

const SESSION = {
  token: 'mock',
  masterToken: 'mock',
  parameters: [{ name: 'CLIENT_TELEMETRY_ENABLED', value: false }],
};

/** Its stage is a local folder, which the driver supports. Every query finds nothing. */
const snowflake: Protocol = ({ path, body }, tables, folder) => {
  if (!path.endsWith('/query-request')) return { success: true, data: SESSION };
  const { sqlText, bindings } = JSON.parse(body) as SnowflakeQuery;
  const file = /^put 'file:\/\/(.*)'/.exec(sqlText)?.[1];
  if (file) {
    const stageInfo = { locationType: 'LOCAL_FS', location: folder };
    const upload = { command: 'UPLOAD', src_locations: [file], sourceCompression: 'auto_detect', autoCompress: true };
    return { success: true, data: { ...upload, stageInfo } };
  }
  if (sqlText.startsWith('create table')) {
    const definitions = sqlText.matchAll(/[(,]"((?:[^"]|"")*)" (\w+)/g);
    const columns = [...definitions].map(([, name = '', type = '']) => [name.replaceAll('""', '"'), type] as const);
    tables.set(bindings?.[1]?.value ?? '', { columns, rows: [] });
  }
  const [, table = '', staged] =
    /^(?:MERGE INTO|copy into) (.*?) (?:AS dest|from) .*(?:@cq_plugin_stage\/|files=\(')(.*?\.gz)/s.exec(sqlText) ?? [];
  if (staged) {
    const rows = lines(gunzipSync(readFileSync(join(folder, staged))).toString());
    tables.get(table)?.rows.push(...rows.map((line) => parseJson(line)));
  }
  return { success: true, data: { queryResultFormat: 'json', rowtype: [], rowset: [] } };
};

export const PROTOCOLS: Readonly<Record<string, Protocol>> = { snowflake, bigquery, elasticsearch };

/** A string loses its quotes, unless the column takes the JSON value itself. A field that is left out is NULL. */
function cellOf(row: Json, name: string, type: string): ArrivedCell {
  // Snowflake's DDL has the names in capitals.
  const [, value] =
    (row.kind === 'object' && row.members.find(([key]) => [key, goUpperCase(key)].includes(name))) || [];
  if (!value || value.kind === 'null') return { type, text: null };
  return { type, text: value.kind === 'string' && type !== 'variant' ? value.value : printJson(value) };
}

export interface Mock extends MockServer {
  sent(): ArrivedTable[];
}

export async function startMock(protocol: Protocol, folder: string): Promise<Mock> {
  const tables = new Map<string, SentTable>();
  return {
    ...(await serveMock((request) => protocol(request, tables, folder))),
    sent: () =>
      [...tables].map(([name, { columns, rows }]) => ({
        name,
        rows: rows.map((row) => new Map(columns.map(([column, type]) => [column, cellOf(row, column, type)]))),
      })),
  };
}
