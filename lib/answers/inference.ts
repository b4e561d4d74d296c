import { InputError } from '../errors';
import type { RowProblem } from '../formats/row-sink';
import type { Cause } from '../rules/cause';
import type { Result } from '../rules/rule';
import { severity, type Verdict, worst } from '../rules/verdict';
import {
  type ColumnKind,
  type Converted,
  columnName,
  FILES,
  type Layout,
  NO_TYPE,
  PAGE,
  type Place,
  readOptionalSchema,
  type ScannedColumn,
  type ScannedValue,
  SHARED_NAME,
  scan,
  typeEvidence,
} from '../tools/extras/inference';
import type { Basis, Route } from '../tools/tool';
import { type Answer, answerOf, type Finding, findingOf, type Outcome, outcomeOf } from './answer';
import { allSettings } from './routes';

export interface InferredFinding extends Finding {
  /** How many rows it holds for. */
  readonly rows: number;
}

/** `value` is what becomes of the column's first value other than null; the verdict covers all its values. */
export interface InferredAnswer extends Answer {
  readonly kind: ColumnKind;
  readonly findings: readonly InferredFinding[];
}

/** What happens to one value on one basis. */
export interface ValueResult extends Outcome {
  readonly verdict: Verdict;
  /** Of its worst finding. */
  readonly message?: string;
}

export interface SeenValue extends Place {
  /** As it was written, with its quotes. Here and in the fates, a very long text is cut and ends in "…". */
  readonly json: string;
  /** The kind that it would give a new column. */
  readonly kinds: Readonly<Record<Basis, ColumnKind>>;
  /** Set if the version in Artie's docs reads it as a date or time. `fates.documented.value` is then that, printed again. */
  readonly layout?: Layout;
  readonly fates: Readonly<Record<Basis, ValueResult>>;
}

export interface InferredColumn {
  /** The key as it was written. */
  readonly name: string;
  readonly destinationName: string;
  readonly verdict: Verdict;
  /** The leading basis first. */
  readonly answers: readonly InferredAnswer[];
  /** The bases give it another kind, or its first value arrives otherwise. */
  readonly differs: boolean;
  /** The optional schema gives its kind, so it exists before any row. */
  readonly declared: boolean;
  /** Where its key first stands, null or not; absent where only the schema has it. */
  readonly seen?: Place;
  /** Its first value other than null, which decides its kind and creates it unless it is declared. */
  readonly first?: SeenValue;
  /** Rows in which it is null or missing. */
  readonly nulls: number;
  /** Later values that are of another kind or lose something, counted on each basis and on either. */
  readonly misfitCounts: Readonly<Record<Basis | 'either', number>>;
  /** The worst of them first, and among equals the earliest. Twenty are listed unless more are asked for. */
  readonly misfits: readonly SeenValue[];
}

export interface Inference {
  readonly rows: number;
  readonly verdict: Verdict;
  readonly columns: readonly InferredColumn[];
  readonly problems: readonly RowProblem[];
}

export interface InferenceOptions {
  /** How many misfits to list for a key. All are counted. */
  readonly mostMisfits?: (key: string) => number | undefined;
}

const LISTED_MISFITS = 20;
const SHOWN_CHARACTERS = 500;

