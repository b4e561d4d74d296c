import { printArray } from '../model/text/array';
import { isSpecial, sameNumber } from '../model/text/decimal';
import { shortestFloat } from '../model/text/float';
import { parseJson } from '../model/text/json';
import type { BaseType, PgType } from '../model/types';
import type { Cause } from '../rules/cause';
import { whenFinerThan } from '../rules/conditions';
import { chain, REFUSED, rule, type Step, UNCHANGED } from '../rules/rule';
import type { Sequence } from '../rules/sequence';
import { matchesType } from '../rules/type-pattern';
import { sampleOf } from '../sources/postgres/samples';
import { FINITE_FLOAT64 } from './columns/floats';
import { integer } from './columns/numbers';
import { BOOLEAN } from './columns/scalars';
import { binary, TEXT } from './columns/text';
import { finiteDaysBetween, fourDigitYears, timestamp } from './columns/times';
import type { Destination } from './destination';
import { startMapping } from './elasticsearch-mapping';
import { type ColumnTypes, taking, withColumns } from './store';

const MAX_FIELDS = 1000;
const METADATA_FIELDS = new Set([
  '_id',
  '_index',
  '_source',
  '_routing',
  '_field_names',
  '_ignored',
  '_seq_no',
  '_version',
]);

const COLUMN_TYPES: ColumnTypes = {
  boolean: BOOLEAN,
  short: integer(16),
  integer: integer(32),
  long: integer(64),
  float: taking(/^float[48]$/, ({ source }) => floatField(source)),
  double: FINITE_FLOAT64,
  text: TEXT,
  binary: binary(),
  date: taking(/^(?:date|timestamp|timestamptz)$/, ({ destination, source }) =>
    chain(dateField(source), fourDigitYears(destination, source, 'unknown')),
  ),
  date_nanos: timestamp({ digits: 9, zoned: true, range: finiteDaysBetween('1970-01-01', '2262-04-11') }),
};

export const elasticsearch: Destination = withColumns(COLUMN_TYPES, {
  id: 'elasticsearch',
  name: 'Elasticsearch',
  evidence: {
    kind: 'docs',
    label: 'Elasticsearch’s documentation; not tested against Elasticsearch',
    url: 'https://www.elastic.co/docs/reference/elasticsearch/mapping-reference/field-data-types',
  },
  refusesName: (name) => (METADATA_FIELDS.has(name) ? 'is that of a metadata field' : undefined),
  refusesTable({ columns, explicitMapping }) {
    if (columns.length > MAX_FIELDS) return 'An index has at most 1,000 fields.';
    const keywordFields = explicitMapping ? 0 : columns.filter(({ type }) => type === 'text').length;
    const tooMany = columns.length + keywordFields > MAX_FIELDS;
    return tooMany ? 'An index has at most 1,000 fields, and each text field counts twice.' : undefined;
  },
});

const { evidence } = elasticsearch;
const fix = { text: 'Create the index with an explicit mapping before the first sync.' };

// `_source` returns a document as it was sent, so what a field's type loses is only reshaped.

/** A `date` field, which indexes milliseconds. */
export function dateField(source: BaseType): Step {
  const finer = source.name === 'date' ? undefined : whenFinerThan(source, sampleOf(source), 3);
  if (!finer) return UNCHANGED;
  return rule({
    ...finer,
    id: 'elasticsearch.milliseconds',
    title: 'Searches see milliseconds',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: 'The document keeps the microseconds, but searches, sorting and aggregations see milliseconds.',
    fix: { text: 'Map the field as date_nanos before the first sync.' },
    evidence,
  });
}

/** A dynamically mapped `float` field, which has 32 bits. */
function floatField(source: BaseType): Step {
  if (source.name === 'float4') return UNCHANGED;
  // Beyond this a number rounds to an infinite 32-bit float.
  const limit = '3.4028235677973366e38';
  return chain(
    rule({
      id: 'elasticsearch.float-overflow',
      title: 'Huge floats are rejected',
      verdict: 'fails',
      reach: 'edge',
      message: 'The field is mapped as a 32-bit float, so a number beyond about 3.4e38 gets the document rejected.',
      witness: '1e+300',
      when: (value) => !isSpecial(value) && Math.abs(Number(value)) >= Number(limit),
      predicate: (column) => `(abs(${column}) >= '${limit}'::float8 AND abs(${column}) < 'Infinity')`,
      becomes: REFUSED,
      fix,
      evidence,
    }),
    rule({
      id: 'elasticsearch.float-digits',
      title: 'Searches see seven digits',
      verdict: 'reshaped',
      reach: 'ordinary',
      message:
        'The document keeps every digit, but searches, sorting and aggregations see a 32-bit float: about seven.',
      witness: '0.123456789012',
      when: (value) =>
        !isSpecial(value) && !sameNumber(shortestFloat(Number(value), 64), shortestFloat(Number(value), 32)),
      fix,
      evidence,
    }),
  );
}

/** A JSON value embedded in the document, under dynamic mapping. */
export const EMBEDDED_JSON: Step = rule({
  id: 'elasticsearch.unmappable-json',
  title: 'JSON that no mapping fits is rejected',
  verdict: 'fails',
  reach: 'edge',
  message:
    'The document is rejected if an array mixes types, a number is too large, a key is empty, or objects nest over 20 deep.',
  witness: '{"a": [123, "text"]}',
  when: (value) => startMapping()(parseJson(value)),
  becomes: REFUSED,
  fix: { text: 'Map the field as flattened before the first sync.' },
  evidence,
});

/** The same for an array of JSON values. */
export const EMBEDDED_JSON_ARRAY: Step = {
  ...EMBEDDED_JSON,
  rules: EMBEDDED_JSON.rules.map((own) => ({ ...own, witnesses: ['{123,true}'] })),
};

const FIRST_VALUE_DECIDES = { verdict: 'fails', reach: 'edge', fix, evidence } as const;

const FIELD_TYPE_CONFLICT: Cause = {
  ...FIRST_VALUE_DECIDES,
  id: 'elasticsearch.field-type-conflict',
  title: 'The first value fixes a field’s type',
  prominent: true,
  message: 'The first value fixes each JSON field’s type, and a later document with another type there is rejected.',
};

const TEXT_TAKEN_FOR_DATE: Cause = {
  ...FIRST_VALUE_DECIDES,
  id: 'elasticsearch.text-taken-for-date',
  title: 'Text that starts out as a date fixes the field’s type',
  message:
    'If the first value looks like a date, the field becomes one, and later documents with other text are rejected.',
};

/** Without a mapping, how a column's first value can get later documents rejected. `field` is the type that it gets. */
export function dynamicMappingHarm(field: string, source: PgType): Sequence | undefined {
  const isJson = field === 'object';
  const isArray = source.kind === 'array';
  if (!isJson && !matchesType('text varchar bpchar citext', isArray ? source.element : source)) return undefined;
  const values = isJson ? ['{"a": true}', '{"a": 5}'] : ['2024-05-01', 'soon'];
  return {
    cause: isJson ? FIELD_TYPE_CONFLICT : TEXT_TAKEN_FOR_DATE,
    witness: isArray ? values.map((value) => printArray([value])) : values,
    start() {
      const rejects = startMapping();
      return (value) => rejects(isJson || isArray ? parseJson(value) : { kind: 'string', value });
    },
  };
}
