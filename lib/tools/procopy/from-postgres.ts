import { decodeDecimal, decodeInterval } from '../../destinations/parquet';
import { parseBytea } from '../../model/text/bytes';
import { formatClock, isoFromMicros } from '../../model/text/datetime';
import { baseName } from '../../model/types';
import type { Context } from '../../rules/context';
import { type Entry, PLAIN } from '../../rules/quirks';
import { REFUSED } from '../../rules/rule';
import { matchesType, TEXTS } from '../../rules/type-pattern';
import { formatType } from '../../sources/postgres/format-type';
import { planFrom, type Remark, type TypeRow } from '../mapping';
import type { Labelled } from '../tool';
import { PAGE } from './evidence';
import { printInterval } from './interval';
import { AS_TEXT, DECIMAL, PARQUET_QUIRKS } from './parquet-values';

const LISTED = `bool bytea varchar bpchar name text int2 int4 int8 numeric float4 float8 timestamp timestamptz date time
  interval hstore uuid xml json jsonb oid money cidr inet macaddr macaddr8 tsquery tsvector txid_snapshot pg_snapshot pg_lsn`;

/** The list ends in "custom data types", which is taken to mean what a schema declares, not arrays or extensions. */
function isSupported({ type }: Context): boolean {
  if (type.kind === 'base' || type.kind === 'array') return matchesType(LISTED, type);
  return type.schema !== 'pg_catalog';
}

const COMMON = {
  tool: 'procopy',
  at: PAGE,
  domains: 'base',
  otherValues: 'sent',
  withoutRow: (context: Context) =>
    isSupported(context)
      ? 'procopy supports the type, but its docs give it no Parquet type.'
      : 'The type is not in procopy’s list of supported Postgres types.',
} as const;

/** The docs name physical types only. The kind is the annotation that fits their description. */
const PARQUET_TYPES: readonly TypeRow[] = [
  { types: 'bool', column: 'BOOLEAN' },
  { types: 'int2 int4', column: 'INT32' },
  { types: 'int8', column: 'INT64' },
  { types: 'float4', column: 'FLOAT' },
  { types: 'float8', column: 'DOUBLE' },
  { types: 'numeric', kind: 'DECIMAL(38,9)', column: 'FIXED_LEN_BYTE_ARRAY' },
  { types: `${TEXTS} money date`, kind: 'STRING', column: 'BYTE_ARRAY' },
  { types: 'bytea', column: 'BYTE_ARRAY' },
  { types: 'timestamp', kind: 'TIMESTAMP(MICROS)', column: 'INT64' },
  { types: 'timestamptz', kind: 'TIMESTAMP(MICROS, UTC)', column: 'INT64' },
  { types: 'time', kind: 'TIME(MICROS)', column: 'INT64' },
  { types: 'interval', kind: 'INTERVAL', column: 'FIXED_LEN_BYTE_ARRAY' },
];

const XML: TypeRow = {
  types: 'xml',
  column: REFUSED,
  finding: {
    id: 'xml',
    title: 'xml is not supported',
    message: 'procopy does not write xml to Parquet.',
    fix: AS_TEXT,
  },
};

const PARQUET_REMARKS: readonly Remark[] = [
  {
    types: 'float4',
    note: 'The file holds the same 32 bits; the extra digits appear in a reader that widens them, as in its docs.',
  },
  {
    types: 'numeric',
    unconfirmed: 'The documented description breaks off; 16 bytes of DECIMAL(38,9) is what the example shows.',
  },
  { types: 'varchar', note: 'A declared length is not kept in the file.' },
  {
    types: 'bpchar',
    note: 'Short values are padded with spaces, as the documented rule says, although the char(10) example shows none.',
  },
  {
    types: 'timestamptz',
    note: 'Its docs call the zone ignored, but their example applies the offset: the instant is kept and no zone is stored.',
  },
  {
    types: 'interval',
    note: 'No min/max statistics are written, since they make DuckDB’s parquet_metadata fail on this type.',
    unconfirmed:
      'The documented description breaks off; Parquet’s 12-byte INTERVAL is the layout that fits the rest of it.',
  },
];

const readsAs = (text: string): Labelled => ({ label: 'Reads as', text });

/** What a reader makes of the stored value, by the source's type. */
const DECODED: Readonly<Record<string, (stored: string) => Labelled[]>> = {
  numeric: (bytes) => [readsAs(decodeDecimal(bytes, DECIMAL.scale))],
  timestamp: (micros) => [readsAs(isoFromMicros(BigInt(micros)))],
  timestamptz: (micros) => [readsAs(`${isoFromMicros(BigInt(micros))}Z`)],
  time: (micros) => [readsAs(formatClock(BigInt(micros)))],
  bytea: (bytes) =>
    bytes.length < 2000 && /^0x(?:[2-6][\dA-F]|7[\dA-E])+$/.test(bytes)
      ? [{ label: 'As text', text: String.fromCharCode(...parseBytea(bytes)) }]
      : [],
  interval(bytes) {
    const interval = decodeInterval(bytes);
    const fields = `months ${interval.months}, days ${interval.days}, milliseconds ${interval.micros / 1000n}`;
    return [readsAs(printInterval(interval)), { label: 'Fields', text: fields }];
  },
};

export const parquetPlan = planFrom({
  ...COMMON,
  destinations: ['parquet'],
  kindLabel: 'Annotation (unconfirmed)',
  // The docs have no row for a domain.
  types: [XML, ...PARQUET_TYPES.map((row) => ({ ...row, if: ({ declared }: Context) => declared.kind !== 'domain' }))],
  quirks: [...PARQUET_QUIRKS, PLAIN],
  remarks: PARQUET_REMARKS,
  more: ({ type, column, kind }) => ({
    asPrinted: column,
    details: DECODED[baseName(type) ?? ''],
    ...(!kind && { evidence: [PAGE] }),
  }),
});

const MONEY_SIGN: Entry = {
  types: 'money',
  id: 'money-sign',
  title: 'Money takes the destination’s sign',
  verdict: 'reshaped',
  message: 'The amount is kept, unconverted, and takes the currency sign of the destination’s locale.',
  values: { witness: '$1.25' },
  becomes: (value, { settings: { currency_sign = '$' } }) => value.replace('$', () => currency_sign),
  fix: { text: 'Give both databases the same lc_monetary, or keep the amount as numeric.' },
};

export const copyPlan = planFrom({
  ...COMMON,
  destinations: ['postgres'],
  types: [{ if: isSupported, column: 'the source’s type' }],
  finalColumn: ({ declared }) => formatType(declared),
  quirks: [MONEY_SIGN, PLAIN],
  remarks: [
    {
      types: 'unknown',
      note: 'Its docs list it, though plain Postgres has no such type: the destination must have it too.',
    },
    {
      types: 'domain enum composite range multirange',
      note: 'It counts as a custom type; create it in the destination first.',
    },
    {
      types: 'timestamptz',
      unconfirmed: 'The documented list has TIMESTAMP alone, though other tables in its docs map this type.',
    },
  ],
});
