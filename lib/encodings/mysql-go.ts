import type { Entry } from '../rules/quirks';
import { REFUSED } from '../rules/rule';
import { DATES } from '../rules/type-pattern';
import { goZeroTime } from './go';

/** The finite dates and timestamps that do not reach MySQL through its Go driver. */
export const DRIVER_REFUSES_TIMES: Entry = {
  to: ['mysql'],
  types: DATES,
  at: {
    kind: 'source',
    label: 'MySQL’s Go driver 1.9.3: packets.go and utils.go',
    url: 'https://github.com/go-sql-driver/mysql/tree/v1.9.3',
  },
  quirks: [
    { hazard: 'bc-date', becomes: REFUSED },
    {
      id: 'zero-time-stops',
      title: 'The first moment of the year 1 stops the load',
      message: 'Go takes midnight on 0001-01-01 for no time at all. The driver sends 0000-00-00, which MySQL refuses.',
      values: (context) => ({
        witness: goZeroTime(context),
        when: (value) => /^0001-01-01(?: 00:00:00(?:\+00)?)?$/.test(value),
        predicate: (column) => `${column} = '0001-01-01 00:00:00+00'`,
      }),
      becomes: REFUSED,
      fix: { text: 'Store NULL for a date that is not known.' },
    },
  ],
};
