import type { Sent } from '../../destinations/destination';
import type { Evidence } from '../../rules/cause';
import type { Context, Varying, Where } from '../../rules/context';
import type { Entry } from '../../rules/quirks';
import type { Plan } from '../tool';
import type { TypeTable } from './type-table';

/** Something that an answer says besides its findings. Every remark that applies is used. */
export interface Remark extends Where {
  readonly note?: string;
  /** An inference that the whole answer rests on. */
  readonly unconfirmed?: string;
}

/** What one tool does with Postgres's types and values, according to either its code or its docs. */
export interface Mapping extends TypeTable {
  /** The tool's id, with which the ids of its findings start. */
  readonly tool: string;
  /** The evidence of each row and quirk that names none of its own. */
  readonly at: Varying<Evidence>;
  /** What the tool calls its own types, such as "Airbyte type". Answers show the kind under this label. */
  readonly kindLabel?: string;
  /** `base`: a domain is treated as its base type, unless a row or quirk for `domain` comes first. */
  readonly domains: 'base' | 'unknown';
  /**
   * What becomes of an awkward value for which there is no quirk. `sent`: the code or a recording shows that it goes
   * to the destination unchanged. `unknown`: only the types are known.
   */
  readonly otherValues: 'sent' | 'unknown';
  /** For values, and for the elements of arrays. The destination's own step follows them. */
  readonly quirks?: readonly Entry[];
  /** For arrays as a whole. They act before the elements are converted, unless they are marked `joined`. */
  readonly arrayQuirks?: readonly Entry[];
  /** For NULL in a column. What the destination makes of NULL follows them. Their context has the final column type. */
  readonly nullQuirks?: readonly Entry[];
  readonly remarks?: readonly Remark[];
  /** Replaces the usual sentence for a type that has no row. */
  readonly withoutRow?: (context: Context) => string;
  /** What the destination's step should know of the values, such as that the tool deals with their length. */
  readonly sent?: Varying<Sent | undefined>;
  /** Turns a cell as the vendor's docs print it into a type that the destination accepts. Answers show both. */
  readonly spell?: (cell: string, context: Context) => string;
  /** The column's final type, such as `Nullable(T)` for `T`. */
  readonly finalColumn?: (context: Context) => string;
  /** Whether a NULL that the tool puts in a value's place stops the load. The context has the final column type. */
  readonly refusesNull?: (context: Context) => boolean;
  /** More for the plan: claims, details, or harm that depends on earlier rows. */
  readonly more?: (context: Context) => Partial<Plan> | undefined;
}
