// Works out what the matrix shows, as plain data. The build does so for the default view, so the first load needs no
// rules. The page loads this file, and the tools of its columns, when the user first asks for another view.

import { type MatrixCell, matrixCell, routeKey, searchMatrix } from '../../lib/answers/matrix';
import { listRoutes, notesOn, routeName, settingsOn, statusOf } from '../../lib/answers/routes';
import { destinationOf } from '../../lib/destinations/registry';
import { type MatrixQuery, matrixFilter } from '../../lib/links/matrix-state';
import type { Verdict } from '../../lib/rules/verdict';
import { sourceName } from '../../lib/sources/registry';
import { count } from '../../lib/text';
import { type Status, statusLabel } from '../../lib/tools/about';
import { aboutTool, loadTools } from '../../lib/tools/registry';
import type { Route } from '../../lib/tools/tool';
import { destinationOptions, hasCode, type Option, sourceOptions, toolOptions } from '../routes/options';

export interface CellView {
  readonly type: string | null;
  readonly verdict: Verdict;
  /** The title of the finding that gives the verdict. */
  readonly reason?: string;
  /** The titles of the edge findings that stay in view. */
  readonly prominent: readonly string[];
  /** How many other edge findings there are. */
  readonly edges: number;
  /** Set where the tool's docs and code differ: the one that does not lead, and its type if that differs. */
  readonly differs?: { readonly from: 'page' | 'source'; readonly type?: string | null };
}

export interface RowView {
  readonly name: string;
  readonly family: string;
  readonly aliases: readonly string[];
  /** By the column's key. */
  readonly cells: Readonly<Record<string, CellView>>;
}

export interface ColumnView {
  readonly key: string;
  readonly route: Route;
  readonly label: string;
  /** "PeerDB → ClickHouse" */
  readonly name: string;
  readonly status: Pick<Status, 'state' | 'knownFrom'> & { readonly label: string };
  /** What holds for the whole column, in a few words. */
  readonly summary: string;
}

export interface MatrixView {
  readonly sourceName: string;
  /** What all columns share: "by PeerDB, into". */
  readonly across: string;
  readonly columns: readonly ColumnView[];
  readonly rows: readonly RowView[];
  /** Why the search is no type, where it was meant as one. */
  readonly remark?: string;
  readonly suggestion?: string;
  /** Some column has a setting that changes types. */
  readonly hasSettings: boolean;
  /** Some column is known from the tool's code as well as from its docs. */
  readonly hasCode: boolean;
}

/** The tools and destinations on offer, each with the sources that it takes. */
export type MatrixMenu = Readonly<
  Record<'tools' | 'destinations', readonly (Option & { readonly sources: readonly Option[] })[]>
>;

/** What the build works out for the first load. */
export interface Prebuilt {
  readonly menu: MatrixMenu;
  readonly view: MatrixView;
}

export function matrixMenu(): MatrixMenu {
  return {
    tools: toolOptions().map(({ id, name }) => ({ id, name, sources: sourceOptions({ tool: id }) })),
    destinations: destinationOptions().map(({ id, name }) => ({ id, name, sources: sourceOptions({ to: id }) })),
  };
}

function cellView({ type, verdict, reason, prominent, edges, answer }: MatrixCell): CellView {
  const from = answer.answers[0]?.basis === 'documented' ? 'source' : 'page';
  const types = answer.disagreements.find((each) => each.about === 'type');
  return {
    type,
    verdict,
    reason: reason?.title,
    prominent: prominent.map(({ title }) => title),
    edges,
    differs: answer.disagreements.length ? { from, type: types && (types[from] ?? null) } : undefined,
  };
}

/** A note that every column would repeat is only counted. */
function summaryOf(route: Route, routes: readonly Route[]): string {
  const notes = notesOn(route);
  const others = routes.filter((other) => other !== route).map(notesOn);
  const own = notes.filter(
    ({ title }) => !others.length || others.some((list) => list.every((note) => note.title !== title)),
  );
  const first = own.find(({ cdcOnly }) => !cdcOnly) ?? own[0];
  if (!first) return notes.length ? count(notes.length, 'note') : 'How we know';
  return notes.length > 1 ? `${first.title}, and\u00a0${notes.length - 1}\u00a0more` : first.title;
}

function columnView(route: Route, routes: readonly Route[], by: MatrixQuery['by']): ColumnView {
  const status = statusOf(route);
  return {
    key: routeKey(route),
    route,
    label: (by === 'tool' ? destinationOf(route.to) : aboutTool(route.tool)).name,
    name: routeName(route),
    status: { state: status.state, label: statusLabel(status), knownFrom: status.knownFrom },
    summary: summaryOf(route, routes),
  };
}

export async function matrixView(query: MatrixQuery): Promise<MatrixView> {
  const { from, by, tool, to, search } = query;
  const filter = matrixFilter(query);
  await loadTools(listRoutes({ ...filter, settings: {} }).map((route) => route.tool));
  const routes = listRoutes(filter);
  const { rows, remark, suggestion } = searchMatrix(from, search);
  return {
    sourceName: sourceName(from),
    across: by === 'tool' ? `by ${aboutTool(tool).name}, into` : `into ${destinationOf(to).name}, by`,
    columns: routes.map((route) => columnView(route, routes, by)),
    rows: rows.map((row) => ({
      name: row.name,
      family: row.family,
      aliases: row.aliases,
      cells: Object.fromEntries(routes.map((route) => [routeKey(route), cellView(matrixCell(row, route))])),
    })),
    remark,
    suggestion,
    hasSettings: routes.some((route) =>
      settingsOn(route).some(({ name, scope }) => scope === 'type' || name in route.settings),
    ),
    hasCode: hasCode(routes),
  };
}
