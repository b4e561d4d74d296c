import { nullable } from '../../destinations/clickhouse';
import { isBare } from '../../model/plain';
import { baseName } from '../../model/types';
import { flatJson, type Join } from '../../rules/arrays';
import type { Context } from '../../rules/context';
import { UNKNOWN } from '../../rules/rule';
import { INTEGERS } from '../../rules/type-pattern';
import { formatType } from '../../sources/postgres/format-type';
import { sampleOf } from '../../sources/postgres/samples';
import { planFrom, type TypeRow } from '../mapping';
import type { Plan } from '../tool';
import { PAGE } from './evidence';
import { DOCUMENTED_ARRAYS, DOCUMENTED_VALUES } from './quirks/documented';
import { NULLS } from './quirks/nulls';
import { SENT } from './quirks/shared';
import { addsNullable, BIGQUERY, CLICKHOUSE, DESTINATIONS, ELASTICSEARCH, POSTGRES, SNOWFLAKE } from './types';

const SUBDOCUMENT = 'unnested subdocument';
const TEXT = ['STRING', 'STRING', 'String', 'text'];
const BINARY = ['BYTES', 'BINARY', 'String', 'text'];
const TIME_ARRAYS = 'date[] timestamp[] timestamptz[]';
const ARRAYS = `int2[] int4[] int8[] float4[] float8[] bool[] varchar[] text[] ${TIME_ARRAYS}`;

function withoutNulls({ type }: Context): Join {
  const join = flatJson(isBare(type));
  return (elements, source) =>
    join(
      elements.filter((item) => item !== null),
      source,
    );
}

/** PeerDB's table, with each cell as it is printed. It has no Elasticsearch column for arrays. */
const TYPES: readonly TypeRow[] = [
  { types: TIME_ARRAYS, to: CLICKHOUSE, column: 'String' },
  { types: ARRAYS, to: SNOWFLAKE, column: 'VARIANT', elements: 'nested' },
  { types: ARRAYS, to: CLICKHOUSE, column: 'Array<{element}>', elements: withoutNulls },
  { types: ARRAYS, to: ['postgres', 'bigquery'], column: 'ARRAY<{element}>', elements: withoutNulls },
  { element: true, types: 'float8', to: ['postgres', 'bigquery'], column: 'DOUBLE PRECISION' },
  { element: true, to: POSTGRES, column: ({ type }: Context) => baseName(type)?.toUpperCase() },
  { element: true, types: INTEGERS, to: BIGQUERY, column: 'INT' },
  { element: true, types: 'bool', to: BIGQUERY, column: 'BOOL' },
  {
    types: 'uuid hstore geography geometry',
    to: ELASTICSEARCH,
    column: UNKNOWN,
    asPrinted: 'Coming soon!',
    finding: {
      id: 'not-yet',
      title: 'Announced, but not mapped',
      message: 'PeerDB’s docs list the type as still to come, and do not say what happens to it until then.',
      fix: { text: 'See what its code does.' },
    },
  },
  { types: 'int2', column: ['smallint', 'INTEGER', 'INTEGER', 'Int16', 'long'] },
  { types: 'int4', column: ['integer', 'INTEGER', 'INTEGER', 'Int32', 'long'] },
  { types: 'int8', column: ['bigint', 'INTEGER', 'INTEGER', 'Int64', 'long'] },
  { types: 'float4', column: ['float4', 'FLOAT', 'FLOAT', 'Float32', 'float'] },
  { types: 'float8', column: ['double precision', 'FLOAT', 'FLOAT', 'Float64', 'float'] },
  { types: 'numeric', column: ['numeric', 'BIGNUMERIC', 'NUMBER', 'Decimal', 'text'] },
  { types: 'bool', column: ['bool', 'BOOLEAN', 'BOOLEAN', 'Bool', 'boolean'] },
  { types: 'char', column: ['CHAR', 'STRING', 'STRING', 'FixedString(1)', 'text'] },
  ...['varchar', 'text', 'inet', 'cidr', 'macaddr'].map((name) => ({ types: name, column: [name, ...TEXT] })),
  ...['bit', 'varbit', 'bytea'].map((name) => ({ types: name, column: [name, ...BINARY] })),
  { types: 'uuid', column: ['uuid', 'STRING', 'STRING', 'uuid', UNKNOWN] },
  { types: 'date', column: ['date', 'DATE', 'DATE', 'Date', 'date'] },
  { types: 'time', column: ['time', 'TIME', 'TIME', 'String', 'date'] },
  { types: 'timestamp', column: ['timestamp', 'TIMESTAMP', 'TIMESTAMP_NTZ', 'DateTime64(6)', 'date'] },
  { types: 'timestamptz', column: ['timestamp with time zone', 'TIMESTAMP', 'TIMESTAMP_TZ', 'DateTime64(6)', 'date'] },
  { types: 'json', column: ['json', 'JSON', 'VARIANT', 'String', SUBDOCUMENT] },
  { types: 'jsonb', column: ['jsonb', 'JSON', 'VARIANT', 'String', SUBDOCUMENT] },
  { types: 'hstore', column: ['hstore', 'JSON', 'VARIANT', 'String', UNKNOWN] },
  { types: 'geography', column: ['geography', 'GEOGRAPHY', 'GEOGRAPHY', 'String', UNKNOWN] },
  { types: 'geometry', column: ['geometry', 'GEOGRAPHY', 'GEOMETRY', 'String', UNKNOWN] },
];

