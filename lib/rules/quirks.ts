import { plainValue } from '../model/plain';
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

type FromCase = 'id' | 'title' | 'verdict' | 'reach' | 'prominent' | 'varies' | 'ends' | 'rounded';

/** What a tool does with one hazard. Of the quirks for a hazard, the first that applies is used. */
export interface Quirk extends Listed, Pick<HazardCase, FromCase> {
  readonly hazard: HazardId;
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
  /** Its `values` are only some of the hazard's, so a later quirk for the hazard is used too. */
  readonly narrow?: boolean;
  /** Replaces the catalogue's sentence. It may hold `{destination}`, `{column}` and, for a constant, `{arrives}`. */
  readonly message?: Varying<string>;
  /** A sentence to add to the catalogue's. */
  readonly also?: Varying<string | undefined>;
  readonly unconfirmed?: Varying<string | undefined>;
  readonly fix?: Varying<Fix>;
  /** The evidence, if it is not that of the enclosing group. */
  readonly at?: Varying<Evidence>;
}

/**
 * A finding that no hazard describes. It is about every value, unless it gives `values`, and is lossy unless `becomes`
 * or `verdict` says otherwise. Of the entries with one id, the first that applies is used.
 */
export interface OwnQuirk extends Omit<Quirk, 'hazard'> {
  readonly hazard?: undefined;
  readonly id: string;
  readonly title: string;
  readonly message: Varying<string>;
  /** It refuses the column, or makes it unknown, even for NULL. Later entries are skipped. */
  readonly wholeColumn?: true;
}

/** A step that is made elsewhere, such as a destination's. */
export interface OwnStep extends Listed {
  readonly step: Varying<Step | false | undefined>;
}

/** A change of spelling that is no finding. */
export interface Spelling extends Listed {
  readonly print: (value: string, context: Context) => string;
}

/** The value is stored as it now is, and is printed as answers print values of its type. */
export const PLAIN: Spelling = { print: (value, { type }) => plainValue(type, value), last: true };

/** Entries that share conditions or evidence. */
export interface Group extends Omit<Listed, 'joined'> {
  readonly at?: Varying<Evidence>;
  readonly quirks: readonly Entry[];
}

/** The entries that apply to a column act on its values in the order of the list. */
export type Entry = Quirk | OwnQuirk | OwnStep | Spelling | Group;

export type ChosenQuirk = (Quirk | OwnQuirk) & { readonly at: Varying<Evidence> };
export type Chosen = ChosenQuirk | OwnStep | Spelling;

export interface Selection {
  readonly entries: readonly Chosen[];
  /** One of them was marked `last`. */
  readonly complete: boolean;
}

function concerns(id: HazardId, { type, element }: Context): boolean {
  const { types, nullIn } = HAZARDS[id];
  return nullIn !== (element ? 'column' : 'array') && matchesType(types, type);
}

export const isQuirk = (entry: Exclude<Entry, Group>): entry is Quirk | OwnQuirk =>
  !('step' in entry || 'print' in entry);

/** Quirks with the same topic are alternatives. */
const topicOf = ({ hazard, narrow, id }: Quirk | OwnQuirk): string => (hazard && !narrow ? hazard : `${hazard} ${id}`);

const isFor = (entry: Chosen, topic: string): boolean => isQuirk(entry) && topicOf(entry) === topic;

/** The entries that apply to a column. `at` is the evidence of those that name none. */
export function select(list: readonly Entry[], context: Context, at: Varying<Evidence>): Selection {
  const entries: Chosen[] = [];
  const visit = (group: readonly Entry[], inherited: Varying<Evidence>, onLoad?: boolean): boolean =>
    group.some((entry) => {
      if (!applies(entry, context)) return false;
      if ('quirks' in entry) return visit(entry.quirks, entry.at ?? inherited, entry.onLoad ?? onLoad) || entry.last;
      if (!isQuirk(entry)) entries.push({ onLoad, ...entry });
      else if (entry.hazard && !concerns(entry.hazard, context)) return false;
      else if (entries.some((other) => isFor(other, topicOf(entry)))) return false;
      else entries.push({ onLoad, at: inherited, ...entry });
      return entry.last || 'wholeColumn' in entry;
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
