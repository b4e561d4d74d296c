import { dynamicMappingHarm } from '../../destinations/elasticsearch';
import { ZERO_FOR_NULL_ELEMENTS } from '../../encodings/go';
import type { Evidence } from '../../rules/cause';
import type { Context } from '../../rules/context';
import { type Entry, PLAIN } from '../../rules/quirks';
import { DATES, FLOATS, JSONS, POSTGIS } from '../../rules/type-pattern';
import { planFrom, type Remark } from '../mapping';
import type { Plan } from '../tool';
import { FILES } from './evidence';
import { ARRAYS, VECTORS } from './quirks/arrays';
import { WHOLE_COLUMNS } from './quirks/columns';
import { CLICKHOUSE_DATE_ARRAYS, DATES_AND_TIMESTAMPS } from './quirks/dates';
import { DOCUMENTS, HSTORES } from './quirks/json';
import { NULLS } from './quirks/nulls';
import { FLOAT_QUIRKS, NUMERIC_QUIRKS } from './quirks/numbers';
import { POINTS, POSTGIS_SHAPES } from './quirks/shapes';
import { isRequired, SENT, stored } from './quirks/shared';
import { BYTES_AND_ADDRESSES, STRINGS } from './quirks/text';
import { INTERVALS, TIMES_OF_DAY } from './quirks/times';
import { DESTINATIONS, declaresNotNull, finalColumn, isList, TYPES } from './types';

const ELEMENTS: readonly Entry[] = [
  { to: ['clickhouse'], phase: 'snapshot', into: /^Date$/, at: FILES.avro, quirks: CLICKHOUSE_DATE_ARRAYS },
  // An array of JSON travels as one document, which keeps its nulls.
  { hazard: 'null-element', kinds: 'string enum interval', becomes: '', verbatim: true },
  ...ZERO_FOR_NULL_ELEMENTS,
];

const QUIRKS: readonly Entry[] = [
  { element: false, quirks: WHOLE_COLUMNS },
  { element: true, at: FILES.arrays, quirks: ELEMENTS },
  { kinds: 'string enum', quirks: STRINGS, last: true },
  { types: 'bool', to: ['snowflake', 'elasticsearch'], ...PLAIN },
  { kinds: 'vector', quirks: VECTORS, last: true },
  { types: FLOATS, quirks: FLOAT_QUIRKS, last: true },
  { types: 'numeric', quirks: NUMERIC_QUIRKS, last: true },
  { types: DATES, quirks: DATES_AND_TIMESTAMPS },
  { types: 'time timetz', quirks: TIMES_OF_DAY, last: true },
  { types: 'interval', quirks: INTERVALS, last: true },
  ...BYTES_AND_ADDRESSES,
  { types: JSONS, quirks: DOCUMENTS },
  { types: 'hstore', to: ['bigquery', 'snowflake', 'clickhouse'], quirks: HSTORES, last: true },
  { types: POSTGIS, at: FILES.shapes, quirks: POSTGIS_SHAPES },
  { types: 'point', quirks: POINTS, last: true },
  { element: true, step: stored, last: true },
];

const REMARKS: readonly Remark[] = [
  {
    to: ['elasticsearch'],
    unconfirmed: 'PeerDB sends no mapping. The field’s type is the one that dynamic mapping should pick.',
  },
  { types: POSTGIS, note: 'The shape goes through WKT, as GEOS 3.14 writes it.' },
  {
    into: /^Array\(DateTime64/,
    phase: 'snapshot',
    note: 'ClickHouse 26.5, unlike 26.11, shows an element outside 1900 to 2299 as a time within those years.',
  },
  {
    kinds: 'float4 vector',
    to: ['snowflake'],
    phase: 'snapshot',
    unconfirmed: 'Snowflake’s floats have 64 bits, so a real may show more digits there.',
  },
  {
    to: ['snowflake'],
    notNull: true,
    if: (context) => declaresNotNull(context.column, context),
    unconfirmed:
      'PeerDB writes NOT NULL twice in the table’s DDL, and inside CDC’s casts too. We assume that Snowflake accepts this.',
  },
  {
    types: 'bpchar',
    if: ({ to }) => to !== 'postgres',
    note: 'The padding spaces are kept, and count in comparisons there.',
  },
  { types: 'money', note: 'The text is as the source server’s locale prints it.' },
  { kinds: 'timestamp', to: ['clickhouse', 'bigquery'], note: 'The clock reading is stored as if it were UTC.' },
  { kinds: 'numeric', to: ['postgres'], note: 'Where no scale is declared, CDC drops trailing zeros.' },
  { types: POSTGIS, to: ['bigquery'], note: 'A shape is shown as PeerDB sends it. BigQuery itself keeps no SRID.' },
  {
    into: /^float$/,
    note: 'If the first value is a whole number, the field becomes a long and searches ignore later fractions.',
  },
  { into: /^float$/, if: isList, note: 'A first array that mixes whole numbers and fractions may be rejected.' },
];

const TYPES_CHOSEN_AT: Readonly<Record<string, Evidence>> = {
  postgres: FILES.parse,
  bigquery: FILES.bigqueryTypes,
  elasticsearch: FILES.elasticsearch,
};

function inDocument({ to, type, column }: Context): Partial<Plan> | undefined {
  if (to !== 'elasticsearch') return undefined;
  const via = column === 'object' ? [{ label: 'Document', text: 'nested under the column’s name' }] : undefined;
  return { via, sequence: dynamicMappingHarm(column, type) };
}

/** What PeerDB's code does under its default type system, Q. */
export const planFromCode = planFrom({
  tool: 'peerdb',
  at: FILES.parse,
  destinations: DESTINATIONS,
  types: TYPES.map((row) => ({ at: ({ to }) => TYPES_CHOSEN_AT[to] ?? FILES.types, ...row })),
  domains: 'base',
  otherValues: 'sent',
  quirks: QUIRKS,
  arrayQuirks: [...WHOLE_COLUMNS, ...ARRAYS],
  nullQuirks: NULLS,
  remarks: REMARKS,
  sent: SENT,
  finalColumn,
  refusesNull: isRequired,
  more: inDocument,
});
