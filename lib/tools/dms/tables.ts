import type { Column } from '../../model/catalog';
import { genericType } from '../../model/types';
import type { Cause } from '../../rules/cause';
import { matchesType } from '../../rules/type-pattern';
import { PLAIN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import { NEW_KEY_COST, tableFindings } from '../table-findings';
import type { StoredRows, TableFinding, TablePlan, TableRequest } from '../tool';
import { PAGES } from './evidence';
import { LOB_TYPES } from './mapping';

const ADD_KEY = { text: 'Give the table a primary key.', cost: NEW_KEY_COST };

const CHANGES_IGNORED: Cause = {
  id: 'dms.no-key',
  title: 'Without a key, updates and deletes are ignored',
  verdict: 'lossy',
  reach: 'ordinary',
  message:
    'DMS ignores updates and deletes of a table that has neither a primary key nor REPLICA IDENTITY FULL. If the table is in a publication, Postgres refuses them.',
  fix: ADD_KEY,
  evidence: PAGES.source,
};

const ARRAY_WITHOUT_KEY: Cause = {
  id: 'dms.array-without-key',
  title: 'A table with an array and no key is suspended',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'DMS suspends the first load of a table that has an array column and no primary key.',
  fix: ADD_KEY,
  evidence: PAGES.source,
};

const LOB_WITHOUT_KEY: Cause = {
  id: 'dms.lob-without-key',
  title: 'Without a key, changes lose text, JSON and binary values',
  verdict: 'lossy',
  reach: 'ordinary',
  message: 'In CDC, DMS reads such values from the source by the row’s primary key, and the table has none.',
  fix: ADD_KEY,
  evidence: PAGES.lobs,
};

const LOB_AS_KEY: Cause = {
  id: 'dms.lob-as-key',
  title: 'A key of text, JSON or bytes is not supported',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'DMS moves this type as a large object (LOB), and does not support one in a primary key.',
  fix: { text: 'Use a varchar with a length, or another type, for the key.' },
  evidence: PAGES.assessment,
  unconfirmed: 'That a text key counts as a LOB is inferred from the type table.',
};

const SCHEMA_REFUSED: Cause = {
  id: 'dms.schema-name',
  title: 'A schema whose name starts with _ is refused',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'DMS does not load into a Redshift schema whose name starts with an underscore.',
  fix: { text: 'Rename the schema with a transformation rule.' },
  evidence: PAGES.redshift,
};

/** Each change is a row of a later file. */
const ROWS_IN_FILES: StoredRows = { updates: { newest: [] }, deletes: { column: 'Op', when: ['D'] } };

const ALL_LOBS = Object.values(LOB_TYPES).join(' ');

const namesOf = (columns: readonly Column[], types: string): string[] =>
  columns.filter(({ type }) => matchesType(types, genericType(type))).map(({ name }) => name);

function ownFindings({ table, whole, to, cdc }: TableRequest): TableFinding[] {
  const findings: TableFinding[] = [];
  const lobs = namesOf(table.columns, ALL_LOBS);
  const lobKeys = lobs.filter((name) => whole.primaryKey.includes(name));
  if (lobKeys.length) findings.push({ cause: LOB_AS_KEY, columns: lobKeys });
  if (to === 'redshift' && table.schema.startsWith('_')) findings.push({ cause: SCHEMA_REFUSED });
  if (whole.primaryKey.length) return findings;

  const needs = ['primary-key'] as const;
  if (namesOf(table.columns, 'array').length) findings.push({ cause: ARRAY_WITHOUT_KEY, needs });
  if (cdc && whole.replicaIdentity.kind !== 'full') findings.push({ cause: CHANGES_IGNORED, phase: 'cdc', needs });
  if (cdc && lobs.length) findings.push({ cause: LOB_WITHOUT_KEY, columns: lobs, phase: 'cdc', needs });
  return findings;
}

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
    findings: tableFindings(request, { tool: 'dms', key: 'primary', generated }, ownFindings(request)),
    caveat: 'The docs do not give the length of every text column, nor the table’s keys and NOT NULL constraints.',
  };
}
