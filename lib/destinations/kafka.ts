import { parseBytea, toBase64 } from '../model/text/bytes';
import { chain, print, REFUSED, rule, type Step } from '../rules/rule';
import { FLOAT32, FLOAT64 } from './columns/floats';
import { integer } from './columns/numbers';
import { BOOLEAN } from './columns/scalars';
import { TEXT, whenTooLong } from './columns/text';
import type { Destination } from './destination';
import { type Column, type ColumnTypes, taking, withColumns } from './store';

const MAX_RECORD_BYTES = 1024 * 1024;

/** A producer refuses a record above `max.request.size`. Only the one value is counted, so smaller ones can fail too. */
export function recordLimit({ source, handled, sql }: Pick<Column, 'source' | 'handled' | 'sql'>): Step | undefined {
  if (handled?.includes('length')) return undefined;
  return rule({
    ...whenTooLong(source, { size: MAX_RECORD_BYTES, unit: 'byte' }, sql),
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

const quoted = print((value) => JSON.stringify(value));

function bytesField(column: Column): Step {
  const sql = (source: string): string => `translate(encode(${source}, 'base64'), chr(10), '')`;
  return chain(
    print((value) => toBase64(parseBytea(value))),
    recordLimit({ ...column, sql }),
    quoted,
  );
}

/** Kafka Connect's primitive types, printed as JSON. A semantic type is the tool's to encode. */
const FIELD_TYPES: ColumnTypes = {
  BOOLEAN,
  INT8: integer(8),
  INT16: integer(16),
  INT32: integer(32),
  INT64: integer(64),
  FLOAT32,
  FLOAT64,
  STRING: (column) => chain(recordLimit(column), TEXT(column), quoted),
  BYTES: taking(/^bytea$/, bytesField),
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
