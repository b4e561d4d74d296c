import { bcExamples } from '../rules/conditions';
import type { Entry } from '../rules/quirks';
import { goZeroTime } from './go';

/** Bulk copy in SQL Server's Go driver counts days from the year 1, and sends 0 for a negative count. */
export const DRIVER_CLAMPS_BC_DATES: Entry = {
  hazard: 'bc-date',
  id: 'bc-date-clamped',
  to: ['sqlserver'],
  values: ({ type }) => ({ witness: bcExamples(type) }),
  substitute: goZeroTime,
  at: {
    kind: 'source',
    label: 'SQL Server’s Go driver 1.8.0: types.go',
    url: 'https://github.com/microsoft/go-mssqldb/blob/v1.8.0/types.go',
  },
};
