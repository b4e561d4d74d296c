import { whenNested, whenShifted } from '../arrays';
import { VECTORS } from '../type-pattern';
import { type Affected, type Hazard, NEW_FORM } from './hazard';

const theNull = (): Affected => ({ witness: { text: null } });
const KEEP_A_FLAG = { text: 'If NULL and empty mean different things, keep that in a boolean column too.' };

/** Arrays, vectors and NULL. */
export const ARRAY_HAZARDS = {
  'array-flattened': {
    name: 'nested arrays',
    explanation:
      'Any Postgres array column can hold several dimensions, whatever was declared. Most other array types have one.',
    types: 'array',
    values: whenNested,
    title: 'Nested arrays are flattened',
    message: 'An array of several dimensions arrives as one flat list.',
    awkward: true,
    fix: { text: 'Store it as jsonb, which keeps the nesting.' },
  },
  'array-bounds': {
    name: 'arrays whose subscripts do not start at 1',
    explanation: 'A Postgres array can start at any subscript, as in [0:1]={a,b}. No other array type records that.',
    types: 'array',
    values: whenShifted,
    title: 'Array subscripts are lost',
    message: 'An array whose subscripts do not start at 1 loses them.',
    awkward: true,
    fix: { text: 'Start the subscripts at 1 in the source.' },
  },
  'empty-array': {
    name: 'empty arrays',
    explanation: 'An empty array is not NULL, but some tools and destinations treat the two alike.',
    types: 'array',
    values: () => ({
      witness: '{}',
      when: (value) => value === '{}',
      predicate: (column) => `cardinality(${column}) = 0`,
    }),
    title: 'Empty arrays are lost',
    reach: 'ordinary',
    fix: KEEP_A_FLAG,
  },
  'null-element': {
    name: 'NULL elements',
    explanation:
      'Any element of a Postgres array can be NULL. Many other array types, and typed lists in code, do not allow it.',
    types: '* array',
    values: theNull,
    nullIn: 'array',
    title: 'NULL elements are lost',
    awkward: true,
    fix: { text: 'Keep NULLs out of the arrays, or store them as jsonb, which keeps them.' },
  },
  'null-array': {
    name: 'NULL arrays',
    explanation: 'In BigQuery and ClickHouse an array column cannot be NULL, and some tools make the same assumption.',
    types: `array ${VECTORS}`,
    values: theNull,
    nullIn: 'column',
    title: 'A NULL array becomes an empty one',
    reach: 'ordinary',
    fix: KEEP_A_FLAG,
  },
  'null-value': {
    name: 'NULLs',
    explanation: 'A column that cannot hold NULL stores a default in its place, such as 0, which looks like real data.',
    types: '*',
    values: theNull,
    nullIn: 'column',
    title: 'NULL becomes a value',
    reach: 'ordinary',
    fix: { text: 'Make the destination column nullable, or keep a flag for NULL in the source.' },
  },
  'array-as-json': {
    ...NEW_FORM,
    name: 'arrays as JSON',
    explanation: 'Where the destination has no typed arrays, tools send an array as JSON.',
    types: 'array',
    title: 'An array becomes JSON',
    message: 'The array arrives as JSON, so its elements have no declared type.',
    fix: { text: 'Cast the elements when you flatten it.' },
  },
  'vector-as-array': {
    ...NEW_FORM,
    name: 'vectors as arrays',
    explanation: 'Few destinations have pgvector’s types, so tools send a list of floats.',
    types: VECTORS,
    title: 'A vector becomes an array',
    message: 'The vector arrives as an array of floats.',
    fix: { text: 'Use the destination’s array functions for distances.' },
  },
} satisfies Record<string, Hazard>;
