import { textColumn } from '../../../destinations/columns/text';
import { EMBEDDED_JSON } from '../../../destinations/elasticsearch';
import { shortestFloat, widenReal } from '../../../model/text/float';
import type { ArrayType, BaseType } from '../../../model/types';
import { eachElement, flatJson, type Join, whenNested, whenShifted } from '../../../rules/arrays';
import type { Evidence } from '../../../rules/cause';
import { momentOf } from '../../../rules/conditions';
import { chain, convert, nullRule, print, rule, type Step, unlessReplaced } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import type { Kind } from '../kinds';
import { CAST_IN_A_VIEW, inWords, isText, type Leg, UNSETTLED } from '../leg';
import { longJson, rewrittenJson } from './json';
import { scalarStep } from './scalars';
import { stringElementStep } from './text';

/** Go's zero value of the element's kind, as Postgres would print it; undefined for the kinds whose zero is ''. */
function zeroOf(kind: Kind, type: ArrayType): string | undefined {
  if (kind === 'bool') return 'f';
  if (kind === 'uuid') return '00000000-0000-0000-0000-000000000000';
  if (/^(?:int\d|float|numeric)/.test(kind)) return '0';
  return /^(?:date|timestamp)/.test(kind) && type.element.kind === 'base'
    ? momentOf(type.element, '0001-01-01')
    : undefined;
}

function elementStep(leg: Leg, kind: Kind, type: ArrayType): Step {
  const own = kind === 'string' ? stringElementStep(leg, type.element) : scalarStep(leg, kind, type.element);
  const zero = zeroOf(kind, type);
  const stored = zero === undefined ? undefined : convert(own, { text: zero });
  const zeroed = nullRule({
    id: 'peerdb.null-element',
    title: 'NULL elements become 0 or empty',
    verdict: 'lossy',
    reach: 'edge',
    message: `A NULL element arrives as ${inWords(stored?.result ?? '')}.`,
    becomes: zero ?? '',
    fix: { text: 'Keep NULLs out of the arrays, or store them as jsonb, which keeps them.' },
    evidence: FILES.arrays,
    unconfirmed: stored?.reported[0]?.unconfirmed,
  });
  return chain(zeroed, zero === undefined ? unlessReplaced(own) : own);
}

function flattened(type: ArrayType): Step {
  const shared = { verdict: 'lossy', reach: 'edge', evidence: FILES.parse } as const;
  return chain(
    rule({
      ...shared,
      ...whenNested(type),
      id: 'peerdb.array-flattened',
      title: 'Nested arrays are flattened',
      message: 'An array of several dimensions arrives as one flat list.',
      fix: { text: 'Store it as jsonb, which keeps the nesting.' },
    }),
    rule({
      ...shared,
      ...whenShifted(type),
      id: 'peerdb.array-bounds',
      title: 'Array subscripts are lost',
      message: 'An array whose subscripts do not start at 1 loses them.',
      fix: { text: 'Start the subscripts at 1 in the source.' },
    }),
  );
}

export function inVariant(type: ArrayType, evidence: Evidence = FILES.types): Step {
  return rule({
    id: 'peerdb.array-as-variant',
    title: 'An array becomes a VARIANT',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: 'The array arrives as JSON in a VARIANT, so its elements have no declared type.',
    witness: sampleOf(type),
    fix: { text: 'Cast the elements when you flatten it.' },
    evidence,
  });
}

