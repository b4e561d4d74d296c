import { matrixRows } from '../../lib/answers/matrix';
import { HAZARD_IDS } from '../../lib/rules/hazards';
import { aboutTool } from '../../lib/tools/registry';
import { allCells } from './cells';
import type { ReferencePage } from './Document';
import { pageOfHazard } from './hazard-page';
import { indexPage, pageOfDestination, pageOfTool } from './overview-pages';
import { grouped } from './parts';
import { pageOfRoute } from './route-page';
import { pageOfType } from './type-page';

/** A page for each Postgres type, route, tool, destination and hazard, and their index. */
export function referencePages(): ReferencePage[] {
  const routes = allCells();
  const distinct = routes.filter(({ route }) => !aboutTool(route.tool).sameAs);
  const fromPostgres = distinct.filter(({ route }) => route.from === 'postgres');
  return [
    indexPage(distinct),
    ...matrixRows('postgres').map((row, at) =>
      pageOfType(
        row,
        fromPostgres.flatMap(({ cells }) => cells[at] ?? []),
      ),
    ),
    ...routes.map(pageOfRoute),
    ...grouped(routes, ({ route }) => route.tool).map(([tool, own]) => pageOfTool(tool, own)),
    ...grouped(distinct, ({ route }) => route.to).map(([to, own]) => pageOfDestination(to, own)),
    ...HAZARD_IDS.map((id) => pageOfHazard(id, fromPostgres)),
  ];
}
