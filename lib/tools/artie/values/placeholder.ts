import { examplesHolding, whenHolding, whenTextIs } from '../../../destinations/columns/holding';
import { toJson } from '../../../encodings/postgres-json';
import { showBytea, toHex } from '../../../model/text/bytes';
import { parseJson } from '../../../model/text/json';
import type { Context } from '../../../rules/context';
import type { Affected } from '../../../rules/hazards/hazard';
import { firstCharacter, readableJson } from '../../../rules/json-structure';
import type { Entry, OwnQuirk } from '../../../rules/quirks';
import { whenKept } from '../../../rules/repeated-keys';
import { JSONS, matchesType } from '../../../rules/type-pattern';
import { utf8 } from '../../../text';
import { FILES } from '../evidence';
import { AS_STAGED, BOUND } from '../targets';

/** What Debezium sends in place of a large value that an update left unchanged. Artie looks for it in snapshots too. */
export const UNAVAILABLE = '__debezium_unavailable_value';

const AS_STRING = `"${UNAVAILABLE}"`;
const AS_ARRAY = `[${AS_STRING}]`;
const AS_DOCUMENT = `{"key":${AS_STRING}}`;
export const PLACEHOLDER_FORMS = [UNAVAILABLE, AS_DOCUMENT, AS_ARRAY];

const AS_BYTEA = `\\x${toHex(utf8(UNAVAILABLE)).toLowerCase()}`;

const canHoldIt = ({ type }: Context): boolean =>
  examplesHolding(type, UNAVAILABLE).some((text) => text.includes(UNAVAILABLE));

/** The documents and hstores that have it as a key at the top, and the documents that are just that string. */
function whenKeyOrString({ type }: Context): Affected {
  const isJson = matchesType(JSONS, type);
  return {
    witness: isJson ? AS_STRING : `${AS_STRING}=>"1"`,
    when(value) {
      if (!value.includes(UNAVAILABLE)) return false;
      const json = parseJson(toJson(type, value));
      if (json.kind === 'string') return json.value === UNAVAILABLE;
      return (
        json.kind === 'object' &&
        json.members.some(([key, { kind }]) => key === UNAVAILABLE && (isJson || kind !== 'null'))
      );
    },
    predicate(column) {
      if (!isJson) return `(${column} -> '${UNAVAILABLE}') IS NOT NULL`;
      const json = readableJson(column);
      const test = `(${json} -> '${UNAVAILABLE}') IS NOT NULL OR ${json} #>> '{}' = '${UNAVAILABLE}'`;
      return `CASE WHEN strpos(${column}::text, '${UNAVAILABLE}') > 0 THEN coalesce(${test}, false) ELSE false END`;
    },
  };
}

function whenOnlyElement({ type }: Context): Affected {
  return {
    witness: matchesType('json[] jsonb[]', type)
      ? `{${JSON.stringify(AS_STRING)}}`
      : examplesHolding(type, UNAVAILABLE),
    when: (value) => value.includes(UNAVAILABLE) && toJson(type, value) === AS_ARRAY,
    predicate: (column) => `(cardinality(${column}) = 1 AND array_to_json(${column})::text = '${AS_ARRAY}')`,
  };
}

const TAKEN_AS_UNCHANGED = {
  id: 'placeholder',
  title: 'Debezium’s placeholder counts as no value',
  message: `Artie takes ${UNAVAILABLE} for a large value that did not change. While no row has another value or NULL, the column is not created. Otherwise the placeholder arrives, or the row keeps its old value.`,
  verbatim: true,
  fix: { text: 'Keep that text out of the source.' },
  at: FILES.events,
} as const;

/** The values that Artie takes for the placeholder, and what arrives if the column exists. */
export const PLACEHOLDER: Entry = {
  quirks: [
    {
      ...TAKEN_AS_UNCHANGED,
      types: 'array',
      if: canHoldIt,
      values: whenOnlyElement,
      substitute: ({ to }) => (BOUND.includes(to) ? AS_STRING : AS_ARRAY),
    },
    {
      ...TAKEN_AS_UNCHANGED,
      types: 'json jsonb hstore',
      values: whenKeyOrString,
      substitute: ({ to }) => (to === 'postgres' || to === 'parquet' ? AS_STRING : AS_DOCUMENT),
    },
    {
      ...TAKEN_AS_UNCHANGED,
      types: 'bytea',
      values: {
        witness: AS_BYTEA,
        when: (value) => value === AS_BYTEA,
        predicate: (column) => `${column} = '${UNAVAILABLE}'`,
      },
      substitute: ({ kind }) => (kind === 'bytes' ? showBytea(AS_BYTEA) : UNAVAILABLE),
    },
    {
      ...TAKEN_AS_UNCHANGED,
      kinds: 'string',
      if: canHoldIt,
      values: ({ type }) => whenTextIs(type, UNAVAILABLE),
      becomes: UNAVAILABLE,
    },
  ],
};

const WHEN_IN_STRING: Affected = {
  witness: `"a${UNAVAILABLE}"`,
  when: (value) => /^\s*"/.test(value) && value.includes(UNAVAILABLE),
  predicate: (column) => `(${firstCharacter(column)} = '"' AND strpos(${column}::text, '${UNAVAILABLE}') > 0)`,
};

const INSIDE: OwnQuirk = {
  id: 'json-placeholder',
  title: 'A document that holds Debezium’s placeholder is replaced',
  message: `Artie takes a document with the text ${UNAVAILABLE} anywhere in it for an unchanged large value.`,
  values: ({ type }) => whenKept(type, whenHolding(type, UNAVAILABLE)),
  becomes: AS_DOCUMENT,
  verbatim: true,
  fix: TAKEN_AS_UNCHANGED.fix,
  at: FILES.staging,
};

/** Some converters look for it anywhere in a document. BigQuery's does so only in one that is a string. */
export const PLACEHOLDER_INSIDE: Entry = {
  quirks: [
    { ...INSIDE, to: [...AS_STAGED, ...BOUND] },
    { ...INSIDE, to: ['bigquery'], types: JSONS, values: WHEN_IN_STRING, at: FILES.bigquery },
  ],
};
