import { EMBEDDED_JSON } from '../../../destinations/elasticsearch';
import { shortestFloat, widenReal } from '../../../model/text/float';
import { momentOf } from '../../../rules/conditions';
import type { Context } from '../../../rules/context';
import type { Entry, Quirk } from '../../../rules/quirks';
import { rule, type Step, UNKNOWN } from '../../../rules/rule';
import { DATES, FLOATS, INTEGERS } from '../../../rules/type-pattern';
import { FILES } from '../evidence';
import { ELASTICSEARCH, SNOWFLAKE } from '../types';
import { overLong } from './shared';

/** A NULL element becomes Go's zero value. An array of JSON travels as one document, which keeps its nulls. */
export const NULL_ELEMENTS: Entry = {
  element: true,
  at: FILES.arrays,
  quirks: [
    { hazard: 'null-element', kinds: 'string enum interval', becomes: '', verbatim: true },
    { hazard: 'null-element', types: `${INTEGERS} ${FLOATS} numeric`, becomes: '0' },
    { hazard: 'null-element', types: 'bool', becomes: 'f' },
    { hazard: 'null-element', types: 'uuid', becomes: '00000000-0000-0000-0000-000000000000' },
    { hazard: 'null-element', types: DATES, substitute: ({ type }) => momentOf(type, '0001-01-01') },
  ],
};

export const IN_A_VARIANT: Quirk = {
  hazard: 'array-as-json',
  to: SNOWFLAKE,
  id: 'array-as-variant',
  message: 'The array arrives as JSON in a VARIANT, so its elements have no declared type.',
};

const AS_ONE_STRING: Quirk = {
  hazard: 'other-form',
  id: 'json-array-as-string',
  title: 'A JSON array becomes a string in CDC',
  message: 'In CDC the VARIANT holds the array as one string, whereas the snapshot parses it.',
  becomes: (value) => JSON.stringify(value),
  at: FILES.snowflakeMerge,
  unconfirmed: 'It is inferred from the merge statement.',
};

const EMBEDDED_ARRAY = {
  ...EMBEDDED_JSON,
  rules: EMBEDDED_JSON.rules.map((own) => ({ ...own, witnesses: ['{123,true}'] })),
};

export const ARRAYS: readonly Entry[] = [
  { kinds: 'json jsonb', quirks: [overLong('{}')] },
  { hazard: 'array-flattened' },
  { hazard: 'array-bounds' },
  { ...IN_A_VARIANT, at: FILES.types },
  { ...AS_ONE_STRING, kinds: 'json jsonb', to: SNOWFLAKE, phase: 'cdc', joined: true },
  // The field has the type of the elements, whose own step has run already.
  { to: ELASTICSEARCH, joined: true, step: ({ column }) => column === 'object' && EMBEDDED_ARRAY, last: true },
];

/** A longer sparsevec is not written out in a preview. */
const MAX_EXPANDED = 1_000_000;

const dimensions = (sparse: string): number => Number(sparse.slice(sparse.indexOf('/') + 1));

function hugeSparseVector({ type }: Context): Step {
  const length = type.kind === 'base' ? type.length : undefined;
  return rule({
    id: 'peerdb.sparse-vector-size',
    title: 'Huge sparse vectors are written out',
    verdict: 'unknown',
    reach: length ? 'ordinary' : 'edge',
    message:
      'A sparse vector is written out with all its zeros. We don’t know whether more than a million of them load.',
    witness: `{1:1.5}/${length ?? MAX_EXPANDED + 1}`,
    when: (value) => dimensions(value) > MAX_EXPANDED,
    predicate: (column) => `split_part(${column}::text, '/', 2)::int > ${MAX_EXPANDED}`,
    becomes: UNKNOWN,
    fix: { text: 'Replicate the column as text.' },
    evidence: FILES.parse,
  });
}

function vectorElements(value: string): string[] {
  if (value.startsWith('[')) return value.slice(1, -1).split(',');
  const elements: string[] = Array(dimensions(value)).fill('0');
  for (const [, index, number = '0'] of value.matchAll(/(\d+):([^,}]+)/g)) elements[Number(index) - 1] = number;
  return elements;
}

const asList =
  (spell: (text: string) => string) =>
  (value: string): string =>
    `[${vectorElements(value).map(spell).join(',')}]`;

export const VECTORS: Entry = {
  kinds: 'vector',
  quirks: [
    { types: `sparsevec() sparsevec(${MAX_EXPANDED + 1}..)`, step: hugeSparseVector },
    { hazard: 'vector-as-array', types: 'sparsevec', also: 'Its zeros are written out.' },
    { hazard: 'vector-as-array' },
    { to: ['bigquery'], phase: 'snapshot', print: asList(widenReal), last: true },
    { to: ELASTICSEARCH, print: asList((text) => shortestFloat(Number(text), 64)), last: true },
    { print: asList(String), last: true },
  ],
};
