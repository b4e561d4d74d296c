import { jsonFieldTypes, textTakenForDate } from '../../destinations/elasticsearch';
import { type BaseType, base, genericType, type PgType, underlying } from '../../model/types';
import type { Evidence } from '../../rules/cause';
import type { Context } from '../../rules/context';
import type { Entry } from '../../rules/quirks';
import { matchesType, POSTGIS } from '../../rules/type-pattern';
import { formatType } from '../../sources/postgres/format-type';
import { planFrom, type Remark } from '../mapping';
import type { Plan, PlanRequest } from '../tool';
import { FILES } from './evidence';
import { finalColumn, NULLS } from './nulls';
import { ARRAYS, NULL_ELEMENTS, VECTORS } from './quirks/arrays';
import { DATE_ARRAYS_IN_SNAPSHOT } from './quirks/clickhouse-dates';
import { REFUSED_COLUMNS, wholeColumn } from './quirks/columns';
import { DATES_AND_TIMESTAMPS } from './quirks/dates';
import { DOMAINS_IN_CDC } from './quirks/domains';
import { JSON_AND_HSTORE } from './quirks/json';
import { NUMBERS } from './quirks/numbers';
import { SHAPES } from './quirks/shapes';
import { isRequired, SENT, stored } from './quirks/shared';
import { BYTES_AND_ADDRESSES, STRINGS } from './quirks/text';
import { TIMES } from './quirks/times';
import { declaresNotNull } from './table-definition';
import { BIGQUERY, DESTINATIONS, ELASTICSEARCH, isList, POSTGRES, SNOWFLAKE, TYPES } from './types';

const WHOLE_COLUMN: readonly Entry[] = [...REFUSED_COLUMNS, DOMAINS_IN_CDC];

const QUIRKS: readonly Entry[] = [
  { element: false, quirks: WHOLE_COLUMN },
  DATE_ARRAYS_IN_SNAPSHOT,
  NULL_ELEMENTS,
  { kinds: 'string enum', quirks: STRINGS, last: true },
  VECTORS,
  ...NUMBERS,
  DATES_AND_TIMESTAMPS,
  ...TIMES,
  ...BYTES_AND_ADDRESSES,
  ...JSON_AND_HSTORE,
  ...SHAPES,
  { element: true, step: stored, last: true },
];

const REMARKS: readonly Remark[] = [
  {
    to: ELASTICSEARCH,
    unconfirmed: 'PeerDB sends no mapping. The field’s type is the one that dynamic mapping should pick.',
  },
  { types: POSTGIS, note: 'The shape goes through WKT, as GEOS 3.14 writes it.' },
  {
    into: /^Array\(DateTime64/,
    phase: 'snapshot',
    note: 'ClickHouse 26.5, unlike 26.11, shows an element outside 1900 to 2299 as a time within those years.',
  },
  {
    kinds: 'float32 vector',
    to: SNOWFLAKE,
    phase: 'snapshot',
    unconfirmed: 'Snowflake’s floats have 64 bits, so a real may show more digits there.',
  },
  {
    to: SNOWFLAKE,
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
  { kinds: 'numeric', to: POSTGRES, note: 'Where no scale is declared, CDC drops trailing zeros.' },
  { types: POSTGIS, to: BIGQUERY, note: 'A shape is shown as PeerDB sends it. BigQuery itself keeps no SRID.' },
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

/** What depends on Elasticsearch's dynamic mapping. */
function inDocument({ to, type, column }: Context): Partial<Plan> | undefined {
  const array = type.kind === 'array';
  if (to !== 'elasticsearch') return undefined;
  if (column === 'object')
    return { via: [{ label: 'Document', text: 'nested under the column’s name' }], sequence: jsonFieldTypes(array) };
  return matchesType('text varchar bpchar citext', array ? type.element : type)
    ? { sequence: textTakenForDate(array) }
    : undefined;
}

const plan = planFrom({
  tool: 'peerdb',
  at: FILES.parse,
  destinations: DESTINATIONS,
  types: TYPES.map((row) => ({ at: ({ to }) => TYPES_CHOSEN_AT[to] ?? FILES.types, ...row })),
  domains: 'base',
  otherValues: 'sent',
  quirks: QUIRKS,
  arrayQuirks: [...WHOLE_COLUMN, ...ARRAYS],
  nullQuirks: NULLS,
  remarks: REMARKS,
  sent: SENT,
  finalColumn,
  refusesNull: isRequired,
  more: inDocument,
});

/** The extension's type that a declared one is taken for, since PeerDB goes by the bare name. It does tell enums apart. */
function namesakeOf(type: PgType, { settings }: PlanRequest): BaseType | undefined {
  if (type.kind !== 'composite' && type.kind !== 'range') return undefined;
  const vector = /^(?:vector|halfvec|sparsevec)$/.test(type.name) && settings.PEERDB_FORCE_INTERNAL_VERSION !== '0';
  return vector || /^(?:hstore|geometry|geography)$/.test(type.name) ? base(type.name) : undefined;
}

/** What PeerDB's code does under its default type system. */
export function planFromCode(request: PlanRequest): Plan {
  const type = underlying(genericType(request.type));
  const namesake = namesakeOf(type, request);
  if (!namesake) return plan(request);
  const step = wholeColumn(
    { type },
    {
      id: 'peerdb.mistaken-type',
      title: 'A type is taken for an extension’s',
      verdict: 'unknown',
      message: `PeerDB knows extension types by name alone, so it takes ${formatType(type)} for one. We don’t know what arrives.`,
      fix: { text: 'Rename the type in the source.' },
      evidence: FILES.kinds,
    },
  );
  return { ...plan({ ...request, type: namesake }), step };
}
