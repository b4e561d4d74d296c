import { parseArray, printArray } from '../../../model/text/array';
import { whenMatches } from '../../../rules/hazards/hazard';
import type { Entry } from '../../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../../rules/rule';
import { arraysOf, DATES, FLOATS, INTEGERS, JSONS, RANGES, TEXTS } from '../../../rules/type-pattern';
import { SINK } from '../evidence';
import { IN_3_6, JDBC } from '../settings';
import { RAW_TEXT } from '../types';
import { messageLimit } from './connector';
import { unconvertible } from './failures';

/** One element for each row of a nested array. Java's label for a row ends in a number that differs in each run. */
function eachRowAs(javaClass: string | null): (value: string) => string {
  return (value) => {
    const [rows = 0, ...inner] = parseArray(value).dimensions;
    return printArray(Array(rows).fill(javaClass && `${'['.repeat(inner.length)}L${javaClass};@…`));
  };
}

const NESTED = {
  hazard: 'array-flattened',
  id: 'nested-array',
  title: 'Nested arrays lose their contents',
  ends: true,
} as const;

const labelled = (types: string, javaClass: string): Entry => ({
  ...NESTED,
  types: arraysOf(types),
  becomes: eachRowAs(javaClass),
  message: 'In an array of several dimensions, each row arrives as a Java label such as [Ljava.lang.String;@7d585933.',
});

const ROWS_AS_NULL = {
  ...NESTED,
  becomes: eachRowAs(null),
  message: 'In an array of several dimensions, each row arrives as NULL.',
};
const NESTED_LOST = unconvertible({ ...NESTED, subject: 'nested arrays' });
const TIME_ARRAYS = arraysOf(`${DATES} time timetz`);

export const ARRAY_QUIRKS: readonly Entry[] = [
  // The Java labels that stand for the rows of a nested array are not values of these types.
  { hazard: 'array-flattened', to: JDBC, types: 'json[] jsonb[] uuid[] ltree[]', becomes: REFUSED, at: SINK },
  unconvertible({
    types: arraysOf('bit line lseg box path polygon circle'),
    if: ({ kind }) => kind !== RAW_TEXT,
    last: true,
    hazard: 'other-form',
    id: 'array-lost',
    subject: 'arrays of this type',
    message: 'The connector cannot convert an array of this type, so each arrives as NULL.',
    verdict: 'lossy',
    fix: { text: 'Replicate a copy of the column as text.' },
  }),
  { step: messageLimit },
  { if: ({ kind }) => kind === RAW_TEXT, quirks: [NESTED_LOST] },
  labelled(`${TEXTS} ${JSONS} char enum`, 'java.lang.String'),
  labelled('uuid', 'java.util.UUID'),
  labelled(`ltree inet cidr macaddr macaddr8 ${RANGES}`, 'java.lang.Object'),
  // The driver fails on NaN while it reads the array, before the rows are converted.
  unconvertible({
    hazard: 'array-flattened',
    types: 'numeric[]',
    narrow: true,
    id: 'nested-nan',
    subject: 'nested arrays with NaN',
    message: 'The connector cannot convert a nested array with NaN or an infinity, so it arrives as NULL.',
    values: whenMatches('{{NaN},{NaN}}', '[{][{].*(NaN|Inf)'),
  }),
  { ...ROWS_AS_NULL, types: arraysOf(`bool ${INTEGERS} oid ${FLOATS} numeric bytea citext hstore`) },
  { ...ROWS_AS_NULL, types: TIME_ARRAYS, ...IN_3_6 },
  { types: TIME_ARRAYS, quirks: [NESTED_LOST] },
  { hazard: 'array-flattened', becomes: UNKNOWN },
  { hazard: 'array-bounds' },
];
