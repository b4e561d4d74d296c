import { convert, isLarge, readingOf } from '../../lib/rules/rule';
import { sampleOf } from '../../lib/sources/postgres/samples';
import { distinctPlans, routesWithSettings } from '../support/plans';
import { generateValues, TEST_TYPES } from '../support/values';

/** Whether the plan says that the destination refuses the column itself. */
const refusesColumn = ({ rules }) => rules().some(({ on, verdict }) => on === 'any' && verdict === 'fails');

/** Every column type that some tool asks of the destination, and whether we always say that it fails. */
export function emittedTypes(to) {
  const routes = routesWithSettings('postgres', { to });
  const fails = new Map();
  for (const plan of TEST_TYPES.flatMap((type) => distinctPlans(routes, type))) {
    if (plan.plan.type !== null) fails.set(plan.plan.type, (fails.get(plan.plan.type) ?? true) && refusesColumn(plan));
  }
  return fails;
}

/** By column type, each value that we say arrives through PeerDB for the witnesses and for generated values. */
export async function arrivals(postgres, to) {
  const routes = routesWithSettings('postgres', { to, tool: 'peerdb' });
  const byColumn = new Map();
  for (const type of TEST_TYPES) {
    const generated = await postgres.readMany(type, [sampleOf(type), ...generateValues(type, 20), null]);
    for (const { plan, rules } of distinctPlans(routes, type)) {
      const witnesses = rules().flatMap((rule) => rule.witnesses.filter((each) => !isLarge(each)).map(readingOf));
      for (const reading of [...witnesses, ...generated.filter(({ error }) => !error)]) {
        const { result } = convert(plan.step, reading);
        if (typeof result === 'symbol') continue;
        if (!byColumn.has(plan.type)) byColumn.set(plan.type, new Set());
        byColumn.get(plan.type).add(result);
      }
    }
  }
  return byColumn;
}
