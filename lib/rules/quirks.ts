import type { Reading } from '../model/reading';
import type { Evidence, Fix } from './cause';
import type { DecimalSize } from './conditions';
import { applies, type Context, type Varying, type Where } from './context';
import type { HazardCase, NamedChange } from './hazard-rule';
import { HAZARD_IDS, HAZARDS, type HazardId } from './hazards';
import type { Affected } from './hazards/hazard';
import { type Result, type Step, UNKNOWN } from './rule';
import { matchesType } from './type-pattern';

/** For `becomes`: the tool passes these values on unchanged, so there is no finding. */
export const KEPT: unique symbol = Symbol('kept');

interface Listed extends Where {
  /** The value is now as the destination holds it: later entries and the destination's own step are skipped. */
  readonly last?: boolean;
  /** Among the quirks of arrays: it acts after the elements have been converted and joined. */
  readonly joined?: boolean;
  /** The destination does this with what the tool sends, so a recording of what is sent does not show it. */
  readonly onLoad?: boolean;
}

type FromCase = 'hazard' | 'id' | 'title' | 'verdict' | 'reach' | 'prominent' | 'ends' | 'rounded';

/** What a tool does with one hazard. Of the quirks for a hazard, the first that applies is used. */
export interface Quirk extends Listed, Pick<HazardCase, FromCase> {
  /**
   * NULL or another constant, REFUSED, UNKNOWN, KEPT, a named change such as CUT, or a function of the value. Absent
   * where a later entry does the harm. Later entries see the result, so it is spelled as Postgres would print it.
   */
  readonly becomes?:
    | Result
    | typeof KEPT
    | NamedChange
    | ((value: string, context: Context, reading: Reading) => Result);
  /** In place of `becomes`, a constant that depends on the column. */
  readonly substitute?: (context: Context) => string | null;
  /** The constant is not a value of the source's type, so later entries skip the values that have been replaced. */
  readonly verbatim?: boolean;
  /** If one element has the hazard, `becomes` says what happens to the whole array. */
  readonly wholeArray?: boolean;
  readonly limit?: Varying<number>;
  /** The decimal's precision and scale, if the column's type does not spell them. */
  readonly size?: Varying<DecimalSize>;
  /** Replaces parts of the hazard's own test, SQL or example. */
  readonly values?: Varying<Partial<Affected> | undefined>;
  /** Replaces the catalogue's sentence. It may hold `{destination}`, `{column}` and, for a constant, `{arrives}`. */
  readonly message?: Varying<string>;
  /** A sentence to add to the catalogue's. */
  readonly also?: Varying<string | undefined>;
  readonly unconfirmed?: Varying<string | undefined>;
  readonly fix?: Varying<Fix>;
  /** The evidence, if it is not that of the enclosing group. */
  readonly at?: Varying<Evidence>;
}

/** Rules of the tool's own, for what no hazard describes. */
export interface OwnStep extends Listed {
  readonly step: Varying<Step | false | undefined>;
}

/** A change of spelling that is no finding. */
export interface Spelling extends Listed {
  readonly print: (value: string, context: Context) => string;
}

/** Entries that share conditions or evidence. */
export interface Group extends Omit<Listed, 'joined'> {
  readonly at?: Varying<Evidence>;
  readonly quirks: readonly Entry[];
}

/** The entries that apply to a column act on its values in the order of the list. */
export type Entry = Quirk | OwnStep | Spelling | Group;

export type Chosen = (Quirk & { readonly at: Varying<Evidence> }) | OwnStep | Spelling;

export interface Selection {
  readonly entries: readonly Chosen[];
  /** One of them was marked `last`. */
  readonly complete: boolean;
}

function concerns(id: HazardId, { type, element }: Context): boolean {
  const { types, nullIn } = HAZARDS[id];
  return nullIn !== (element ? 'column' : 'array') && matchesType(types, type);
}

const isFor = (entry: Chosen, id: HazardId): boolean => 'hazard' in entry && entry.hazard === id;

/** The entries that apply to a column. `at` is the evidence of those that name none. */
export function select(list: readonly Entry[], context: Context, at: Varying<Evidence>): Selection {
  const entries: Chosen[] = [];
  const visit = (group: readonly Entry[], inherited: Varying<Evidence>, allOnLoad?: boolean): boolean =>
    group.some((entry) => {
      if (!applies(entry, context)) return false;
      const onLoad = entry.onLoad ?? allOnLoad;
      if ('quirks' in entry) return visit(entry.quirks, entry.at ?? inherited, onLoad) || entry.last;
      if (!('hazard' in entry)) entries.push({ ...entry, onLoad });
      else if (!concerns(entry.hazard, context) || entries.some((other) => isFor(other, entry.hazard))) return false;
      else entries.push({ ...entry, onLoad, at: entry.at ?? inherited });
      return entry.last;
    });
  return { complete: visit(list, at), entries };
}

export const AWKWARD_HAZARDS: readonly HazardId[] = HAZARD_IDS.filter((id) => HAZARDS[id].awkward);

/** Adds an unknown outcome for each of these hazards that has no quirk, keeping the catalogue's order among them. */
export function withUnknown(
  selection: Selection,
  hazards: readonly HazardId[],
  context: Context,
  at: Evidence,
): Selection {
  const entries = [...selection.entries];
  let next = 0;
  for (const hazard of hazards.filter((id) => concerns(id, context))) {
    const listed = entries.findIndex((entry) => isFor(entry, hazard));
    if (listed < 0) entries.splice(next++, 0, { hazard, becomes: UNKNOWN, at });
    else next = Math.max(next, listed + 1);
  }
  return { ...selection, entries };
}