/** json[] and jsonb[] travel as one JSON array, which keeps its nulls. */
function jsonArrayStep(leg: Leg, type: ArrayType, element: BaseType): Step {
  const asText = leg.to === 'bigquery' || leg.to === 'clickhouse';
  const rewritten = rewrittenJson({ ...leg, column: asText ? 'String' : leg.column }, element);
  const elements = chain(
    flattened(type),
    eachElement(type, rewritten, flatJson(true)),
    asText && textColumn(leg.destination, type),
    leg.to === 'elasticsearch' && {
      ...EMBEDDED_JSON,
      rules: EMBEDDED_JSON.rules.map((own) => ({ ...own, witnesses: ['{123,true}'] })),
    },
    leg.to === 'snowflake' && inVariant(type),
    leg.to === 'snowflake' &&
      leg.cdc &&
      rule({
        id: 'peerdb.json-array-as-string',
        title: 'A JSON array becomes a string in CDC',
        verdict: 'reshaped',
        reach: 'ordinary',
        message: 'In CDC the VARIANT holds the array as one string, where the snapshot holds it parsed.',
        witness: sampleOf(type),
        becomes: (value) => JSON.stringify(value),
        fix: CAST_IN_A_VIEW,
        evidence: FILES.snowflakeMerge,
        unconfirmed: 'It is inferred from the merge statement.',
      }),
  );
  return chain(
    longJson({ ...leg, element: false }, (letters) => `{"\\"${letters}\\""}`),
    unlessReplaced(elements),
  );
}

export function arrayStep(leg: Leg, kind: Kind, type: ArrayType): Step {
  if (kind.startsWith('json') && type.element.kind === 'base') return jsonArrayStep(leg, type, type.element);
  const quotedNumeric = kind === 'numeric' && (isText(leg) || (leg.to === 'snowflake' && leg.cdc));
  const flat = flatJson(/^(?:bool|int\d|float|numeric)/.test(kind) && !quotedNumeric);
  // The only NULLs left are a float's NaNs, which the BigQuery merge filters out.
  const join: Join = (elements, source) =>
    flat(leg.to === 'bigquery' ? elements.filter((item) => item !== null) : elements, source);
  return chain(
    flattened(type),
    leg.to === 'snowflake' && inVariant(type),
    eachElement(type, elementStep(leg, kind, type), join),
  );
}

/** A longer sparsevec is not written out in a preview. */
const MAX_EXPANDED = 1_000_000;

function vectorElements(value: string): string[] {
  if (value.startsWith('[')) return value.slice(1, -1).split(',');
  const elements: string[] = Array(Number(value.slice(value.indexOf('/') + 1))).fill('0');
  for (const [, index, number = '0'] of value.matchAll(/(\d+):([^,}]+)/g)) elements[Number(index) - 1] = number;
  return elements;
}

/** pgvector's types. */
export function vectorStep({ to, cdc }: Leg, type: BaseType): Step {
  const spell = (text: string): string => {
    if (to === 'bigquery' && !cdc) return widenReal(text);
    return to === 'elasticsearch' ? shortestFloat(Number(text), 64) : text;
  };
  const sparse = type.name === 'sparsevec';
  return chain(
    sparse &&
      (type.length ?? Infinity) > MAX_EXPANDED &&
      rule({
        ...UNSETTLED,
        reach: type.length ? 'ordinary' : 'edge',
        id: 'peerdb.sparse-vector-size',
        title: 'Huge sparse vectors are written out',
        message:
          'A sparse vector is written out with all its zeros, and it is not known whether over a million of them load.',
        witness: `{1:1.5}/${type.length ?? MAX_EXPANDED + 1}`,
        when: (value) => Number(value.slice(value.indexOf('/') + 1)) > MAX_EXPANDED,
        predicate: (column) => `split_part(${column}::text, '/', 2)::int > ${MAX_EXPANDED}`,
        fix: { text: 'Replicate the column as text.' },
        evidence: FILES.parse,
      }),
    rule({
      id: 'peerdb.vector-as-array',
      title: 'A vector becomes an array',
      verdict: 'reshaped',
      reach: 'ordinary',
      message: `The vector arrives as an array of floats${sparse ? ', with its zeros written out' : ''}.`,
      witness: sampleOf(type),
      fix: { text: 'Use the destination’s array functions for distances.' },
      evidence: FILES.parse,
    }),
    print((value) => `[${vectorElements(value).map(spell).join(',')}]`),
  );
}