/** The cells that the destination spells otherwise. */
const SPELLINGS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  postgres: { 'ARRAY<{element}>': '{element}[]' },
  bigquery: { INTEGER: 'INT64', INT: 'INT64', FLOAT: 'FLOAT64', 'DOUBLE PRECISION': 'FLOAT64', BOOLEAN: 'BOOL' },
  clickhouse: { 'Array<{element}>': 'Array({element})', uuid: 'UUID' },
  elasticsearch: { [SUBDOCUMENT]: 'object' },
};

function spell(cell: string, { to, type }: Context): string {
  // A bare `bit` would mean one bit.
  if (cell === 'numeric' || cell === 'bit') return formatType(type).replace('bit(1)', 'bit');
  if (type.kind !== 'base' || type.name !== 'numeric' || cell === 'text') return SPELLINGS[to]?.[cell] ?? cell;
  const { precision = Infinity, scale = 0 } = type;
  if (to === 'clickhouse')
    return precision <= 76 && scale <= 38 ? `${cell}(${precision}, ${scale})` : `${cell}(76, 38)`;
  return precision <= 38 && scale <= 37 ? `${cell}(${precision},${scale})` : `${cell}(38,20)`;
}

function more({ to, type, column }: Context): Partial<Plan> | undefined {
  if (column === 'object') return { via: [{ label: 'Document', text: 'unnested' }] };
  const spatial = type.kind === 'base' && type.name.startsWith('geo') && to !== 'clickhouse';
  return spatial ? { claims: [sampleOf({ ...type, srid: type.srid ?? 4326 })] } : undefined;
}

const FORM_ASSUMED = 'PeerDB’s docs name the column’s type, but not how the value is spelled in it.';

/** What PeerDB's docs say. They have nothing on nullability, so the settings decide that as they do in its code. */
export const planFromDocs = planFrom({
  tool: 'peerdb',
  at: PAGE,
  destinations: DESTINATIONS,
  types: TYPES,
  domains: 'unknown',
  otherValues: 'sent',
  quirks: DOCUMENTED_VALUES,
  arrayQuirks: DOCUMENTED_ARRAYS,
  nullQuirks: NULLS,
  remarks: [
    { types: `${TIME_ARRAYS} hstore geometry geography`, into: /^String$/, unconfirmed: FORM_ASSUMED },
    { types: TIME_ARRAYS, to: SNOWFLAKE, unconfirmed: FORM_ASSUMED },
  ],
  sent: SENT,
  spell,
  finalColumn: (context) => (addsNullable(context) ? nullable(context.column) : context.column),
  more,
});
