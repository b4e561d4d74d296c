import { InputError } from '../errors';
import type { Table } from '../model/catalog';
import type { Reading } from '../model/reading';
import { pacer } from '../pace';
import type { CastColumn } from '../rows';
import type { Cause } from '../rules/cause';
import { convert, rulesHitBy } from '../rules/rule';
import { severity, VERDICTS, type Verdict, worst } from '../rules/verdict';
import { formatType } from '../sources/postgres/format-type';
import type { Refusal } from '../sources/postgres/values';
import { sourceOfType } from '../sources/registry';
import type { Route, Settings } from '../tools/tool';
import { type Answer, type Finding, findingOf } from './answer';
import { type ColumnFacts, type Variant, variantsOf } from './plans';
import { answerReading, type ValueAnswer } from './value-answer';

/** A cell's verdict, or `invalid` where its own type refuses it. */
export type CellState = Verdict | 'invalid';

/** Cells that are not known to arrive recoverably. */
export const DAMAGED: readonly CellState[] = ['unknown', 'lossy', 'fails', 'invalid'];

/** A cause can do more harm in one column or phase than in another, and is then counted as two. */
type CauseName = Pick<Cause, 'id' | 'verdict'>;

/** The cells in one of some states, or those that a cause hits. */
export type CellFilter = { readonly states: readonly CellState[] } | CauseName;

export interface RowsCause {
  /** As in its first column. */
  readonly finding: Finding;
  readonly cells: number;
  /** Rows count from 0. */
  readonly columns: readonly { readonly name: string; readonly cells: number; readonly firstRow: number }[];
}

export interface RowsSummary {
  readonly rows: number;
  readonly verdict: Verdict;
  readonly cells: Readonly<Record<CellState, number>>;
  readonly columns: readonly { readonly name: string; readonly sourceType: string; readonly type: string | null }[];
  /** In order of harm. */
  readonly causes: readonly RowsCause[];
}

export interface RowsPreview {
  readonly summary: RowsSummary;
  readonly stateAt: (row: number, column: number) => CellState;
  /** The rows that have such a cell, in order. */
  readonly rowsWith: (filter: CellFilter) => number[];
  /** Worked out on demand, so that only the cells that are shown cost memory. */
  readonly cellAt: (row: number, column: number) => ValueAnswer | Refusal;
}

export interface RowsOptions {
  readonly snapshotOnly?: boolean;
  /** By column name. */
  readonly overrides?: ReadonlyMap<string, Settings>;
  /** In columns. */
  readonly onProgress?: (done: number, total: number) => void;
  readonly signal?: AbortSignal;
}

/** What befalls a cell. A column has few of these, which its cells share. */
interface Fate {
  readonly state: CellState;
  readonly causes: readonly Cause[];
  /** The fate with one more cause. */
  readonly next: Map<Cause, Fate>;
}

const VALUES_A_STEP = 4096;

export function sameCause(a: CauseName, b: CauseName): boolean {
  return a.id === b.id && a.verdict === b.verdict;
}

const newFate = (state: CellState, causes: readonly Cause[]): Fate => ({ state, causes, next: new Map() });

function withCause(fate: Fate, cause: Cause): Fate {
  let next = fate.next.get(cause);
  if (!next) {
    const causes = [...fate.causes, cause];
    next = fate.causes.some((own) => sameCause(own, cause)) ? fate : newFate(worst(causes), causes);
    fate.next.set(cause, next);
  }
  return next;
}

/** Another system's cells come as typed, so that system reads them here. */
function readingsOf({ column: { type }, values }: CastColumn): readonly (Reading | Refusal)[] {
  const { readValue } = sourceOfType(type);
  if (!readValue) return values;
  return values.map((cell) => {
    try {
      return 'error' in cell || cell.typed === undefined ? cell : readValue(type, cell.typed);
    } catch (error) {
      if (error instanceof InputError) return { error: error.message };
      throw error;
    }
  });
}

async function fatesOf(
  values: readonly (Reading | Refusal)[],
  index: Uint32Array,
  leading: readonly Variant[],
  pause: () => Promise<void>,
): Promise<Fate[]> {
  const [untouched, invalid] = [newFate('exact', []), newFate('invalid', [])];
  const steps = leading.map(({ plan }) => plan.step).filter(({ rules }) => rules.length);
  const fateOf = (reading: Reading | Refusal): Fate => {
    if ('error' in reading) return invalid;
    let fate = untouched;
    for (const step of steps) for (const rule of rulesHitBy(step, reading)) fate = withCause(fate, rule);
    return fate;
  };
  const byValue: Fate[] = [];
  for (let at = 0; at < values.length; at += VALUES_A_STEP) {
    await pause();
    byValue.push(...values.slice(at, at + VALUES_A_STEP).map(fateOf));
  }
  const fates = Array.from(index, (at) => byValue[at] ?? untouched);
  const { sequence, step } = leading[0]?.plan ?? {};
  if (!sequence || !step) return fates;
  const isHit = sequence.start();
  return fates.map((fate, row) => {
    const reading = values[index[row] ?? 0];
    const arrived = reading && !('error' in reading) ? convert(step, reading).result : null;
    return typeof arrived === 'string' && isHit(arrived) ? withCause(fate, sequence.cause) : fate;
  });
}

