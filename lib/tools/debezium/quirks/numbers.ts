import { fractionDigits, moneyAmount, roundToScale } from '../../../model/text/decimal';
import type { Entry } from '../../../rules/quirks';
import { DECIMALS, DECIMALS_AS_STRINGS, MONEY_DIGITS, setting, when } from '../settings';
import { scaleOf } from '../types';
import { unconvertible } from './failures';

export const NUMBER_QUIRKS: readonly Entry[] = [
  unconvertible({
    element: true,
    hazard: 'numeric-nan',
    id: 'nan-in-array',
    subject: 'arrays with NaN',
    throws: true,
    wholeArray: true,
    title: 'Arrays with NaN are lost',
  }),
  unconvertible({
    element: false,
    ...when(DECIMALS, 'precise'),
    hazard: 'numeric-nan',
    id: 'numeric-nan',
    subject: 'NaN and infinite numerics',
    throws: true,
    fix: DECIMALS_AS_STRINGS,
  }),
  { hazard: 'number-as-double', types: 'numeric', kinds: 'FLOAT64', fix: DECIMALS_AS_STRINGS },
  { hazard: 'money-as-number' },
  {
    types: 'money',
    kinds: 'Decimal',
    if: (context) => scaleOf(context) < 2,
    id: 'money-rounded',
    title: 'Money is rounded',
    reach: 'ordinary',
    message: `Amounts are rounded to the decimal places in ${MONEY_DIGITS}.`,
    values: (context) => ({
      witness: '$1,234.56',
      when: (value) => fractionDigits(moneyAmount(value)) > scaleOf(context),
      predicate: (column) => `${column}::numeric <> round(${column}::numeric, ${scaleOf(context)})`,
    }),
    becomes: (value, context) => roundToScale(moneyAmount(value), scaleOf(context)),
    fix: setting(MONEY_DIGITS, '2'),
  },
  { hazard: 'money-digits', kinds: 'FLOAT64', id: 'money-as-double', fix: setting(DECIMALS, 'precise') },
];
