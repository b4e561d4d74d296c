import { packBits } from '../../encodings/debezium';
import { fromBase64, toBase64 } from '../../model/text/bytes';
import type { Context } from '../../rules/context';
import { CUT } from '../../rules/hazard-rule';
import { type Entry, KEPT } from '../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../rules/rule';
import { matchesType } from '../../rules/type-pattern';
import { planFrom, type TypeRow } from '../mapping';
import { CONNECTOR_DOCS, SINK_DOCS } from './evidence';
import { FORMS } from './quirks/messages';
import { DECIMALS, DOCUMENTED_TYPES, JDBC, KAFKA, TIMES, when } from './settings';
import { DESTINATIONS, scaleOf, TYPES } from './types';
import { encode } from './values';

/** Where the docs differ from the code, or do not say. */
const EXCEPTIONS: readonly TypeRow[] = [
  { types: 'varbit', kind: 'Bits' },
  { types: 'sparsevec', to: KAFKA, column: 'io.debezium.data.SparseVector' },
  { kinds: 'Bits', to: JDBC, column: 'bit varying' },
  { kinds: 'Decimal', to: JDBC, column: (context) => (scaleOf(context) > 38 ? UNKNOWN : undefined) },
  { kinds: 'Uuid', to: JDBC, column: 'text' },
  { kinds: 'MicroDuration', to: JDBC, column: 'bigint' },
];

const isDocumented = ({ declared, settings }: Context): boolean =>
  matchesType(DOCUMENTED_TYPES, declared) && settings[TIMES] !== 'structured';

const INFINITIES = ['9223372036825200000', '-9223372036832400000'] as const;

function documentedJson(value: string, context: Context): string {
  const { kind, type } = context;
  if (value.endsWith('infinity') && kind === 'MicroTimestamp') return INFINITIES[value.startsWith('-') ? 1 : 0];
  if (kind === 'Point') return encode(value, context).replace(/,"wkb".*/, '}');
  if (kind !== 'Bits' || !matchesType('bit', type)) return encode(value, context);
  const bytes = new Uint8Array(Math.ceil(value.length / 8));
  bytes.set(fromBase64(packBits(value)));
  return `"${toBase64(bytes)}"`;
}

const STATED: readonly Entry[] = [
  {
    hazard: 'infinite-date',
    to: KAFKA,
    kinds: 'MicroTimestamp',
    message: `The values infinity and -infinity arrive as ${INFINITIES.join(' and ')}.`,
  },
  { hazard: 'numeric-nan', ...when(DECIMALS, 'double', 'string'), becomes: KEPT },
  { hazard: 'number-as-double', types: 'numeric', kinds: 'FLOAT64' },
  { hazard: 'late-year', kinds: 'NanoTimestamp', limit: 2262, becomes: REFUSED },
  { hazard: 'early-year', kinds: 'NanoTimestamp', limit: 1677, becomes: REFUSED },
  { hazard: 'seconds-cut', kinds: 'Time Timestamp', limit: 3, becomes: CUT },
  { hazard: 'timetz-offset' },
  { hazard: 'interval-months', kinds: 'MicroDuration' },
  { hazard: 'money-as-number' },
  { to: KAFKA, quirks: [...FORMS, { print: documentedJson, last: true }] },
];

export const planFromDocs = planFrom({
  tool: 'debezium',
  at: ({ to }) => (to === 'kafka' ? CONNECTOR_DOCS : SINK_DOCS),
  destinations: DESTINATIONS,
  types: [...EXCEPTIONS, ...TYPES.filter((row) => !row.finding)].map((row) => ({ ...row, if: isDocumented })),
  domains: 'base',
  otherValues: 'unknown',
  quirks: STATED,
});
