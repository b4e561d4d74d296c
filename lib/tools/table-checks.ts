import { isAvroName } from '../encodings/avro';
import type { Cause, Evidence } from '../rules/cause';
import { appliesToRoute, type RouteCondition } from '../rules/context';
import { movableBytes } from '../sources/postgres/storage';
import type { TableFinding, TableRequest } from './tool';

/** A finding about a table, and how to tell that a table has it. Unless it says otherwise, the table is refused. */
export interface TableHazard<Request = TableRequest>
  extends Pick<Cause, 'title' | 'fix'>,
    Partial<Pick<Cause, 'verdict' | 'reach' | 'general' | 'unconfirmed'>>,
    Pick<TableFinding, 'phase' | 'needs' | 'example'> {
  /** The finding's id after the tool's. */
  readonly id: string;
  readonly message: string | ((request: Request) => string);
  /** Whether the table has the problem, or which of its columns do. With the phase `cdc`, it is asked only under CDC. */
  readonly finds: (request: Request) => boolean | readonly string[];
  /** The columns that it finds have the problem only in rows with a large value, so their own verdicts stay. */
  readonly aboutLargeValues?: boolean;
  /** Statements for the source that cure it, where `needs` cannot say them. */
  readonly sql?: (request: Request) => string;
}

/** A row of a tool's list: a hazard, the routes that have it, and how we know. */
export interface TableCheck<Request = TableRequest> extends TableHazard<Request>, RouteCondition {
  readonly at: Evidence;
}

export function checkTable<Request extends TableRequest>(
  tool: string,
  checks: readonly TableCheck<Request>[],
  request: Request,
): TableFinding[] {
  const asked = checks.filter((check) => appliesToRoute(check, request) && (request.cdc || check.phase !== 'cdc'));
  return asked.flatMap((check): TableFinding[] => {
    const found = check.finds(request);
    if (!found || (found !== true && !found.length)) return [];
    const { title, verdict = 'fails', reach = 'ordinary', general, fix, unconfirmed, phase, needs, example } = check;
    const message = typeof check.message === 'string' ? check.message : check.message(request);
    const id = `${tool}.${check.id}`;
    const cause = { id, title, verdict, reach, message, general, fix, evidence: check.at, unconfirmed };
    const columns = found === true ? undefined : found;
    const likelyColumns = check.aboutLargeValues ? columns : undefined;
    return [{ cause, columns, likelyColumns, sql: check.sql?.(request), phase, needs, example }];
  });
}

/** The example of a finding that stops a table's load. */
export const NO_ROWS = { before: 'any row', described: true, after: { refused: true } } as const;

export const RENAME_COST = 'Whatever uses the old name must change too.';

/** For a tool that writes its snapshot as Avro, under the source's names. */
export const AVRO_COLUMN_NAMES: TableHazard = {
  id: 'avro-name',
  title: 'A name that Avro refuses stops the snapshot',
  message:
    'The snapshot writes Avro, in which a name has only ASCII letters, digits and _, and does not start with a digit.',
  finds: ({ table }) => table.columns.map(({ name }) => name).filter((name) => !isAvroName(name)),
  fix: { text: 'Rename it in the source, with only ASCII letters, digits and _.', cost: RENAME_COST },
  phase: 'snapshot',
  example: NO_ROWS,
};

export const AVRO_TABLE_NAME: TableHazard = {
  ...AVRO_COLUMN_NAMES,
  id: 'avro-table-name',
  title: 'A table name that Avro refuses stops the snapshot',
  finds: ({ table }) => !`${table.schema}.${table.name}`.split('.').every(isAvroName),
  fix: { text: 'Give the table a destination name with only ASCII letters, digits and _.' },
};

/** A request with the replicated columns by which the tool matches rows. */
export type KeyedRequest = TableRequest & { readonly key: readonly string[] };

/** For a tool that uses a key of one column as the id of an Elasticsearch document, and hashes a longer key. */
export const LONG_DOCUMENT_ID: TableHazard<KeyedRequest> = {
  id: 'long-document-id',
  title: 'A key over 512 bytes is rejected',
  reach: 'edge',
  message: 'A key of one column becomes the document’s _id, and Elasticsearch rejects one of more than 512 bytes.',
  finds: ({ table, key }) =>
    key.length === 1 && table.columns.some(({ name, type }) => name === key[0] && movableBytes(type, 4) > 512) && key,
  fix: { text: 'Give the table a shorter key, or one of several columns, which is hashed.' },
};
