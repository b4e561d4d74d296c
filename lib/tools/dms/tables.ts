import { genericType } from '../../model/types';
import { matchesType } from '../../rules/type-pattern';
import { PLAIN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import { checkTable, type TableCheck } from '../table-checks';
import { NEW_KEY_COST, tableFindings } from '../table-findings';
import type { StoredRows, TablePlan, TableRequest } from '../tool';
import { PAGES } from './evidence';
import { LOB_TYPES } from './mapping';

const ALL_LOBS = Object.values(LOB_TYPES).join(' ');

const columnsOf = ({ table }: TableRequest, types: string): string[] =>
  table.columns.filter(({ type }) => matchesType(types, genericType(type))).map(({ name }) => name);

const lacksKey = ({ whole }: TableRequest): boolean => !whole.primaryKey.length;

const ADD_KEY = { fix: { text: 'Give the table a primary key.', cost: NEW_KEY_COST }, needs: ['primary-key'] } as const;

const CHECKS: readonly TableCheck[] = [
  {
    id: 'lob-as-key',
    title: 'A key of text, JSON or bytes is not supported',
    message: 'DMS moves this type as a large object (LOB), and does not support one in a primary key.',
    finds: (request) => columnsOf(request, ALL_LOBS).filter((name) => request.whole.primaryKey.includes(name)),
    fix: { text: 'Use a varchar with a length, or another type, for the key.' },
    unconfirmed: 'That a text key counts as a LOB is inferred from the type table.',
    at: PAGES.assessment,
  },
  {
    id: 'schema-name',
    to: ['redshift'],
    title: 'A schema whose name starts with _ is refused',
    message: 'DMS does not load into a Redshift schema whose name starts with an underscore.',
    finds: ({ table }) => table.schema.startsWith('_'),
    fix: { text: 'Rename the schema with a transformation rule.' },
    at: PAGES.redshift,
  },
  {
    ...ADD_KEY,
    id: 'array-without-key',
    title: 'A table with an array and no key is suspended',
    message: 'DMS suspends the first load of a table that has an array column and no primary key.',
    finds: (request) => lacksKey(request) && columnsOf(request, 'array').length > 0,
    at: PAGES.source,
  },
  {
    ...ADD_KEY,
    id: 'no-key',
    phase: 'cdc',
    title: 'Without a key, updates and deletes are ignored',
    verdict: 'lossy',
    message:
      'DMS ignores updates and deletes of a table that has neither a primary key nor REPLICA IDENTITY FULL. If the table is in a publication, Postgres refuses them.',
    finds: (request) => lacksKey(request) && request.whole.replicaIdentity.kind !== 'full',
    at: PAGES.source,
  },
  {
    ...ADD_KEY,
    id: 'lob-without-key',
    phase: 'cdc',
    title: 'Without a key, changes lose text, JSON and binary values',
    verdict: 'lossy',
    message: 'In CDC, DMS reads such values from the source by the row’s primary key, and the table has none.',
    finds: (request) => lacksKey(request) && columnsOf(request, ALL_LOBS),
    at: PAGES.lobs,
  },
];

/** Each change is a row of a later file. */
const ROWS_IN_FILES: StoredRows = { updates: { newest: [] }, deletes: { column: 'Op', when: ['D'] } };

export function tablePlan(request: TableRequest): TablePlan {
  const { table, whole, to, settings } = request;
  const folds = to === 'redshift' && settings.CaseSensitiveNames !== 'true';
  const named = (name: string): string => (folds ? name.toLowerCase() : name);
  const generated = {
    evidence: PAGES.source,
    verdict: 'unknown',
    title: 'We don’t know whether changes carry generated columns',
    message:
      'Postgres leaves generated columns out of its change stream, and the docs do not say what DMS writes there.',
  } as const;
  return {
    definition: {
      schema: named(table.schema),
      name: named(table.name),
      columns: defineColumns(request, ({ name }, type) => ({ name: named(name), type })),
    },
    identity: whole.primaryKey,
    rows: to === 'parquet' ? ROWS_IN_FILES : PLAIN_ROWS,
    findings: tableFindings(request, { tool: 'dms', key: 'primary', generated }, checkTable('dms', CHECKS, request)),
    caveat: 'The docs do not give the length of every text column, nor the table’s keys and NOT NULL constraints.',
  };
}
