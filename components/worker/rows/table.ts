import { type PackedCatalog, packCatalog, unpackCatalog } from '../../../lib/links/catalog';
import type { Catalog, Problem, SchemaReading, Table } from '../../../lib/model/catalog';
import { keyOf } from '../../../lib/model/types';
import { rowsChoices } from '../../../lib/review';
import { type Choices, placeName } from '../../../lib/review/choices';
import { tablesFor } from '../../../lib/rows';
import { familyOf } from '../../../lib/rows/from-sql';
import { isSql } from '../../../lib/rows/sql-statements';
import { readSchemaFiles } from '../parser';
import type { Job } from '../protocol';
import type { SharedBlob } from '../shared-blob';
import type { PastedRows } from './grid-source';
import { keepLast } from './memo';
import { LISTED } from './overview';
import { textOf } from './source';

export interface TableRequest {
  readonly text: SharedBlob;
  /** DDL, or a packed catalog as JSON. */
  readonly schema: { readonly ddl: SharedBlob } | { readonly catalog: SharedBlob };
  /** The key of the user's choice. */
  readonly table?: string;
  /** Those that came with the catalog. */
  readonly choices?: Choices;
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
  const schema = await readSchemaFiles('postgres', [{ name: 'The rows', text }], job);
  return schema.catalog.tables.length ? schema : undefined;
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

/** Of the choices, those that change what arrives for this table's cells. */
function choicesFor(table: Table, catalog: Catalog, choices: Choices): Choices | undefined {
  const { snapshotOnly, overrides } = rowsChoices(catalog, table, choices);
  if (!snapshotOnly && !overrides.size) return undefined;
  const place = { schema: table.schema, table: table.name };
  return { snapshotOnly, overrides: [...overrides].map(([column, settings]) => ({ ...place, column, settings })) };
}

export async function handle(
  { text: shared, schema, table: wanted, choices = {} }: TableRequest,
  job: Job,
): Promise<TableResult> {
  const text = await textOf(shared, job);
  const dump = await dumps(shared, () => readDump(text, job));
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
    pasted:
      table && hasRows
        ? {
            text: shared,
            catalog: packFamily(table, catalog),
            choices: choicesFor(table, catalog, dump ? {} : choices),
          }
        : undefined,
  };
}
