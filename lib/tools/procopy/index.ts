import { InputError } from '../../errors';
import { hasColumn } from '../../model/catalog';
import { PLAIN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import type { Plan, PlanRequest, RouteNote, Setting, TablePlan, TableRequest, Tool } from '../tool';
import { PROCOPY } from './about';
import { PAGE } from './evidence';
import { copyPlan, parquetPlan } from './from-postgres';
import { oraclePlan, targetChoices } from './oracle/plan';
import { TARGET_SETTING } from './oracle/types';

const CURRENCY_SIGN: Setting = {
  name: 'currency_sign',
  description: 'The currency sign of the destination’s locale; the locale may also move it and change the separators.',
  default: '$',
  check(sign) {
    if (!/^[\p{L}\p{Sc}.]{1,8}$/u.test(sign)) throw new InputError('currency_sign takes a sign such as € or CHF.');
  },
  from: 'postgres',
  to: ['postgres'],
  scope: 'type',
};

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

function notes({ to }: Pick<PlanRequest, 'to'>): RouteNote[] {
  return [
    to === 'parquet'
      ? {
          id: 'procopy.annotations',
          title: 'Annotations are unconfirmed',
          message: 'Its docs name physical types only; each annotation shown is the one that fits its description.',
          evidence: PAGE,
        }
      : {
          id: 'procopy.no-schema',
          title: 'You create the tables',
          message:
            'procopy copies rows and no schema, so each column has the type that you give it in the destination.',
          evidence: { kind: 'page', label: 'procopy’s reference in the ProGate 1.1 manual' },
        },
  ];
}

export const procopy: Tool = {
  ...PROCOPY,
  summary: 'Postgres Pro’s bulk copier, from Postgres or Oracle. Its source is closed, so answers follow its manual.',
  page: PAGE,
  ownTypes: ['bfile', 'dbms_lob.blob', 'dbms_lob.clob'],
  settings: [CURRENCY_SIGN, { ...TARGET_SETTING, choicesFor: targetChoices }],
  plan,
  table,
  notes,
};
