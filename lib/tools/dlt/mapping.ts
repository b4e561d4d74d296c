import { sameValue } from '../../destinations/read-back/read';
import type { Context } from '../../rules/context';
import type { Entry } from '../../rules/quirks';
import { JSONS, matchesType, RANGES } from '../../rules/type-pattern';
import { planFrom } from '../mapping';
import type { Plan } from '../tool';
import { DESTINATIONS } from './about';
import { ARRAYS, ELEMENTS } from './arrays';
import { FILES } from './evidence';
import { DOCUMENTS, RANGE_QUIRKS, withoutOtherRows } from './nested';
import { PYTHON_TIMES, SCALARS } from './scalars';
import { ARROW, isInferred } from './settings';
import { TYPES } from './types';

const VALUES: readonly Entry[] = [
  ...PYTHON_TIMES,
  { types: RANGES, quirks: RANGE_QUIRKS, last: true },
  { types: `${JSONS} hstore`, at: FILES.json, quirks: DOCUMENTS },
  { element: true, quirks: ELEMENTS, last: true },
  ...SCALARS,
];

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
  quirks: [{ at: FILES.rows, quirks: VALUES }],
  arrayQuirks: ARRAYS,
  finalColumn: ({ to, column, notNull }) => (to === 'clickhouse' && !notNull ? `Nullable(${column})` : column),
  refusesNull: (context) => context.notNull && !['spread', 'child'].includes(context.kind ?? ''),
  remarks: [
    { if: isInferred, note: 'dlt infers the type from the values, and creates no column while they are all NULL.' },
    {
      to: ['snowflake', 'bigquery'],
      unconfirmed: 'We have read how dlt loads {destination}, and have not run it there.',
    },
    {
      settings: ARROW,
      to: ['postgres', 'parquet', 'clickhouse'],
      unconfirmed: 'We have run the pyarrow backend only into DuckDB.',
    },
  ],
  more,
});