function shown(text: string): string {
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS).replace(/\p{Surrogate}$/u, '')}…` : text;
}

const shownOutcome = (result: Result): Outcome => outcomeOf(typeof result === 'string' ? shown(result) : result);

function resultOf({ result, causes }: Converted): ValueResult {
  const verdict = worst(causes);
  return { ...shownOutcome(result), verdict, message: causes.find((cause) => cause.verdict === verdict)?.message };
}

function seenValue({ row, line, raw, own: { layout, ...kinds }, converted }: ScannedValue): SeenValue {
  const fates = { implemented: resultOf(converted.implemented), documented: resultOf(converted.documented) };
  return { row, line, json: shown(raw), kinds, layout, fates };
}

/** What is known of a column only once all rows are read. */
interface Totals {
  readonly nulls: number;
  readonly sharesName: boolean;
}

function findingsOf(column: ScannedColumn, basis: Basis, { nulls, sharesName }: Totals): InferredFinding[] {
  const found = (cause: Cause, rows: number, before?: string | null, result?: Result): InferredFinding => ({
    ...findingOf(
      cause,
      before === undefined || result === undefined ? undefined : { before, after: shownOutcome(result) },
    ),
    // It has happened in these very rows, however rare it is elsewhere.
    reach: 'ordinary',
    rows,
  });
  const writer = column.writers?.[basis];
  if (!writer) return [found(basis === 'documented' ? { ...NO_TYPE, evidence: PAGE } : NO_TYPE, nulls)];
  const tallies = column.tallies[basis];
  const ofNulls = nulls ? writer.empty.causes.filter(({ id }) => !tallies.has(id)) : [];
  return [
    ...[...tallies.values()].map(({ cause, rows, raw, result }) => found(cause, rows, shown(raw), result)),
    ...ofNulls.map((cause) => found(cause, nulls, null, writer.empty.result)),
    ...(sharesName && basis === 'implemented' ? [found(SHARED_NAME, column.values)] : []),
  ].sort((a, b) => severity(b.verdict) - severity(a.verdict));
}

function answerBasis(column: ScannedColumn, basis: Basis, leads: boolean, to: string, totals: Totals): InferredAnswer {
  const writer = column.writers?.[basis];
  const findings = findingsOf(column, basis, totals);
  const first = column.first?.converted[basis] ?? writer?.empty;
  const plan = {
    type: writer?.type ?? null,
    evidence: basis === 'documented' ? [PAGE] : [FILES.inference, typeEvidence({ to })],
  };
  return {
    ...answerOf({ basis, leads, plan }, worst(findings), findings, findings),
    ...(first && outcomeOf(first.result)),
    kind: writer?.kind ?? 'invalid',
    findings,
  };
}

/**
 * Artie's inference on JSON or JSON Lines, into the route's destination. `schema` is the text of the optional schema.
 * Throws an InputError on a schema that cannot be read, and on a text with nothing in it.
 */
export function inferColumns(route: Route, text: string, schema = '', options: InferenceOptions = {}): Inference {
  if (route.tool !== 'artie') throw new InputError('Only Artie infers columns from JSON.');
  const to = route.to;
  const listing = { lead: route.lead, most: (key: string) => options.mostMisfits?.(key) ?? LISTED_MISFITS };
  const { rows, columns: scanned, problems } = scan(text, readOptionalSchema(schema), to, allSettings(route), listing);
  if (!rows && !problems.length && !scanned.length)
    throw new InputError('There is no JSON object here: give one, an array of them, or one a line.');
  const order: readonly Basis[] =
    route.lead === 'documented' ? ['documented', 'implemented'] : ['implemented', 'documented'];
  const names = scanned.map(({ name }) => columnName(name, to));
  const uses = new Map<string, number>();
  for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
  const columns = scanned.map((column, at): InferredColumn => {
    const destinationName = names[at] ?? column.name;
    const totals = { nulls: rows - column.values, sharesName: uses.get(destinationName) !== 1 };
    const answers = order.map((basis) => answerBasis(column, basis, basis === route.lead, to, totals));
    const [one, other] = answers;
    return {
      name: column.name,
      destinationName,
      verdict: worst(answers.filter(({ leads }) => leads)),
      answers,
      differs: one?.kind !== other?.kind || one?.value !== other?.value,
      declared: column.declared !== undefined,
      seen: column.seen,
      first: column.first && seenValue(column.first),
      nulls: totals.nulls,
      misfitCounts: column.mismatchCounts,
      misfits: Object.values(column.mismatches).reverse().flat().slice(0, listing.most(column.name)).map(seenValue),
    };
  });
  return { rows, verdict: worst(columns), columns, problems };
}
