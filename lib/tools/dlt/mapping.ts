import { sameValue } from '../../destinations/read-back/read';
import type { Context } from '../../rules/context';
import { REFUSED } from '../../rules/rule';
import { JSONS, matchesType } from '../../rules/type-pattern';
import { planFrom } from '../mapping';
import type { Plan } from '../tool';
import { DESTINATIONS } from './about';
import { FILES } from './evidence';
import { ARRAYS, ELEMENTS, NESTED, withoutOtherRows } from './nested';
import { CAST_TO_TEXT, SCALARS } from './scalars';
import { ARROW, isInferred } from './settings';
import { TYPES } from './types';

function more({ kind = '', settings, to, column, type }: Context): Partial<Plan> | undefined {
  // A JSON string is the one value of such a column that stays under the column's own name.
  if (kind === 'spread' && matchesType(JSONS, type)) return { type: null, typeWith: () => column };
  if (['refused', 'spread', 'child'].includes(kind)) return { type: null };
  if (kind !== 'json' || settings.backend !== 'pyarrow') return undefined;
  return {
    amongOtherRows: (predicted, arrived) =>
      arrived !== null && sameValue(to, column, withoutOtherRows(predicted), withoutOtherRows(arrived)),
  };
}

export const plan = planFrom({
  tool: 'dlt',
  at: FILES.types,
  destinations: DESTINATIONS,
  types: TYPES,
  domains: 'base',
  otherValues: 'sent',
  quirks: [
    { element: true, at: FILES.rows, quirks: ELEMENTS, last: true },
    {
      hazard: 'other-form',
      id: 'interval-stops',
      types: 'interval',
      becomes: REFUSED,
      title: 'Intervals stop the load',
      message: 'dlt has no type for an interval, so the first one that is not NULL stops the load.',
      fix: CAST_TO_TEXT,
      last: true,
    },
    { at: FILES.rows, quirks: [...NESTED, ...SCALARS] },
  ],
  arrayQuirks: ARRAYS,
  finalColumn: ({ to, column, notNull }) => (to === 'clickhouse' && !notNull ? `Nullable(${column})` : column),
  refusesNull: (context) => context.notNull && !['spread', 'child'].includes(context.kind ?? ''),
  remarks: [
    { if: isInferred, note: 'dlt infers the type from the values, and creates no column while they are all NULL.' },
    {
      to: ['snowflake', 'bigquery', 'clickhouse'],
      unconfirmed: 'We have read how dlt loads {destination}, and have not run it there.',
    },
    { settings: ARROW, to: ['postgres', 'parquet'], unconfirmed: 'We have run the pyarrow backend only into DuckDB.' },
  ],
  more,
});
