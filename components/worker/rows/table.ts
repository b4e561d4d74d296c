import { type PackedCatalog, packCatalog, unpackCatalog } from '../../../lib/links/catalog';
import type { Catalog, Problem, SchemaReading, Table } from '../../../lib/model/catalog';
import { keyOf } from '../../../lib/model/types';
import { placeName } from '../../../lib/review/choices';
import { tablesFor } from '../../../lib/rows';
import { familyOf } from '../../../lib/rows/from-sql';
import { isSql } from '../../../lib/rows/sql-statements';
import type { Parcel } from '../../rows/parcel';
import { readSchemaFiles } from '../parser';
import type { Job } from '../protocol';
import { keepLast } from './memo';
import { LISTED } from './overview';
import { type PastedRows, textOf } from './source';

export interface TableRequest {
  readonly text: Parcel;
  /** DDL, or a packed catalog as JSON. */
  readonly schema: { readonly ddl: Parcel } | { readonly catalog: Parcel };
  /** The key of the user's choice. */
  readonly table?: string;
}

export interface TableChoice {
  readonly id: string;
  readonly name: string;
}

export interface TableResult {
  /** The pasted text is a dump, and its own tables count. */
  readonly inDump: boolean;
  /** In the dump, or else in the DDL. */
  readonly problems: readonly Problem[];
  /** The tables that the rows fit best, and the rest. */
  readonly fitting: readonly TableChoice[];
  readonly others: readonly TableChoice[];
  readonly chosen?: TableChoice;
  /** Absent until there are both a table and rows. */
  readonly pasted?: PastedRows;
}

const CREATES_TABLE = /\bcreate\s+(?:unlogged\s+)?table\s/i;

const dumps = keepLast<SchemaReading | undefined>();
const schemas = keepLast<SchemaReading>();

async function readGiven(schema: TableRequest['schema'], job: Job): Promise<SchemaReading> {
  if ('catalog' in schema)
    return { catalog: unpackCatalog(JSON.parse(await schema.catalog.blob.text())), problems: [] };
  const text = await schema.ddl.blob.text();
  if (!text.trim()) return { catalog: { from: 'postgres', tables: [], types: [] }, problems: [] };
  return readSchemaFiles('postgres', [{ name: 'CREATE TABLE', text }], job);
}

async function readDump(text: string, job: Job): Promise<SchemaReading | undefined> {
  if (!isSql(text) || !CREATES_TABLE.test(text)) return undefined;
  const reading = await readSchemaFiles('postgres', [{ name: 'The rows', text }], job);
  return reading.catalog.tables.length ? reading : undefined;
}

function choiceOf(table: Table): TableChoice {
  return { id: keyOf(table), name: placeName({ schema: table.schema, table: table.name }) };
}

/** A reader of rows needs the table and its partitions, and nothing above it. */
function packFamily(table: Table, { from, tables }: Catalog): PackedCatalog {
  const [, ...partitions] = familyOf(table, tables);
  return packCatalog({
    from,
    types: [],
    tables: [{ ...table, partitionOf: undefined, inherits: undefined }, ...partitions],
  });
}

export async function handle({ text: parcel, schema, table: wanted }: TableRequest, job: Job): Promise<TableResult> {
  const text = await textOf(parcel, job);
  const dump = await dumps(parcel, () => readDump(text, job));
  const { catalog, problems } = dump ?? (await schemas(schema, () => readGiven(schema, job)));
  const hasRows = /\S/.test(text);
  const fitting = new Set(hasRows && catalog.tables.length ? tablesFor(text, catalog.tables) : []);
  // SQL names its tables, so each of them is right. Columns that fit several alike leave it to the user.
  const told = fitting.size === 1 || isSql(text) ? [...fitting][0] : undefined;
  const table = catalog.tables.find((each) => keyOf(each) === wanted) ?? told;
  return {
    inDump: dump !== undefined,
    problems: problems.slice(0, LISTED),
    fitting: [...fitting].map(choiceOf),
    others: catalog.tables.filter((each) => !fitting.has(each)).map(choiceOf),
    chosen: table && choiceOf(table),
    pasted: table && hasRows ? { text: parcel, catalog: packFamily(table, catalog) } : undefined,
  };
}
