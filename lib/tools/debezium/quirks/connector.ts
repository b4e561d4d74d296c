// What the connector does to text, bits and numbers on either route. They stay in Postgres's spelling here.

import { recordLimit } from '../../../destinations/kafka';
import { fractionDigits, moneyAmount } from '../../../model/text/decimal';
import { baseName } from '../../../model/types';
import type { Context } from '../../../rules/context';
import { whenMatches } from '../../../rules/hazards/hazard';
import type { Entry } from '../../../rules/quirks';
import type { Step } from '../../../rules/rule';
import { JSONS, TEXTS } from '../../../rules/type-pattern';
import { BINARY, DECIMALS, DECIMALS_AS_STRINGS, MONEY_DIGITS, setting, UNKNOWN_TYPES, when } from '../settings';
import { RAW_TEXT, scaleOf } from '../types';
import { atScale } from '../values';
import { unconvertible } from './failures';

/** The limit is on the message, which has bytes in base64 unless they are in hex. */
export function messageLimit({ type, settings }: Context): Step {
  return recordLimit(type, baseName(type) === 'bytea' && settings[BINARY] !== 'hex');
}

export const CONNECTOR_QUIRKS: readonly Entry[] = [
  { types: `${TEXTS} ${JSONS} citext xml hstore tsvector bytea`, element: false, step: messageLimit },
  {
    types: 'name',
    phase: 'cdc',
    ...when(UNKNOWN_TYPES, 'false'),
    id: 'name-lost',
    title: 'Changes lose the value of a name column',
    message: 'The snapshot has the value of a column of type name, but in later changes it is {arrives}.',
    substitute: ({ notNull }) => (notNull ? '' : null),
    fix: setting(UNKNOWN_TYPES, 'true'),
  },
  unconvertible({
    hazard: 'null-element',
    if: ({ type, kind, settings }) =>
      type.kind === 'enum' || kind === RAW_TEXT || (baseName(type) === 'ltree' && settings.release === '3.6'),
    subject: 'arrays with a NULL element',
    wholeArray: true,
  }),
  {
    types: 'int2vector oidvector',
    id: 'vector-emptied',
    title: 'An int2vector or oidvector arrives empty',
    becomes: '[]',
    last: true,
    message: 'The connector takes the value for an array, and sends an empty one.',
  },
  {
    types: 'varbit',
    kinds: 'BOOLEAN',
    id: 'empty-bit',
    title: 'An empty varbit(1) cannot be converted',
    message: 'A varbit(1) is sent as a boolean, so an empty one arrives as NULL.',
    values: whenMatches('', '^$'),
    becomes: null,
    fix: { text: 'Declare the column as bit(1) or boolean.' },
  },
  { hazard: 'bits-leading-zeros', id: 'varbit-length', kinds: 'Bits', becomes: (value) => value.replace(/^0+/, '') },
  unconvertible({
    hazard: 'numeric-nan',
    id: 'nan-in-array',
    element: true,
    subject: 'arrays with NaN',
    wholeArray: true,
  }),
  unconvertible({
    hazard: 'numeric-nan',
    ...when(DECIMALS, 'precise'),
    subject: 'NaN and infinite numerics',
    fix: DECIMALS_AS_STRINGS,
  }),
  { hazard: 'number-as-double', types: 'numeric', kinds: 'FLOAT64', fix: DECIMALS_AS_STRINGS },
  { hazard: 'money-as-number' },
  {
    types: 'money',
    settings: { [DECIMALS]: 'precise', [MONEY_DIGITS]: ['0', '1'] },
    id: 'money-rounded',
    title: 'Money is rounded',
    reach: 'ordinary',
    message: `Amounts are rounded to the decimal places in ${MONEY_DIGITS}.`,
    values: (context) => ({
      witness: '$1,234.56',
      when: (value) => fractionDigits(moneyAmount(value)) > scaleOf(context),
      predicate: (column) => `${column}::numeric <> round(${column}::numeric, ${scaleOf(context)})`,
    }),
    becomes: atScale,
    fix: setting(MONEY_DIGITS, '2'),
  },
  { hazard: 'money-digits', kinds: 'FLOAT64', id: 'money-as-double', fix: setting(DECIMALS, 'precise') },
];