/** A cell that the rows before it get refused. */
function refusedInSequence(answer: ValueAnswer, cause: Cause): ValueAnswer {
  const hit = (own: Answer): Answer =>
    own.leads
      ? {
          ...own,
          value: undefined,
          refused: true,
          verdict: cause.verdict,
          findings: [...own.findings, findingOf(cause)],
        }
      : own;
  return { ...answer, verdict: cause.verdict, answers: answer.answers.map(hit) };
}

interface Judged {
  readonly cast: CastColumn;
  readonly values: readonly (Reading | Refusal)[];
  readonly variants: readonly Variant[];
  readonly fates: readonly Fate[];
}

function summarize(judged: readonly Judged[]): RowsSummary {
  const cells = { exact: 0, reshaped: 0, unknown: 0, lossy: 0, fails: 0, invalid: 0 };
  const causes = new Map<
    string,
    { finding: Finding; cells: number; columns: { name: string; cells: number; firstRow: number }[] }
  >();
  for (const { cast, fates } of judged) {
    const { name } = cast.column;
    const tallies = new Map<Fate, { count: number; firstRow: number }>();
    fates.forEach((fate, row) => {
      const tally = tallies.get(fate);
      if (tally) tally.count++;
      else tallies.set(fate, { count: 1, firstRow: row });
    });
    for (const [fate, { count, firstRow }] of tallies) {
      cells[fate.state] += count;
      for (const cause of fate.causes) {
        const key = `${cause.id} ${cause.verdict}`;
        const entry = causes.get(key) ?? { finding: findingOf(cause), cells: 0, columns: [] };
        causes.set(key, entry);
        entry.cells += count;
        const place = entry.columns.at(-1);
        if (place?.name === name) place.cells += count;
        else entry.columns.push({ name, cells: count, firstRow });
      }
    }
  }
  return {
    rows: judged[0]?.fates.length ?? 0,
    verdict: VERDICTS.findLast((verdict) => cells[verdict] > 0) ?? 'exact',
    cells,
    columns: judged.map(({ cast: { column }, variants }) => ({
      name: column.name,
      sourceType: formatType(column.type),
      type: variants[0]?.plan.type ?? null,
    })),
    causes: [...causes.values()].sort(
      (a, b) => severity(b.finding.verdict) - severity(a.finding.verdict) || b.cells - a.cells,
    ),
  };
}

/** What a route makes of rows that Postgres has read. Rejects with the signal's reason. */
export async function previewRows(
  route: Route,
  table: Table,
  columns: readonly CastColumn[],
  { snapshotOnly, overrides, onProgress, signal }: RowsOptions = {},
): Promise<RowsPreview> {
  const judged: Judged[] = [];
  const pause = pacer(signal);
  for (const cast of columns) {
    const { name, type, notNull } = cast.column;
    const facts: ColumnFacts = {
      notNull,
      key: table.primaryKey.includes(name),
      overrides: overrides?.get(name),
      snapshotOnly,
    };
    const variants = variantsOf(route, type, facts);
    const values = readingsOf(cast);
    const leading = variants.filter(({ leads }) => leads);
    judged.push({ cast, values, variants, fates: await fatesOf(values, cast.index, leading, pause) });
    onProgress?.(judged.length, columns.length);
  }
  const summary = summarize(judged);
  return {
    summary,
    stateAt: (row, column) => judged[column]?.fates[row]?.state ?? 'invalid',
    rowsWith(filter) {
      const matches = (fate: Fate): boolean =>
        'states' in filter ? filter.states.includes(fate.state) : fate.causes.some((own) => sameCause(own, filter));
      const hit = new Uint8Array(summary.rows);
      for (const { fates } of judged) {
        fates.forEach((fate, row) => {
          if (matches(fate)) hit[row] = 1;
        });
      }
      return [...hit.keys()].filter((row) => hit[row]);
    },
    cellAt(row, column) {
      const own = judged[column];
      const reading = own?.values[own.cast.index[row] ?? -1];
      if (!own || !reading) throw new RangeError(`There is no cell at row ${row}, column ${column}.`);
      if ('error' in reading) return reading;
      const answer = answerReading(route, own.cast.column.type, own.variants, reading);
      const cause = own.variants[0]?.plan.sequence?.cause;
      return cause && own.fates[row]?.causes.includes(cause) ? refusedInSequence(answer, cause) : answer;
    },
  };
}
