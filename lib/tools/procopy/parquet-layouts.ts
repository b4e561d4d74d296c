import { decodeDecimal, decodeInterval } from '../../destinations/parquet';
import { parseBytea } from '../../model/text/bytes';
import { formatClock, isoDate, momentFromMicros } from '../../model/text/datetime';
import type { SourceType } from '../../model/types';
import type { Plan } from '../tool';
import { printInterval } from './interval';
import { DECIMAL } from './parquet-values';

export type Annotation =
  'STRING' | 'DECIMAL(38,9)' | 'INTERVAL' | 'TIME(MICROS)' | 'TIMESTAMP(MICROS)' | 'TIMESTAMP(MICROS, UTC)';

/** One row of the page's Parquet tables. */
export interface Layout extends Pick<Plan, 'details' | 'unconfirmed'> {
  readonly physical: 'BOOLEAN' | 'INT32' | 'INT64' | 'FLOAT' | 'DOUBLE' | 'BYTE_ARRAY' | 'FIXED_LEN_BYTE_ARRAY';
  /** The page names physical types only, so this is the one that fits its description. */
  readonly annotation?: Annotation;
  readonly note?: string;
}

const STRING = { physical: 'BYTE_ARRAY', annotation: 'STRING' } as const;
const readsAs = (text: string): { label: string; text: string } => ({ label: 'Reads as', text });

function timestamp(suffix: string): Omit<Layout, 'annotation'> {
  return {
    physical: 'INT64',
    details(micros) {
      const moment = momentFromMicros(BigInt(micros));
      return [readsAs(`${isoDate(moment)}T${moment.clock}${suffix}`)];
    },
  };
}

const LAYOUTS: ReadonlyMap<string, Layout> = new Map<string, Layout>([
  ['bool', { physical: 'BOOLEAN' }],
  ['int2', { physical: 'INT32' }],
  ['int4', { physical: 'INT32' }],
  ['int8', { physical: 'INT64' }],
  ['float8', { physical: 'DOUBLE' }],
  [
    'float4',
    {
      physical: 'FLOAT',
      note: 'The file holds the same 32 bits; the extra digits appear in a reader that widens them, as in its docs.',
    },
  ],
  [
    'numeric',
    {
      physical: 'FIXED_LEN_BYTE_ARRAY',
      annotation: 'DECIMAL(38,9)',
      details: (bytes) => [readsAs(decodeDecimal(bytes, DECIMAL.scale))],
      unconfirmed: 'The documented description breaks off; 16 bytes of DECIMAL(38,9) is what the example shows.',
    },
  ],
  ['money', STRING],
  ['text', STRING],
  ['varchar', { ...STRING, note: 'A declared length is not kept in the file.' }],
  [
    'bpchar',
    {
      ...STRING,
      note: 'Short values are padded with spaces, as the documented rule says, although the char(10) example shows none.',
    },
  ],
  [
    'bytea',
    {
      physical: 'BYTE_ARRAY',
      details: (bytes) =>
        bytes.length < 2000 && /^0x(?:[2-6][\dA-F]|7[\dA-E])+$/.test(bytes)
          ? [{ label: 'As text', text: String.fromCharCode(...parseBytea(bytes)) }]
          : [],
    },
  ],
  ['date', STRING],
  ['timestamp', { ...timestamp(''), annotation: 'TIMESTAMP(MICROS)' }],
  [
    'timestamptz',
    {
      ...timestamp('Z'),
      annotation: 'TIMESTAMP(MICROS, UTC)',
      note: 'Its docs call the zone ignored, but their example applies the offset: the instant is kept and no zone is stored.',
    },
  ],
  [
    'time',
    {
      physical: 'INT64',
      annotation: 'TIME(MICROS)',
      details: (micros) => [readsAs(formatClock(BigInt(micros)))],
    },
  ],
  [
    'interval',
    {
      physical: 'FIXED_LEN_BYTE_ARRAY',
      annotation: 'INTERVAL',
      details(bytes) {
        const interval = decodeInterval(bytes);
        const fields = `months ${interval.months}, days ${interval.days}, milliseconds ${interval.micros / 1000n}`;
        return [readsAs(printInterval(interval)), { label: 'Fields', text: fields }];
      },
      note: 'No min/max statistics are written, since they make DuckDB’s parquet_metadata fail on this type.',
      unconfirmed:
        'The documented description breaks off; Parquet’s 12-byte INTERVAL is the layout that fits the rest of it.',
    },
  ],
]);

/** Undefined where the page has no Parquet row for the type. */
export function layoutOf(type: SourceType): Layout | undefined {
  return type.kind === 'base' ? LAYOUTS.get(type.name) : undefined;
}
