import type { BaseType, PgType } from '../../model/types';
import { sampleOf } from '../../sources/postgres/samples';
import type { Fix, Reach } from '../cause';
import type { DecimalSize } from '../conditions';
import type { Context } from '../context';
import type { Condition } from '../rule';
import type { TypePattern } from '../type-pattern';

/** Where a hazard begins, for those that depend on the tool or the column. */
export interface Limits {
  /** A count of bytes, digits or levels, or a year. */
  readonly limit: number;
  readonly size: DecimalSize;
  /** The fraction is rounded before the size is checked, which can carry. */
  readonly rounded: boolean;
}

/** The values that a hazard affects: a test, its twin in SQL, and an example. */
export type Affected = Condition & { readonly reach?: Reach };

export type ChangeName = 'cut' | 'rounded' | 'clamped' | 'base64' | 'hex' | 'dated' | 'julian';

/** A usual way to make a value fit, which tools choose by name. */
export interface Change {
  readonly message: (limits: Limits) => string;
  apply(value: string, type: PgType, limits: Limits): string;
  /** What later steps do to the changed value is not reported. */
  readonly ends?: boolean;
  /** Respells the values that fit already. */
  readonly tidy?: (value: string, limits: Limits) => string;
}

/** A kind of value that often does not survive replication, described once for all tools and destinations. */
export interface Hazard {
  /** A plural, as it stands inside a sentence: "years after 9999". */
  readonly name: string;
  /** Why these values are at risk, for a reader who has not met them. */
  readonly explanation: string;
  readonly types: TypePattern;
  /** The affected values of a type that `types` matches. Undefined where its declaration rules them out. */
  values(type: PgType, limits: Limits): Affected | undefined;
  /** It is about NULL in a column, or in an array, and not about a value. */
  readonly nullIn?: 'column' | 'array';
  /** The limits that it needs, with typical figures for examples. */
  readonly typical?: Partial<Limits>;
  /** `name` with the figures in it, for messages. */
  readonly subject?: (limits: Limits) => string;
  /** The heading of a finding in which the values are changed or replaced. */
  readonly title: string;
  /** The sentence of a finding in which they are changed, and not replaced by one constant. */
  readonly message?: string;
  readonly changes?: Partial<Record<ChangeName, Change>>;
  /** The verdict where they are changed or replaced. `lossy` if absent. */
  readonly verdict?: 'reshaped';
  /** `edge` if absent. */
  readonly reach?: Reach;
  readonly prominent?: boolean;
  /** Tools differ so much here that nothing can be assumed of one whose docs do not say. */
  readonly awkward?: boolean;
  readonly fix: Fix;
}

export function everyValue(type: PgType): Affected {
  return { witness: sampleOf(type) };
}

/** The values whose text matches a pattern that JavaScript and Postgres read alike. It must have no quote or backslash. */
export function whenMatches(witness: string, pattern: string): Affected {
  const expression = new RegExp(pattern);
  return { witness, when: (value) => expression.test(value), predicate: (column) => `${column}::text ~ '${pattern}'` };
}

/** For a quirk's `values`: a condition that depends on a base type, and is undefined where the type has no such values. */
export function ofBaseType(
  condition: (type: BaseType, context: Context) => Affected | undefined,
): (context: Context) => Partial<Affected> {
  return (context) => (context.type.kind === 'base' && condition(context.type, context)) || { witness: undefined };
}

/** To spread into a hazard by which every value of a type takes another form and nothing is lost. */
export const NEW_FORM = { values: everyValue, verdict: 'reshaped', reach: 'ordinary' } as const;

export const PARSE_IN_A_VIEW: Fix = { text: 'Parse it in a view in the destination.' };
export const REPLICATE_AS_TEXT: Fix = { text: 'Replicate the column as text.' };
