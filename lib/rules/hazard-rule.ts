import type { Reading } from '../model/reading';
import { type ArrayType, type PgType, underlying } from '../model/types';
import { sampleOf } from '../sources/postgres/samples';
import { whenSomeElement } from './arrays';
import type { Cause, Evidence } from './cause';
import { HAZARDS, type HazardId, typicalLimits } from './hazards';
import {
  type Affected,
  type Change,
  type ChangeName,
  everyValue,
  type Hazard,
  type Limits,
  REPLICATE_AS_TEXT,
} from './hazards/hazard';
import {
  chain,
  columnRule,
  nullRule,
  print,
  REFUSED,
  type Result,
  type RuleSpec,
  rule,
  type Step,
  UNCHANGED,
  UNKNOWN,
} from './rule';
import { matchesType } from './type-pattern';

/** One of the changes that the hazard describes itself. */
export interface NamedChange {
  readonly change: ChangeName;
}

export const CUT: NamedChange = { change: 'cut' };
export const ROUNDED: NamedChange = { change: 'rounded' };
export const CLAMPED: NamedChange = { change: 'clamped' };
export const BASE64: NamedChange = { change: 'base64' };
export const HEX: NamedChange = { change: 'hex' };
export const TO_JULIAN: NamedChange = { change: 'julian' };
export const ON_1970_01_01: NamedChange = { change: 'dated' };

/** What one tool or destination does with a hazard. All that it leaves out comes from the catalogue. */
export interface HazardCase
  extends Partial<Limits>,
    Partial<Pick<Cause, 'title' | 'message' | 'verdict' | 'reach' | 'prominent' | 'varies' | 'fix' | 'unconfirmed'>> {
  /** Absent where the catalogue has nothing like it. The case then has its own id, title and message. */
  readonly hazard?: HazardId;
  /** The id of the tool or destination. */
  readonly owner: string;
  /** The finding's id after the owner's. By default the hazard's, with `-stops` or `-unknown` for those outcomes. */
  readonly id?: string;
  readonly type: PgType;
  /** Absent where the harm is done by a later step, such as one that prints the value again. */
  readonly becomes?: Result | NamedChange | ((value: string, reading: Reading) => Result);
  /** Set where a function in `becomes` replaces the value, so that what later steps do to it is not reported. */
  readonly ends?: boolean;
  /** How the message names a constant in `becomes`, if later steps change it. */
  readonly arrives?: string;
  /** A sentence to add to the message. */
  readonly also?: string;
  /** Replaces parts of the hazard's own test, SQL or example. */
  readonly values?: Partial<Affected>;
  /** The rule acts on an array as a whole, if any of its elements has the hazard. */
  readonly within?: ArrayType;
  /** The column is refused or unknown whatever it holds, even NULL. */
  readonly wholeColumn?: boolean;
  readonly at: Evidence;
}

/** What a case without a hazard falls back on. */
const EVERY_VALUE: Hazard = {
  name: 'such values',
  explanation: '',
  types: '* array',
  values: everyValue,
  title: '',
  fix: REPLICATE_AS_TEXT,
};

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A value as a message names it. */
export function inWords(value: string | null): string {
  if (value === null) return 'NULL';
  if (value === '[]') return 'an empty array';
  if (value === '0x00') return 'a zero byte';
  return value.replace(/^(.{10})[T ]00:00:00(?:Z|\+00)?$/, '$1') || 'an empty string';
}

function limitsOf(hazard: Hazard, spec: HazardCase): Limits {
  const typical = typicalLimits(hazard);
  const missing = (['limit', 'size'] as const).find((name) => hazard.typical?.[name] && spec[name] === undefined);
  if (missing) throw new Error(`${spec.owner} gives no ${missing} for the hazard ${spec.hazard}.`);
  return { limit: spec.limit ?? typical.limit, size: spec.size ?? typical.size, rounded: spec.rounded ?? false };
}

