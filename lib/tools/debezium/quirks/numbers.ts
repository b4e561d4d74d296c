import { amountOf } from '../../../encodings/debezium';
import { fractionDigits, roundToScale } from '../../../model/text/decimal';
import type { Context } from '../../../rules/context';
import { changedByDoubleSql, lostAsDouble } from '../../../rules/go-json';
import type { Entry } from '../../../rules/quirks';
import { rule, type Step } from '../../../rules/rule';
import { CONNECTOR } from '../evidence';
import { DECIMALS, DECIMALS_AS_STRINGS, MONEY_DIGITS, setting, when } from '../settings';
import { scaleOf } from '../types';
import { unconvertible } from './failures';

function moneyRounded(context: Context): Step | false {
  const scale = scaleOf(context);
  return (
    scale < 2 &&
    rule({
      id: 'debezium.money-rounded',
      title: 'Money is rounded',
      verdict: 'lossy',
      reach: 'ordinary',
      message: `Amounts are rounded to the decimal places in ${MONEY_DIGITS}.`,
      witness: '$1,234.56',
      when: (value) => fractionDigits(amountOf(value)) > scale,
      predicate: (column) => `${column}::numeric <> round(${column}::numeric, ${scale})`,
      becomes: (value) => roundToScale(amountOf(value), scale),
      fix: setting(MONEY_DIGITS, '2'),
      evidence: CONNECTOR,
    })
  );
}

const MONEY_AS_DOUBLE = rule({
  id: 'debezium.money-as-double',
  title: 'Huge amounts of money are rounded to a float',
  verdict: 'lossy',
  reach: 'edge',
  message: 'The amount passes through a 64-bit float, which keeps 15 to 17 significant digits.',
  witness: '$92,233,720,368,547,758.07',
  when: (value) => lostAsDouble(amountOf(value)),
  predicate: (column) => changedByDoubleSql(`${column}::numeric`),
  fix: setting(DECIMALS, 'precise'),
  evidence: CONNECTOR,
});

export const NUMBER_QUIRKS: readonly Entry[] = [
  {
    element: true,
    quirks: [
      unconvertible({
        hazard: 'numeric-nan',
        id: 'nan-in-array',
        subject: 'arrays with NaN',
        throws: true,
        wholeArray: true,
        title: 'Arrays with NaN are lost',
      }),
    ],
  },
  {
    element: false,
    ...when(DECIMALS, 'precise'),
    quirks: [
      unconvertible({
        hazard: 'numeric-nan',
        id: 'numeric-nan',
        subject: 'NaN and infinite numerics',
        throws: true,
        fix: DECIMALS_AS_STRINGS,
      }),
    ],
  },
  { hazard: 'number-as-double', types: 'numeric', kinds: 'FLOAT64', fix: DECIMALS_AS_STRINGS },
  { hazard: 'money-as-number' },
  { types: 'money', kinds: 'Decimal', step: moneyRounded },
  { types: 'money', kinds: 'FLOAT64', step: MONEY_AS_DOUBLE },
];
