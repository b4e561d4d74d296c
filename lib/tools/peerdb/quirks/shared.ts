import type { Sent } from '../../../destinations/destination';
import { destinationOf } from '../../../destinations/registry';
import type { Evidence } from '../../../rules/cause';
import type { Context } from '../../../rules/context';
import type { Entry, Quirk } from '../../../rules/quirks';
import type { Step } from '../../../rules/rule';
import { FILES } from '../evidence';
import { declaresNotNull, SNOWFLAKE, TEXT } from '../types';

export const RAW_OR_HEX = { PEERDB_CLICKHOUSE_BINARY_FORMAT: ['raw', 'hex'] };

export const REFUSAL_INFERRED = 'The refusal is inferred from the range that {destination} documents.';

/** PeerDB's own quirks cover long values and NULL, and its notes cover time zones. */
export const SENT: Sent = { handled: ['length', 'zone', 'null'] };

/** The destination's own step, for use in the middle of a list. */
export const stored = ({ to, column, type }: Context): Step => destinationOf(to).store(column, type, SENT);

/** CDC stages rows as JSON, and a snapshot writes Avro. */
export const writtenAt = ({ phase }: Context): Evidence => (phase === 'cdc' ? FILES.staging : FILES.avro);

/** The destination's column refuses NULL. */
export function isRequired(context: Context): boolean {
  const { to, notNull, key, column } = context;
  return (notNull && declaresNotNull(column, context)) || (key && (to === 'postgres' || to === 'snowflake'));
}

/** PeerDB may send NULL in place of a value: always in CDC, and in a snapshot if the source column is nullable. */
export function maySendNull({ phase, notNull, element, settings }: Context): boolean {
  return !element && (phase === 'cdc' || !notNull || settings.PEERDB_AVRO_NULLABLE_LAX === 'true');
}

const emptyStringDoubt = ({ column }: Context): string | undefined =>
  TEXT.test(column)
    ? undefined
    : 'PeerDB sends an empty string, and we don’t know whether {destination} loads that as {column}.';

/** To spread into a quirk: PeerDB sends NULL where it may, and otherwise the type's zero. */
export function nullOr(zero: string): Pick<Quirk, 'substitute' | 'unconfirmed' | 'verbatim'> {
  return {
    substitute: (context) => (maySendNull(context) ? null : zero),
    unconfirmed: (context) => (zero || maySendNull(context) ? undefined : emptyStringDoubt(context)),
    verbatim: !zero,
  };
}

export const MAX_BYTES = 15 * 1024 * 1024;

/** A value of more than 15 MiB is emptied: in CDC everywhere but in Elasticsearch, in a snapshot only for Snowflake. */
export function overLong(inCdc: string, values?: Quirk['values']): Entry {
  const long = { hazard: 'over-long', limit: MAX_BYTES, values, verbatim: true } as const;
  const unconfirmed = inCdc ? undefined : emptyStringDoubt;
  return {
    element: false,
    at: writtenAt,
    quirks: [
      { ...long, phase: 'cdc', if: ({ to }) => to !== 'elasticsearch', becomes: inCdc, unconfirmed },
      { ...long, phase: 'snapshot', to: SNOWFLAKE, ...nullOr('') },
    ],
  };
}
