import { parseBytea, toBase64 } from '../model/text/bytes';
import type { PgType } from '../model/types';
import { chain, print, REFUSED, rule, type Step } from '../rules/rule';
import { FLOAT32, FLOAT64 } from './columns/floats';
import { integer } from './columns/numbers';
import { BOOLEAN } from './columns/scalars';
import { TEXT, whenTooLong } from './columns/text';
import type { Destination } from './destination';
import { type ColumnTypes, taking, withColumns } from './store';

const MAX_RECORD_BYTES = 1024 * 1024;

/** A bytea whose base64 is at the limit has this much hex text, with its leading `\x`. */
const MAX_BASE64_AS_HEX = 1.5 * MAX_RECORD_BYTES + 2;

/** A producer refuses a record above `max.request.size`. Only the one value is counted, so smaller ones can fail too. */
export function recordLimit(source: PgType, inBase64 = false): Step {
  return rule({
    ...whenTooLong(source, { size: inBase64 ? MAX_BASE64_AS_HEX : MAX_RECORD_BYTES, unit: 'byte' }),
    id: 'kafka.record-too-large',
    hazard: 'over-long',
    title: 'Records over 1 MB are refused',
    verdict: 'fails',
    reach: 'edge',
    message: 'By default Kafka refuses a record of more than 1 MB, and one long value is enough to make one.',
    becomes: REFUSED,
    fix: { text: 'Raise the producer’s max.request.size and the topic’s max.message.bytes, or leave the column out.' },
    evidence: kafka.evidence,
  });
}

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).toUpperCase()}`;

/** A string as Kafka's JsonConverter prints it: escapes have capital digits, and an emoji is two of them. */
export function converterString(text: string): string {
  return JSON.stringify(text)
    .replace(/\\(?:u00(..)|.)/g, (whole, code?: string) => (code ? `\\u00${code.toUpperCase()}` : whole))
    .replace(/[\ud800-\udfff]/g, escapeUnit);
}

const quoted = print(converterString);
const base64 = print((value) => toBase64(parseBytea(value)));

/** Kafka Connect's primitive types, printed as JSON. A semantic type is the tool's to encode. */
const FIELD_TYPES: ColumnTypes = {
  BOOLEAN,
  INT8: integer(8),
  INT16: integer(16),
  INT32: integer(32),
  INT64: integer(64),
  FLOAT32,
  FLOAT64,
  STRING: (column) => chain(recordLimit(column.source), TEXT(column), quoted),
  BYTES: taking(/^bytea$/, ({ source }) => chain(recordLimit(source, true), base64, quoted)),
};

export const kafka: Destination = withColumns(FIELD_TYPES, {
  id: 'kafka',
  name: 'Kafka',
  evidence: {
    kind: 'docs',
    label: 'Kafka’s documentation; not tested against a broker',
    url: 'https://kafka.apache.org/documentation/#producerconfigs_max.request.size',
  },
});
