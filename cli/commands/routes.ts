import { listRoutes, routeName, settingsOn } from '../../lib/answers/routes';
import { SOURCE_IDS } from '../../lib/sources/registry';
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
  const lanes = TOOLS.flatMap(({ id, destinations }) =>
    Object.entries(destinations).map(([from, all]) => [id, from, all.join(' ')]),
  );
  return {
    verdict: 'exact',
    formats: {
      table: () => [
        ...aligned([['--tool', '--from', '--to (the default first)'], ...lanes]),
        lines('', `${routeName(route)} has ${settings.length ? 'these settings for --set:' : 'no settings.'}`),
        ...settings.map(settingText),
      ],
      json: () => json({ routes: SOURCE_IDS.flatMap((from) => listRoutes({ from })), route, settings }),
    },
  };
}
