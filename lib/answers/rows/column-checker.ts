import { InputError } from '../../errors';
import { excerpt } from '../../formats/row-sink';
import type { Column } from '../../model/catalog';
import type { Reading } from '../../model/reading';
import type { CastCell, CastColumn } from '../../rows/cast';
import { reinterpretedTest } from '../../rows/reinterpreted';
import type { Cause } from '../../rules/cause';
import { convert, rulesHitBy } from '../../rules/rule';
import { type Verdict, worst } from '../../rules/verdict';
import { sourceOfType } from '../../sources/registry';
import type { Route } from '../../tools/tool';
import { type Answer, findingOf } from '../answer';
import { type ColumnFacts, variantsOf } from '../plans';
import { answerReading, type ValueAnswer } from '../value-answer';

/** A cell's verdict, or `invalid` where its own type refuses it. */
export type CellState = Verdict | 'invalid';

/** A cause can do more harm in one column or phase than in another, and is then counted as two. */
export type CauseName = Pick<Cause, 'id' | 'verdict'>;

export function sameCause(a: CauseName, b: CauseName): boolean {
  return a.id === b.id && a.verdict === b.verdict;
}

/** What happens to a cell. A column has few different results, so each cell stores only the `code` of one. */
export interface CellResult {
  readonly code: number;
  readonly state: CellState;
  readonly causes: readonly Cause[];
  /** The result that has one more cause. */
  readonly next: Map<Cause, CellResult>;
  /** How many cells have it so far. */
  cells: number;
  firstRow: number;
}

/** The cells of a column that the source reads as another value than the file seems to say, and the first of them. */
export interface Reinterpreted {
  cells: number;
  readonly firstRow: number;
  readonly written: string;
  readonly canonical: string;
}

export interface CellAnswer extends ValueAnswer {
  /** The file's own text, where it is not `canonical`. */
  readonly written?: string;
  /** Set where the two differ by more than their spelling. */
  readonly reinterpreted?: true;
}

export interface ColumnChecker {
  readonly column: Column;
  /** In the destination. */
  readonly type: string | null;
  /** By code. */
  readonly results: readonly CellResult[];
  readonly reinterpreted: () => Reinterpreted | undefined;
  /** Checks the column's next batch, and writes the code of each cell's result into `codes`. */
  check(cast: CastColumn, firstRow: number, codes: Uint16Array, pause: () => Promise<void>): Promise<void>;
  answer(cell: CastCell, result: CellResult): CellAnswer | { readonly error: string };
}

const VALUES_A_STEP = 4096;

/** A cell that is refused because of the rows before it. */
function refusedInSequence(answer: ValueAnswer, cause: Cause): ValueAnswer {
  const refuse = (own: Answer): Answer => ({
    ...own,
    value: undefined,
    refused: true,
    verdict: cause.verdict,
    findings: [...own.findings, findingOf(cause)],
  });
  return { ...answer, verdict: cause.verdict, answers: answer.answers.map((own) => (own.leads ? refuse(own) : own)) };
}

/** Postgres has read its own cells already. The cells of another source come as text, and that source reads them. */
function cellReader({ type }: Column): (cell: CastCell) => CastCell {
  const { readValue } = sourceOfType(type);
  return (cell) => {
    try {
      return !readValue || 'error' in cell || cell.typed === undefined ? cell : readValue(type, cell.typed);
    } catch (error) {
      if (error instanceof InputError) return { error: error.message };
      throw error;
    }
  };
}

/** Follows one column through all the batches of a file. */
export function columnChecker(route: Route, column: Column, facts: ColumnFacts): ColumnChecker {
  const variants = variantsOf(route, column.type, facts);
  const plans = variants.filter(({ leads }) => leads).map(({ plan }) => plan);
  const steps = plans.map(({ step }) => step).filter(({ rules }) => rules.length);
  const [plan] = plans;
  const breaksSequence = plan?.sequence?.start();
  const read = cellReader(column);
  const isReinterpreted = reinterpretedTest(column.type);
  let reinterpreted: Reinterpreted | undefined;

  const results: CellResult[] = [];
  const addResult = (state: CellState, causes: readonly Cause[]): CellResult => {
    const result = { code: results.length, state, causes, next: new Map(), cells: 0, firstRow: 0 };
    results.push(result);
    return result;
  };
  const [untouched, invalid] = [addResult('exact', []), addResult('invalid', [])];

  function withCause(result: CellResult, cause: Cause): CellResult {
    let next = result.next.get(cause);
    if (!next) {
      const causes = [...result.causes, cause];
      next = result.causes.some((own) => sameCause(own, cause)) ? result : addResult(worst(causes), causes);
      result.next.set(cause, next);
    }
    return next;
  }

  function resultOf(cell: CastCell): CellResult {
    if ('error' in cell) return invalid;
    let result = untouched;
    for (const step of steps) for (const rule of rulesHitBy(step, cell)) result = withCause(result, rule);
    return result;
  }

  function inSequence(result: CellResult, cell: CastCell): CellResult {
    if (!plan?.sequence || 'error' in cell) return result;
    const arrived = convert(plan.step, cell).result;
    return typeof arrived === 'string' && breaksSequence?.(arrived) ? withCause(result, plan.sequence.cause) : result;
  }

  function countReinterpreted({ typed, shown, text }: Reading, row: number): void {
    reinterpreted ??= {
      cells: 0,
      firstRow: row,
      written: excerpt(typed ?? ''),
      canonical: excerpt(shown ?? text ?? ''),
    };
    reinterpreted.cells++;
  }

  return {
    column,
    type: variants[0]?.plan.type ?? null,
    results,
    reinterpreted: () => reinterpreted,
    async check({ values, index }, firstRow, codes, pause) {
      const cells = values.map(read);
      const byValue: CellResult[] = [];
      for (let at = 0; at < cells.length; at += VALUES_A_STEP) {
        await pause();
        byValue.push(...cells.slice(at, at + VALUES_A_STEP).map(resultOf));
      }
      const doubtful = cells.map((cell) => !('error' in cell) && isReinterpreted(cell));
      index.forEach((at, row) => {
        const cell = cells[at] as CastCell;
        const result = inSequence(byValue[at] ?? untouched, cell);
        if (result.cells++ === 0) result.firstRow = firstRow + row;
        codes[row] = result.code;
        if (doubtful[at]) countReinterpreted(cell as Reading, firstRow + row);
      });
    },
    answer(given, result) {
      const cell = read(given);
      if ('error' in cell) return { error: cell.error };
      const alone = answerReading(route, column.type, variants, cell);
      const cause = plan?.sequence?.cause;
      const answer = cause && result.causes.includes(cause) ? refusedInSequence(alone, cause) : alone;
      if (cell.typed === undefined || cell.typed === answer.canonical) return answer;
      return { ...answer, written: cell.typed, reinterpreted: isReinterpreted(cell) || undefined };
    },
  };
}
