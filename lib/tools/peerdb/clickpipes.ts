import type { Cause } from '../../rules/cause';
import { reworded } from '../../rules/rule';
import type { Settings, Tool } from '../tool';
import { CLICKPIPES, CLICKPIPES_FAQ } from './about';
import { OFFERED } from './clickpipes-settings';
import { peerdb } from './index';

const NOT_OFFERED = peerdb.settings.filter(({ name }) => !(name in OFFERED));
const DEFAULTS = Object.fromEntries(NOT_OFFERED.map((setting) => [setting.name, setting.default]));

/** Names without an underscore, such as `ordering`, are ordinary words too. */
const NAMED_IN_ADVICE = new RegExp(
  Object.keys(DEFAULTS)
    .filter((name) => name.includes('_'))
    .join('|'),
);

/** The request with every setting that the service does not offer at PeerDB's default. */
function asPeerDb<Request extends { readonly settings: Settings }>(request: Request): Request {
  return { ...request, settings: { ...request.settings, ...DEFAULTS } };
}

/** Replaces advice that needs a setting which the service does not offer. */
function withOfferedFix<Own extends Cause>(cause: Own): Own {
  const { text, setting, override, cost } = cause.fix;
  const offered = CLICKPIPES.settings.find(
    ({ name, choices }) => name === setting?.name && choices?.includes(setting.value),
  );
  if (offered && setting) {
    const advice = `Set ${setting.name} to ${setting.value}. ${offered.description}`;
    return { ...cause, fix: { text: advice, setting, cost } };
  }
  if (!setting && !override && !NAMED_IN_ADVICE.test(text)) return cause;
  const advice =
    'ClickPipes does not offer the PeerDB setting that cures this. Change the source, or convert the values in a view.';
  return { ...cause, fix: { text: advice } };
}

export const clickpipes: Tool = {
  ...peerdb,
  ...CLICKPIPES,
  summary:
    'ClickHouse’s hosted PeerDB, with fewer settings. We don’t know which version of PeerDB it runs, so answers follow PeerDB’s code.',
  setup: undefined,
  plan(request) {
    const plan = peerdb.plan(asPeerDb(request));
    return { ...plan, step: reworded(plan.step, withOfferedFix) };
  },
  table(request) {
    const plan = peerdb.table(asPeerDb(request));
    return {
      ...plan,
      findings: plan.findings.map((finding) => ({ ...finding, cause: withOfferedFix(finding.cause) })),
    };
  },
  notes: (route) => [
    ...peerdb.notes(asPeerDb(route)),
    {
      id: 'clickpipes.settings',
      title: 'Fewer settings than PeerDB',
      message:
        'ClickPipes does not offer your own column types, native JSON, another format for bytea, or CoalescingMergeTree.',
      evidence: CLICKPIPES_FAQ,
    },
  ],
};
