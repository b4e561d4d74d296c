import { listRoutes, routeName, settingsOn, statusOf } from '../../lib/answers/routes';
import { statusLine } from '../../lib/review/wording';
import { SOURCE_IDS } from '../../lib/sources/registry';
import { STATUS_LABELS } from '../../lib/tools/about';
import { TOOLS } from '../../lib/tools/registry';
import type { Setting } from '../../lib/tools/tool';
import { type CommonOptions, routeOf } from '../options';
import { json, type Report } from '../report';
import { aligned, lines } from '../terminal';

function settingText({ name, description, choices, default: usual, scope }: Setting): string {
  const values = `${choices?.join(', ') ?? 'text'}${usual && `; default ${usual}`}${scope === 'column' ? '; for one column' : ''}`;
  return lines(`  ${name} (${values})`, `    ${description}`);
}

/** Every route, and the settings of the one that the options name. */
export function routesCommand(_: readonly string[], options: CommonOptions): Report {
  const route = routeOf(options);
  const settings = settingsOn(route);
  const rows = TOOLS.flatMap(({ id: tool, destinations }) =>
    Object.entries(destinations).flatMap(([from, all]) => {
      const stateOf = (to: string): string => STATUS_LABELS[statusOf({ tool, from, to }).state];
      const states = [...new Set(all.map(stateOf))];
      return states.map((state) => [tool, from, state, all.filter((to) => stateOf(to) === state).join(' ')]);
    }),
  );
  const routes = SOURCE_IDS.flatMap((from) => listRoutes({ from })).map((each) => ({
    ...each,
    status: statusOf(each),
  }));
  return {
    verdict: 'exact',
    formats: {
      table: () => [
        ...aligned([['--tool', '--from', 'Status', '--to (the default first)'], ...rows]),
        lines(
          '',
          `${routeName(route)}: ${statusLine(statusOf(route))}`,
          '',
          `${routeName(route)} has ${settings.length ? 'these settings for --set:' : 'no settings.'}`,
        ),
        ...settings.map(settingText),
      ],
      json: () => json({ routes, route, settings }),
    },
  };
}
