import { type Inference, type InferredAnswer, type InferredColumn, inferColumns } from '../../lib/answers/inference';
import type { RowProblem } from '../../lib/formats/row-sink';
import type { Route } from '../../lib/tools/tool';
import { type Page, pageOf } from '../changes/page';
import type { Job } from './protocol';

export type ColumnFilter = 'all' | 'differing' | 'misfits';

export interface InferenceRequest {
  readonly route: Route;
  readonly rows: string;
  readonly schema: string;
  /** By key: how many misfits to list, where the user has asked for more. */
  readonly listed?: ReadonlyMap<string, number>;
  /** Part of a key. */
  readonly search: string;
  readonly only: ColumnFilter;
  readonly page: number;
}

export interface ShownColumn extends Omit<InferredColumn, 'answers'> {
  /** Without `value`, which can be very long: `first` has its beginning. */
  readonly answers: readonly Pick<InferredAnswer, 'basis' | 'kind' | 'type' | 'verdict' | 'findings' | 'evidence'>[];
}

export interface InferenceResult {
  readonly rows: number;
  readonly counts: Readonly<Record<ColumnFilter, number>>;
  /** In the order in which they come to be. */
  readonly columns: Page<ShownColumn>;
  readonly unread: number;
  /** The first of the `unread`. */
  readonly problems: readonly RowProblem[];
}

const PAGE_SIZE = 50;
const LISTED_PROBLEMS = 100;
/** Shorter input is read before a progress bar could be seen. */
const LONG_INPUT = 1_000_000;

const FILTERS: Readonly<Record<ColumnFilter, (column: InferredColumn) => boolean>> = {
  all: () => true,
  differing: ({ differs }) => differs,
  misfits: ({ misfitCounts }) => misfitCounts.either > 0,
};

/** Another page or filter of the same rows costs no second reading. */
let last: { readonly inputs: readonly string[]; readonly inference: Inference } | undefined;

async function infer({ route, rows, schema, listed }: InferenceRequest, job: Job): Promise<Inference> {
  const inputs = [JSON.stringify([route, ...(listed ?? [])]), schema, rows];
  if (last?.inputs.every((input, at) => input === inputs[at])) return last.inference;
  last = undefined;
  if (rows.length > LONG_INPUT) job.progress({ label: 'Reading the rows…' });
  await job.pause();
  const inference = inferColumns(route, rows, schema, { mostMisfits: (name) => listed?.get(name) });
  const createdAt = ({ declared, first }: InferredColumn): number =>
    declared ? 0 : (first?.row ?? inference.rows + 1);
  last = {
    inputs,
    inference: { ...inference, columns: inference.columns.toSorted((a, b) => createdAt(a) - createdAt(b)) },
  };
  return last.inference;
}

function shownColumn(column: InferredColumn): ShownColumn {
  const answers = column.answers.map(({ basis, kind, type, verdict, findings, evidence }) => ({
    basis,
    kind,
    type,
    verdict,
    findings,
    evidence,
  }));
  return { ...column, answers };
}

export async function handle(request: InferenceRequest, job: Job): Promise<InferenceResult> {
  const { rows, columns, problems } = await infer(request, job);
  const search = request.search.trim().toLowerCase();
  const wanted = columns.filter(
    (column) => FILTERS[request.only](column) && column.name.toLowerCase().includes(search),
  );
  const page = pageOf(wanted, request.page, PAGE_SIZE);
  return {
    rows,
    counts: {
      all: columns.length,
      differing: columns.filter(FILTERS.differing).length,
      misfits: columns.filter(FILTERS.misfits).length,
    },
    columns: { ...page, items: page.items.map(shownColumn) },
    unread: problems.length,
    problems: problems.slice(0, LISTED_PROBLEMS),
  };
}
