import { destinationOf } from '../../destinations/registry';
import { type PgType, underlying } from '../../model/types';
import type { Evidence } from '../../rules/cause';
import { applies, type Context, sentence } from '../../rules/context';
import { type Entry, select } from '../../rules/quirks';
import { type Step, UNCHANGED } from '../../rules/rule';
import type { Plan } from '../tool';
import type { Remark } from './mapping';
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

/** What the remarks that apply add to a plan. */
export function remarksOn(remarks: readonly Remark[], context: Context): Pick<Plan, 'notes' | 'unconfirmed'> {
  const applying = remarks.filter((remark) => applies(remark, context));
  const all = (part: 'note' | 'unconfirmed'): string[] =>
    applying.flatMap((remark) => sentence(remark[part], context) ?? []);
  return { notes: all('note'), unconfirmed: all('unconfirmed').join(' ') || undefined };
}