function changeOf(hazard: Hazard, { change }: NamedChange): Change {
  const found = hazard.changes?.[change];
  if (!found) throw new Error(`The catalogue does not say how ${hazard.name} are ${change}.`);
  return found;
}

type Wording = Pick<Cause, 'title' | 'message' | 'verdict'> & { readonly suffix: string };

function wordingOf(hazard: Hazard, { becomes, arrives, within }: HazardCase, limits: Limits): Wording {
  const values = hazard.subject?.(limits) ?? hazard.name;
  const subject = within ? `arrays that hold ${values}` : values;
  if (becomes === REFUSED) {
    const title = `${capitalized(hazard.name)} stop the load`;
    return { suffix: '-stops', verdict: 'fails', title, message: `${capitalized(subject)} stop the load.` };
  }
  if (becomes === UNKNOWN) {
    const message = `We don’t know what happens to ${subject.replace(/,$/, '')}.`;
    return { suffix: '-unknown', verdict: 'unknown', title: `We don’t know what happens to ${hazard.name}`, message };
  }
  const changed = { suffix: '', verdict: hazard.verdict ?? 'lossy', title: hazard.title } as const;
  if (becomes === null || typeof becomes === 'string')
    return { message: `${capitalized(subject)} arrive as ${arrives ?? inWords(becomes)}.`, ...changed };
  if (typeof becomes === 'object') return { message: changeOf(hazard, becomes).message(limits), ...changed };
  return { message: hazard.message ?? `${capitalized(subject)} arrive changed.`, ...changed };
}

/** The rule for one case of a hazard. It changes nothing if the type cannot have such values. */
export function hazardRule(spec: HazardCase): Step {
  const hazard = spec.hazard ? HAZARDS[spec.hazard] : EVERY_VALUE;
  const type = underlying(spec.type);
  const limits = limitsOf(hazard, spec);
  if (!matchesType(hazard.types, type)) return UNCHANGED;
  const usual = hazard.values(type, limits);
  const values: Partial<Affected> | undefined = spec.values ? { ...usual, ...spec.values } : usual;
  const { witness, when, predicate, reach } = values ?? {};
  if (witness === undefined) return UNCHANGED;
  // A tool that has a test of its own may draw the line elsewhere.
  const digitLimit = (spec.values?.when ? spec.values : values)?.digitLimit;
  const { suffix, title, message, verdict } = wordingOf(hazard, spec, limits);
  const cause: RuleSpec = {
    id: `${spec.owner}.${spec.id ?? spec.hazard + suffix}`,
    hazard: spec.hazard,
    title: spec.title ?? title,
    verdict: spec.verdict ?? verdict,
    reach: spec.reach ?? reach ?? hazard.reach ?? (spec.hazard || when ? 'edge' : 'ordinary'),
    prominent: spec.prominent ?? hazard.prominent,
    varies: spec.varies,
    message: [spec.message ?? message, spec.also].filter(Boolean).join(' '),
    fix: spec.fix ?? hazard.fix,
    evidence: spec.at,
    unconfirmed: spec.unconfirmed,
    witness,
    when,
    predicate,
    digitLimit,
    becomes: undefined,
    ends: spec.ends,
  };
  if (spec.wholeColumn) return columnRule({ ...cause, digitLimit: undefined }, sampleOf(spec.type));
  const { becomes, within } = spec;
  if (typeof becomes === 'object' && becomes !== null) {
    const { apply, tidy, ends } = changeOf(hazard, becomes);
    const changing = rule({ ...cause, ends, becomes: (value) => apply(value, type, limits) });
    return tidy
      ? chain(
          changing,
          print((value) => tidy(value, limits)),
        )
      : changing;
  }
  if (within) return rule({ ...cause, ...whenSomeElement(within, hazard.nullIn ? undefined : cause), becomes });
  if (!hazard.nullIn) return rule({ ...cause, becomes });
  if (typeof becomes === 'function') throw new Error(`${cause.id} must say what NULL becomes with a constant.`);
  return nullRule({ ...cause, becomes: becomes ?? null });
}
