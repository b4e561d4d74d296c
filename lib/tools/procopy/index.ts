import { hasColumn } from '../../model/catalog';
import { PLAIN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import type { Plan, PlanRequest, RouteNote, TablePlan, TableRequest, Tool } from '../tool';
import { PROCOPY } from './about';
import { PAGE } from './evidence';
import { copyPlan, parquetPlan } from './from-postgres';
import { oraclePlan } from './oracle/plan';
import { TARGET_SETTING } from './oracle/types';

function plan(request: PlanRequest): Plan {
  const { type, to, settings } = request;
  if (type.kind === 'foreign') return oraclePlan(type, settings[TARGET_SETTING.name]);
  return to === 'parquet' ? parquetPlan(request) : copyPlan(request);
}

function table(request: TableRequest): TablePlan {
  const { table: source, from, to } = request;
  // Oracle keeps an unquoted name in upper case, and Postgres in lower.
  const named = (name: string): string =>
    from === 'oracle' && name === name.toUpperCase() ? name.toLowerCase() : name;
  const identity = source.primaryKey;
  if (to === 'parquet') {
    const caveat = 'These are the file’s physical types; its docs do not say which columns are required.';
    const columns = defineColumns(request, ({ name }, type) => ({ name: named(name), type }));
    return { identity, rows: PLAIN_ROWS, findings: [], definition: { name: source.name, columns }, caveat };
  }
  const kept = (name: string): boolean => hasColumn(source, name);
  return {
    identity,
    rows: PLAIN_ROWS,
    findings: [],
    definition: {
      schema: named(source.schema),
      name: named(source.name),
      columns: defineColumns(request, ({ name, notNull }, type) => ({ name: named(name), type, notNull })),
      primaryKey: source.primaryKey.every(kept) ? source.primaryKey.map(named) : [],
    },
    caveat: `procopy creates no tables, so this one is a suggestion${from === 'oracle' ? ', with upper-case names in lower case' : ''}.`,
  };
}

const ANNOTATIONS: RouteNote = {
  id: 'procopy.annotations',
  title: 'Annotations are unconfirmed',
  message: 'Its docs name physical types only; each annotation shown is the one that fits its description.',
  evidence: PAGE,
};

const NO_SCHEMA: RouteNote = {
  id: 'procopy.no-schema',
  title: 'You create the tables',
  message: 'procopy copies rows and no schema, so each column has the type that you give it in the destination.',
  evidence: { kind: 'page', label: 'procopy’s reference in the ProGate 1.1 manual' },
};

export const procopy: Tool = {
  ...PROCOPY,
  summary: 'Postgres Pro’s bulk copier, from Postgres or Oracle. Its code is closed, so answers follow its manual.',
  page: PAGE,
  ownTypes: ['bfile', 'dbms_lob.blob', 'dbms_lob.clob'],
  plan,
  table,
  notes: ({ to }) => [to === 'parquet' ? ANNOTATIONS : NO_SCHEMA],
};
