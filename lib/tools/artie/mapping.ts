import { NULL_INTO_BIGQUERY_ARRAY } from '../../destinations/bigquery';
import type { Sent } from '../../destinations/destination';
import type { PgType } from '../../model/types';
import type { Context } from '../../rules/context';
import type { Step } from '../../rules/rule';
import { type Mapping, planFrom } from '../mapping';
import { typesOnTheWay } from './docs-plan';
import { FILES } from './evidence';
import { KINDS, TYPES } from './types';
import { ARRAYS } from './values/arrays';
import { DOCUMENTS } from './values/json';
import { NUMBERS, USE_BIGNUMERIC } from './values/numbers';
import { PLACEHOLDER } from './values/placeholder';
import { SHAPES } from './values/shapes';
import { TEXTS } from './values/text';
import { TIMES } from './values/times';

/** Artie replaces a value that is too long, except for a TEXT in MySQL, whose length it does not know. */
function sent({ to, column }: Context): Sent {
  if (to === 'mysql' && column === 'TEXT') return { handled: ['zone'] };
  return { handled: ['zone', 'length'], widen: to === 'bigquery' && column === 'NUMERIC' ? USE_BIGNUMERIC : undefined };
}

const CODE: Mapping = {
  ...TYPES,
  tool: 'artie',
  at: FILES.basic,
  domains: 'base',
  otherValues: 'sent',
  quirks: [PLACEHOLDER, ...NUMBERS, ...TIMES, ...DOCUMENTS, SHAPES, ...TEXTS],
  arrayQuirks: [PLACEHOLDER, ...ARRAYS],
  // A repeated field in protobuf has no NULL, so the array is already empty when it is sent.
  nullQuirks: [{ types: 'array', to: ['bigquery'], step: NULL_INTO_BIGQUERY_ARRAY, last: true }],
  sent,
  more: (context) => ({ via: typesOnTheWay(context, 'implemented') }),
  remarks: [
    { types: 'int2 int4', note: 'Artie keeps no width: every integer gets 64 bits or more.' },
    {
      if: ({ declared }) => declared.kind === 'domain' && declared.base.kind === 'domain',
      unconfirmed: 'Postgres reports a domain over a domain as a user-defined type, which Artie may send as text.',
    },
    {
      types: 'array',
      to: ['databricks'],
      unconfirmed: 'How Databricks turns the JSON that it is sent into strings is inferred.',
    },
  ],
};

export const codePlan = planFrom(CODE);

/** What becomes of a value of the type in a column that exists already, whichever type it was made for. */
export function stepInto({ to, column, settings }: Context, type: PgType): Step {
  const plan = planFrom({ ...CODE, types: [...KINDS, { column }] });
  return plan({ type, to, settings, from: 'postgres', basis: 'implemented', notNull: false, key: false }).step;
}
