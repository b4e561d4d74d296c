import type { ReactNode } from 'react';
import { matrixRows } from '../../lib/answers/matrix';
import { routeName } from '../../lib/answers/routes';
import { capitalized } from '../../lib/rules/hazard-rule';
import { HAZARD_IDS, HAZARDS } from '../../lib/rules/hazards';
import { count } from '../../lib/text';
import { TOOLS, toolOf } from '../../lib/tools/registry';
import { destinationPage, hazardPage, inMatrix, routePage, toolPage, typePage } from './addresses';
import type { RouteCells } from './cells';
import type { ReferencePage } from './Document';
import { BeforeAfter, grouped, Links, RouteTable } from './parts';
import { destinationName, harmedTypes, inWords, someOf, toolName } from './sentences';

/** The findings that lose or refuse everyday values, once for each route. */
function EverydayLosses({ routes }: { readonly routes: readonly RouteCells[] }): ReactNode {
  return routes.map(({ route, cells }) => {
    const losses = cells.flatMap(({ row, findings, ofNull }) =>
      [...ofNull, ...findings]
        .filter(({ reach, verdict }) => reach === 'ordinary' && (verdict === 'lossy' || verdict === 'fails'))
        .map((finding) => ({ finding, type: row.name })),
    );
    return (
      losses.length > 0 && (
        <section key={routePage(route)}>
          <h2>What is lost on {routeName(route)}</h2>
          <ul>
            {grouped(losses, ({ finding }) => finding.id).map(([id, own]) => (
              <li key={id}>
                <b>{own[0]?.finding.title}.</b> This affects {someOf(own.map(({ type }) => type))}.
                {own[0]?.finding.example && <BeforeAfter {...own[0].finding.example} />}
              </li>
            ))}
          </ul>
        </section>
      )
    );
  });
}

/** "3 to 12 of the 120 Postgres types", or one number where all routes have the same. */
function harmedRange(routes: readonly RouteCells[]): string {
  const counts = routes.map(({ cells }) => harmedTypes(cells).length);
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  return `${least === most ? least : `${least} to ${most}`} of the ${count(routes[0]?.cells.length ?? 0, 'Postgres type')}`;
}

const fromPostgres = (routes: readonly RouteCells[]): RouteCells[] =>
  routes.filter(({ route }) => route.from === 'postgres');

export function pageOfTool(id: string, routes: readonly RouteCells[]): ReferencePage {
  const { name, summary, settings, extras = [] } = toolOf(id);
  const own = fromPostgres(routes);
  return {
    file: toolPage(id),
    title: `${name}: how it maps Postgres types`,
    answer: `${name} copies Postgres into ${inWords(own.map(({ route }) => destinationName(route)))}. With default settings it damages or refuses everyday values of ${harmedRange(own)}.`,
    explore: { href: inMatrix({ tool: id }), label: `Explore ${name}` },
    body: (
      <>
        <p>{summary}</p>
        <Links links={extras.map(({ screen, title }) => [`../#${screen}`, title])} />
        <RouteTable routes={routes} />
        <EverydayLosses routes={own} />
        {settings.length > 0 && (
          <section>
            <h2>Settings that change what arrives</h2>
            <ul>
              {settings.map((setting) => (
                <li key={setting.name}>
                  <code>{setting.name}</code> {setting.description}{' '}
                  {setting.default && <small>Default: {setting.default}</small>}
                </li>
              ))}
            </ul>
          </section>
        )}
      </>
    ),
  };
}

export function pageOfDestination(to: string, routes: readonly RouteCells[]): ReferencePage {
  const name = destinationName({ to });
  const own = fromPostgres(routes);
  return {
    file: destinationPage(to),
    title: `Postgres to ${name}: which tool keeps which types`,
    answer: `We cover ${inWords(own.map(({ route }) => toolName(route)))} into ${name}. With default settings, they damage or refuse everyday values of ${harmedRange(own)}.`,
    explore: { href: inMatrix({ by: 'destination', to }), label: `Compare the tools into ${name}` },
    body: (
      <>
        <p>A low count of losses is not good news by itself: also look at how many types are unknown.</p>
        <RouteTable routes={routes} />
        <EverydayLosses routes={own} />
      </>
    ),
  };
}

export function indexPage(routes: readonly RouteCells[]): ReferencePage {
  const destinations = [...new Set(routes.map(({ route }) => route.to))];
  const rows = matrixRows('postgres');
  return {
    file: 'index.html',
    title: 'Postgres types in replication tools',
    answer: `What ${count(rows.length, 'Postgres type')} become in ${count(TOOLS.length, 'replication tool')} and ${count(destinations.length, 'destination')}, what is lost, and how we know.`,
    explore: { href: '../', label: 'Open the explorer' },
    body: (
      <>
        <h2>Tools</h2>
        <Links links={TOOLS.map(({ id, name }) => [toolPage(id), name])} />
        <h2>Destinations</h2>
        <Links links={destinations.map((to) => [destinationPage(to), destinationName({ to })])} />
        <h2>Types</h2>
        {grouped(rows, ({ family }) => family).map(([family, own]) => (
          <section key={family}>
            <h3>{family}</h3>
            <Links links={own.map(({ name }) => [typePage(name), name])} />
          </section>
        ))}
        <h2>Values at risk</h2>
        <Links links={HAZARD_IDS.map((id) => [hazardPage(id), capitalized(HAZARDS[id].name)])} />
      </>
    ),
  };
}
