import type { Problem } from '../../../lib/model/catalog';
import type { ChangeReport } from '../../../lib/review/changes/changes';
import { placeKey, placeName } from '../../../lib/review/choices';
import { severity, VERDICTS, type Verdict } from '../../../lib/rules/verdict';
import type { Side } from '../../changes/drafts';
import type { ToolOutcome } from '../../changes/Outcomes';
import { type Page, pageOf } from '../../changes/page';
import type { Job } from '../protocol';
import { type Comparison, compare } from './pair';

export interface ChangesRequest extends Comparison {
  /** Part of a table's or a column's name. */
  readonly search: string;
  readonly page: number;
}

/** One change in the source, on every route. */
export interface ChangeRow {
  readonly key: string;
  readonly place: string;
  readonly change: string;
  readonly note?: string;
  readonly outcomes: ToolOutcome[];
}

export interface ChangesResult {
  readonly isMigration: boolean;
  readonly rewritesChecked: boolean;
  readonly unread: number;
  readonly problems: Readonly<Record<Side, readonly Problem[]>>;
  /** A `PackedPair` as JSON. */
  readonly packed: string;
  readonly total: number;
  /** How many changes have each verdict, the worst first. */
  readonly tallies: readonly { readonly tool: string; readonly counts: readonly (readonly [Verdict, number])[] }[];
  readonly rows: Page<ChangeRow>;
}

const PAGE_SIZE = 50;

/** By their worst verdict on any route, then by their next worst. */
function rowsOf(reports: readonly ChangeReport[]): ChangeRow[] {
  const rows = new Map<string, { readonly row: ChangeRow; harm: number }>();
  reports.forEach(({ route, changes }, at) => {
    for (const outcome of changes) {
      const { kind, change, note, verdict } = outcome;
      const key = `${placeKey(outcome)}\0${kind}\0${change}`;
      const found = rows.get(key) ?? {
        row: {
          key,
          place: placeName(outcome),
          change,
          note,
          outcomes: reports.map((each) => ({ tool: each.route.tool })),
        },
        harm: 0,
      };
      found.row.outcomes[at] = { tool: route.tool, outcome };
      found.harm += (reports.length + 1) ** severity(verdict);
      rows.set(key, found);
    }
  });
  return [...rows.values()].sort((a, b) => b.harm - a.harm).map(({ row }) => row);
}

function tallyOf({ route, changes }: ChangeReport): ChangesResult['tallies'][number] {
  const counts = VERDICTS.map(
    (verdict) => [verdict, changes.filter((each) => each.verdict === verdict).length] as const,
  );
  return { tool: route.tool, counts: counts.filter(([, number]) => number).reverse() };
}

export async function handle(request: ChangesRequest, job: Job): Promise<ChangesResult> {
  const { reading, reports } = await compare(request, job);
  const { problems, packed, pair } = reading;
  const rows = rowsOf(reports);
  const search = request.search.trim().toLowerCase();
  return {
    isMigration: pair.isMigration,
    rewritesChecked: pair.rewritesChecked === true,
    unread: pair.unread,
    problems,
    packed,
    total: rows.length,
    tallies: reports.map(tallyOf),
    rows: pageOf(
      rows.filter(({ place }) => place.toLowerCase().includes(search)),
      request.page,
      PAGE_SIZE,
    ),
  };
}
