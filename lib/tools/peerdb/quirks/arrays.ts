import { EMBEDDED_JSON_ARRAY } from '../../../destinations/elasticsearch';
import { hasUndecodedElements } from '../../../encodings/pgx';
import { shortestFloat, widenReal } from '../../../model/text/float';
import { sparseDimensions, vectorElements } from '../../../model/text/vector';
import { ofBaseType } from '../../../rules/hazards/hazard';
import type { Entry, Quirk } from '../../../rules/quirks';
import { REFUSED, type Step, UNCHANGED, UNKNOWN } from '../../../rules/rule';
import { FLOATS } from '../../../rules/type-pattern';
import { FILES } from '../evidence';
import { BIGQUERY, ELASTICSEARCH, SNOWFLAKE } from '../types';
import { isRequired, maySendNull, overLong } from './shared';

export const IN_A_VARIANT: Quirk = {
  hazard: 'array-as-json',
  to: SNOWFLAKE,
  id: 'array-as-variant',
  also: 'Its column is a {column}.',
};

/** There is no finding, since BigQuery stores the NULL as an empty array again. */
const EMPTY_SENT_AS_NULL: Step = {
  ...UNCHANGED,
  run(value, trace) {
    trace.ended ||= value === '{}';
    return value === '{}' ? null : value;
  },
};

const EMPTY_LOST: Quirk = {
  hazard: 'empty-array',
  becomes: null,
  message: 'An empty array of this type arrives as {arrives}, as a NULL array does.',
};

/** PeerDB parses these arrays itself, and gets a nil slice for an empty array, which JSON and a nullable Avro field write as null. */
const EMPTY_UNDECODED: readonly Entry[] = [
  { to: BIGQUERY, step: EMPTY_SENT_AS_NULL },
  // The merge makes JSON null of it, which a NOT NULL column takes too.
  { ...EMPTY_LOST, to: SNOWFLAKE, phase: 'cdc', if: isRequired, becomes: 'null', verbatim: true },
  { ...EMPTY_LOST, to: SNOWFLAKE, if: maySendNull },
  { ...EMPTY_LOST, to: ELASTICSEARCH },
];

const withoutNulls = (numbers: string): string => `[${numbers.match(/-?\d[^,\]]*/g) ?? []}]`;

export const ARRAYS: readonly Entry[] = [
  { if: hasUndecodedElements, quirks: EMPTY_UNDECODED },
  { kinds: 'json jsonb', quirks: [overLong('{}')] },
  { hazard: 'array-flattened' },
  { hazard: 'array-bounds' },
  { ...IN_A_VARIANT, at: FILES.types },
  {
    hazard: 'other-form',
    kinds: 'json jsonb',
    to: SNOWFLAKE,
    phase: 'cdc',
    joined: true,
    onLoad: true,
    id: 'json-array-as-string',
    title: 'A JSON array becomes a string in CDC',
    message: 'In CDC the VARIANT holds the array as one string, whereas the snapshot parses it.',
    becomes: (value) => JSON.stringify(value),
    at: FILES.snowflakeMerge,
    unconfirmed: 'It is inferred from the merge statement.',
  },
  {
    types: 'box[]',
    if: (context) => !hasUndecodedElements(context),
    phase: 'cdc',
    joined: true,
    id: 'box-array-stops',
    title: 'An array of boxes stops CDC',
    message:
      'The driver splits the array at commas, where Postgres uses semicolons, so it can read only an empty array or a single NULL.',
    values: {
      when: (_, { text }) => /[(;]/.test(text ?? ''),
      predicate: (column) => `${column}::text ~ '[(;]'`,
    },
    reach: 'ordinary',
    becomes: REFUSED,
    fix: { text: 'Replicate a text[] copy of the column.' },
    at: FILES.stream,
  },
  // CDC writes NaN and the infinities as null, and the merge drops those elements.
  { kinds: FLOATS, to: BIGQUERY, phase: 'cdc', joined: true, onLoad: true, print: withoutNulls },
  // The field has the type of the elements, whose own step has run already.
  {
    to: ELASTICSEARCH,
    joined: true,
    onLoad: true,
    step: ({ column }) => column === 'object' && EMBEDDED_JSON_ARRAY,
    last: true,
  },
];

/** A longer sparsevec is not written out in a preview. */
const MAX_EXPANDED = 1_000_000;

const list = (vector: string, spell: (text: string) => string): string => `[${vectorElements(vector).map(spell)}]`;

export const VECTORS: readonly Entry[] = [
  {
    types: `sparsevec() sparsevec(${MAX_EXPANDED + 1}..)`,
    id: 'sparse-vector-size',
    title: 'Huge sparse vectors are written out',
    message:
      'A sparse vector is written out with all its zeros. We don’t know whether more than a million of them load.',
    values: ofBaseType(({ length }) => ({
      reach: length ? 'ordinary' : 'edge',
      witness: `{1:1.5}/${length ?? MAX_EXPANDED + 1}`,
      when: (value) => sparseDimensions(value) > MAX_EXPANDED,
      predicate: (column) => `split_part(${column}::text, '/', 2)::int > ${MAX_EXPANDED}`,
    })),
    becomes: UNKNOWN,
  },
  { hazard: 'vector-as-array', types: 'sparsevec', also: 'Its zeros are written out.' },
  { hazard: 'vector-as-array' },
  { to: BIGQUERY, phase: 'snapshot', print: (value) => list(value, widenReal), last: true },
  { to: ELASTICSEARCH, print: (value) => list(value, (text) => shortestFloat(Number(text), 64)), last: true },
  { print: (value) => list(value, String) },
];
