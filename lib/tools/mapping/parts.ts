import { destinationOf } from '../../destinations/registry';
import { type PgType, underlying } from '../../model/types';
import type { Evidence } from '../../rules/cause';
import type { Context } from '../../rules/context';
import { type Entry, select } from '../../rules/quirks';
import { type Step, UNCHANGED } from '../../rules/rule';
import { stepOf } from './steps';

// For a tool whose source is not Postgres alone, and which therefore uses the tables without `planFrom`.

/** The context of a nullable column on a route without settings, unless `more` says otherwise. */
export function contextOf(to: string, declared: PgType, more?: Partial<Context>): Context {
  const column = { notNull: false, key: false, element: false, column: '' };
  const destination = destinationOf(to).name;
  return { to, destination, settings: {}, declared, type: underlying(declared), ...column, ...more };
}

/** The quirks that apply as one step. `end` follows them, unless one is marked `last`. */
export function quirksStep(
  tool: string,
  quirks: readonly Entry[],
  context: Context,
  at: Evidence,
  end = UNCHANGED,
): Step {
  const { entries, complete } = select(quirks, context, at);
  return stepOf(entries, context, { owner: tool, nulls: UNCHANGED }, complete ? UNCHANGED : end);
}
