import { variantsOf } from '../../lib/answers/plans';
import { listRoutes, makeRoute, settingsOn } from '../../lib/answers/routes';
import { aboutTool } from '../../lib/tools/registry';

/** Narrows the generic rule tests to one tool while it is being worked on. A name that is no tool's is an error. */
export const ONLY_TOOL = process.env.TYPEATLAS_TOOL ? aboutTool(process.env.TYPEATLAS_TOOL).id : undefined;

/** Every route from the source: with its defaults, and with each setting that changes types at each other value. */
export function routesWithSettings(from = 'postgres', filter = {}) {
  return listRoutes({ from, tool: ONLY_TOOL, ...filter }).flatMap((route) => [
    route,
    ...settingsOn(route)
      .filter(({ scope, choices }) => scope !== 'table' && choices)
      .flatMap(({ name, choices, default: usual }) =>
        choices
          .filter((choice) => choice !== usual)
          .slice(0, 3)
          .map((choice) => makeRoute({ ...route, settings: { [name]: choice } })),
      ),
  ]);
}

/** Each distinct plan of a type on the routes, for a nullable and a NOT NULL column, with words that say which it is. */
export function distinctPlans(routes, type) {
  const seen = new Map();
  for (const route of routes) {
    for (const notNull of [false, true]) {
      for (const variant of variantsOf(route, type, { notNull })) {
        const { basis, phase = '', plan } = variant;
        const key = [
          route.tool,
          route.to,
          basis,
          phase,
          plan.type,
          ...plan.step.rules.map(({ message }) => message),
        ].join();
        const where = `${route.tool} → ${route.to} ${basis} ${phase} ${JSON.stringify(route.settings)}${notNull ? ' NOT NULL' : ''}`;
        if (!seen.has(key)) seen.set(key, { ...variant, route, notNull, where });
      }
    }
  }
  return [...seen.values()];
}
