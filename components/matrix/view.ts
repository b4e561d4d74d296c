// Works out what the matrix shows, as plain data. The build does so for the default view, so the first load needs no
// rules. The page loads this file, and the tools of its columns, when the user first asks for another view.

import type { EvidenceLevel } from '../../lib/answers/evidence-level';
import { type MatrixCell, matrixCell, routeKey } from '../../lib/answers/matrix';
import { searchMatrix } from '../../lib/answers/matrix-search';
import { listRoutes, notesOn, routeName, settingsOn, statusOf } from '../../lib/answers/routes';
import { destinationOf } from '../../lib/destinations/registry';
import { type MatrixQuery, matrixFilter } from '../../lib/links/matrix-state';
import type { Verdict } from '../../lib/rules/verdict';
import { sourceName } from '../../lib/sources/registry';
import { count } from '../../lib/text';
import { type Status, statusLabel } from '../../lib/tools/about';
import { aboutTool, loadTools, TOOLS } from '../../lib/tools/registry';
import type { Basis, Route } from '../../lib/tools/tool';
import { destinationOptions, hasCode, sourceOptions } from '../routes/options';
import type { Menu } from './menu';
import { namedColumns } from './named-columns';

export interface CellView {
  readonly type: string | null;
  readonly verdict: Verdict;
  /** The title of the finding that gives the verdict. */
  readonly reason?: string;
  readonly known: EvidenceLevel | 'no evidence';
  /** How many findings only rare values have. */
  readonly rare: number;
  /** The titles of those that are common enough to name. */
  readonly likeliest: readonly string[];
  /** Set where the tool's docs and code differ: the one that the verdict does not follow, and its type if that differs. */
  readonly differs?: { readonly basis: Basis; readonly type?: string | null };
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
  readonly status: Pick<Status, 'state' | 'date' | 'knownFrom'> & { readonly label: string };
  /** What holds for the whole column, in a few words. */
  readonly summary: string;
}

export interface MatrixView {
  readonly sourceName: string;
  /** What all columns share: "Replicated by PeerDB". */
  readonly across: string;
  readonly columns: readonly ColumnView[];
  readonly rows: readonly RowView[];
  /** What the search asked for and could not get. */
  readonly remark?: string;
  readonly suggestion?: string;
  readonly asksForOtherTool?: boolean;
  /** Set where the search names tools or a destination: the same view, with only types left in the search. */
  readonly named?: Partial<MatrixQuery>;
  /** Some column has a setting that changes types. */
  readonly hasSettings: boolean;
  /** Some column is known from the tool's code as well as from its docs. */
  readonly hasCode: boolean;
}

/** What the build works out for the first load. */
export interface Prebuilt {
  readonly menu: Menu;
  readonly view: MatrixView;
}

export function matrixMenu(): Menu {
  return {
    tools: TOOLS.map(({ id, name, destinations, extras }) => ({
      id,
      name,
      destinations,
      extras,
      sources: sourceOptions({ tool: id }),
    })),
    destinations: destinationOptions().map(({ id, name }) => ({ id, name, sources: sourceOptions({ to: id }) })),
  };
}

function cellView({ type, verdict, reason, rare, evidenceLevel, answer }: MatrixCell): CellView {
  const followsDocs = answer.answers[0]?.basis === 'documented';
  const types = answer.disagreements.find((each) => each.about === 'type');
  return {
    type,
    verdict,
    reason: reason?.title,
    known: evidenceLevel ?? 'no evidence',
    rare: rare.length,
    likeliest: rare.filter(({ prominent }) => prominent).map(({ title }) => title),
    ...(answer.disagreements.length > 0 && {
      differs: { basis: followsDocs ? 'implemented' : 'documented', type: followsDocs ? types?.source : types?.page },
    }),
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
  const { name } = by === 'tool' ? destinationOf(route.to) : aboutTool(route.tool);
  return {
    key: routeKey(route),
    route,
    label: route.recording ? `${name} (your recording)` : name,
    name: routeName(route),
    status: { state: status.state, date: status.date, label: statusLabel(status), knownFrom: status.knownFrom },
    summary: summaryOf(route, routes),
  };
}

async function routesOf(query: MatrixQuery): Promise<Route[]> {
  const { from, by, to, recording } = query;
  const routes = listRoutes(matrixFilter(query));
  await loadTools(routes.map((route) => route.tool));
  if (from !== 'postgres' || by !== 'destination' || recording?.destination.id !== to) return routes;
  const { routeOfRecording } = await import('../../lib/probe/recorded/tool');
  return [routeOfRecording(recording), ...routes];
}

export async function matrixView(asked: MatrixQuery): Promise<MatrixView> {
  const { rows, remark, suggestion, named, asksForOtherTool } = searchMatrix(asked.from, asked.search);
  const columns = namedColumns(asked, named);
  const query = { ...asked, ...columns.patch };
  const { from, by, tool, to } = query;
  const routes = await routesOf(query);
  return {
    sourceName: sourceName(from),
    across: by === 'tool' ? `Replicated by ${aboutTool(tool).name}` : `Loaded into ${destinationOf(to).name}`,
    columns: routes.map((route) => columnView(route, routes, by)),
    rows: rows.map((row) => ({
      name: row.name,
      family: row.family,
      aliases: row.aliases,
      cells: Object.fromEntries(routes.map((route) => [routeKey(route), cellView(matrixCell(row, route))])),
    })),
    remark: [columns.remark, remark].filter(Boolean).join(' '),
    suggestion,
    asksForOtherTool,
    named: columns.patch,
    hasSettings: routes.some((route) =>
      settingsOn(route).some(({ name, scope }) => scope === 'type' || name in route.settings),
    ),
    hasCode: hasCode(routes),
  };
}
