import { storeInBigQuery } from '../../destinations/bigquery';
import { storeInClickHouse } from '../../destinations/clickhouse';
import { textColumn } from '../../destinations/columns/text';
import type { Destination } from '../../destinations/destination';
import { storeInPostgres } from '../../destinations/postgres';
import { storeInSnowflake } from '../../destinations/snowflake';
import type { PgType } from '../../model/types';
import { convert, REFUSED, type Result, type RuleSpec, rule, type Step, UNKNOWN } from '../../rules/rule';
import type { Settings } from '../tool';
import type { Target } from './kinds';

/** One column on its way to one destination, in one phase. */
export interface Leg {
  readonly to: Target;
  readonly destination: Destination;
  readonly cdc: boolean;
  readonly settings: Settings;
  /** The type that holds the value, or each element, without `Nullable`. */
  readonly column: string;
  /** The value is an element of an array. */
  readonly element: boolean;
  /** PeerDB may send NULL in place of a value: always in CDC, and in a snapshot if the source column is nullable. */
  readonly mayClear: boolean;
  /** The destination column refuses NULL. */
  readonly required: boolean;
  /** What the destination column makes of NULL. */
  readonly nulls: Step;
}

const STORES = {
  postgres: storeInPostgres,
  bigquery: storeInBigQuery,
  snowflake: storeInSnowflake,
  clickhouse: storeInClickHouse,
};

/** The destination's own step for a value that is sent unchanged. */
export function store({ to, column, destination }: Pick<Leg, 'to' | 'column' | 'destination'>, type: PgType): Step {
  return to === 'elasticsearch' ? textColumn(destination, type) : STORES[to](column, type);
}

export function isText({ column }: Pick<Leg, 'column'>): boolean {
  return /^(?:text|string|lowcardinality\(string\))$/i.test(column);
}

type Replacement = Omit<RuleSpec, 'verdict' | 'message' | 'becomes'> & {
  /** The sentence, given the words for what arrives. */
  readonly says: (arrives: string) => string;
};

/** An arrived value as a message names it. */
export function inWords(arrived: Result): string {
  if (typeof arrived !== 'string') return 'NULL';
  return arrived.replace(/^(.{10})[T ]00:00:00(?:Z|\+00)?$/, '$1') || 'an empty string';
}

/** A rule by which PeerDB sends `substitute`, which may be NULL, in a value's place. */
export function replaced(leg: Leg, substitute: string | null, { says, ...spec }: Replacement): Step {
  const { name, evidence } = leg.destination;
  if (substitute === null && leg.required) {
    return rule({
      ...spec,
      id: `${spec.id}-refused`,
      verdict: 'fails',
      message: says('NULL, which the NOT NULL column refuses'),
      becomes: REFUSED,
      ...(evidence.kind !== 'engine' && { unconfirmed: `The refusal is inferred from how ${name} treats NOT NULL.` }),
    });
  }
  const { result, reported } = convert(leg.nulls, { text: substitute });
  const unreadable = substitute === '' && !isText(leg);
  return rule({
    unconfirmed: unreadable
      ? `PeerDB sends an empty string, and it is not known whether ${name} loads that as ${leg.column}.`
      : reported[0]?.unconfirmed,
    ...spec,
    verdict: 'lossy',
    message: says(inWords(result)),
    becomes: substitute,
  });
}

/** A rule by which PeerDB clears a value: to NULL where it may, else to `zero`. */
export function cleared(leg: Leg, zero: string, spec: Replacement): Step {
  return replaced(leg, leg.mayClear && !leg.element ? null : zero, spec);
}

/** To spread into a rule whose outcome no source settles. */
export const UNSETTLED = { verdict: 'unknown', reach: 'edge', becomes: UNKNOWN } as const;

/** To spread into a rule whose unusual value stops the load. */
export const STOPS = { verdict: 'fails', reach: 'edge', becomes: REFUSED } as const;

export const TYPE_SYSTEM_PG = {
  text: 'Create the mirror with the type system PG.',
  setting: { name: 'system', value: 'PG' },
};

export const CAST_IN_A_VIEW = { text: 'Parse it in a view in the destination.' };
