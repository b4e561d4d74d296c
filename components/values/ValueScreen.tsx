import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { listRoutes } from '../../lib/answers/routes';
import { readValueState, VALUE_DEFAULTS, type ValueState, valueLink } from '../../lib/links/value-state';
import { sourceName } from '../../lib/sources/registry';
import { Legend } from '../answers/Legend';
import { ValueText } from '../answers/ValueText';
import { BasisSwitch } from '../routes/BasisSwitch';
import { destinationOptions, hasCode } from '../routes/options';
import { withPickedRoutes } from '../routes/picked';
import { SettingsButton } from '../routes/SettingsButton';
import { withSetting } from '../routes/settings';
import { ToolSelect } from '../routes/ToolSelect';
import { setPicks } from '../state/picks';
import { createWorkStore, type ScreenProps, useWork } from '../state/use-work';
import { Select } from '../ui/Choice';
import { ErrorNotice } from '../ui/Notice';
import { RequestStatus } from '../ui/RequestStatus';
import { Share } from '../ui/Share';
import { WorkNotices } from '../ui/WorkNotices';
import { useRequest } from '../worker/use-request';
import { WORKED_EXAMPLE } from './example';
import { useKnownTypes } from './known-types';
import { OutcomeCard } from './OutcomeCard';
import { resolveType } from './resolve-type';
import { Tally } from './Tally';
import { ValueForm } from './ValueForm';

const workStore = createWorkStore<ValueState>(
  'value',
  { ...VALUE_DEFAULTS, ...WORKED_EXAMPLE },
  readValueState,
  withPickedRoutes,
);

/** Below Tailwind's `lg`. */
const STACKED = '(width < 64rem)';
const ALL = { id: '', name: 'All destinations' };

export function ValueScreen({ link }: ScreenProps): ReactNode {
  const work = useWork(workStore, link);
  const { state, change } = work;
  const { from, tool, to, settings, lead } = state;
  const declared = useKnownTypes(state.declared);
  const { type, problem: typeProblem } = useMemo(
    () => resolveType(from, state.type, declared),
    [from, state.type, declared],
  );
  const input = useMemo(
    () => type && { ...state, type, declaration: state.type, timeZone: state.timeZone.trim() || 'UTC' },
    [state, type],
  );
  const request = useRequest('value', input);
  const { result, pending } = request;
  const routes = listRoutes(state);

  // Where the form is stacked above the answer, a link opens on the answer.
  const answer = useRef<HTMLElement>(null);
  const answered = result !== undefined && !pending;
  useEffect(() => {
    if (link !== undefined && answered && matchMedia(STACKED).matches) answer.current?.scrollIntoView();
  }, [link, answered]);

  return (
    <>
      <h1 className="sr-only">What arrives for one value</h1>
      <WorkNotices work={work} />
      <div className="mx-auto grid w-full max-w-[100rem] items-start gap-x-8 gap-y-5 p-4 lg:grid-cols-[20rem_minmax(0,1fr)]">
        <div className="min-w-0 lg:sticky lg:top-4">
          <ValueForm state={state} type={type} declared={declared} change={change} />
        </div>
        <div className="min-w-0 space-y-3">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
            <ToolSelect {...state} onChange={change} />
            <Select
              label="Destination"
              value={to ?? ''}
              options={[ALL, ...destinationOptions({ from, tool })]}
              onChange={(id) => {
                if (from === 'postgres') setPicks({ to: id || undefined });
                change({ to: id || undefined, tool, tools: state.tools });
              }}
            />
            {hasCode(routes) && <BasisSwitch lead={lead} onChange={(next) => change({ lead: next })} />}
            <div className="flex gap-2 md:ml-auto">
              <SettingsButton routes={routes} settings={settings} onChange={(next) => change({ settings: next })} />
              <Share
                link={() => valueLink({ ...state, value: result?.pinned ?? state.value }, type, declared)}
                disabled={pending}
                holds={`the type (with its declaration, if it is your schema’s), the value ${result?.pinned ? 'as it reads at this moment' : 'as you typed it'}, the time zone, the routes and their settings`}
              />
            </div>
          </div>
          {typeProblem && <ErrorNotice>{typeProblem}</ErrorNotice>}
          <RequestStatus request={request} />
          {result && !request.progress && (
            <section ref={answer} aria-label="What arrives" aria-busy={pending} className="space-y-3 fading">
              <div className="flex flex-wrap gap-x-4 border border-transparent px-3 py-1">
                <h2 className="shrink-0 font-semibold max-md:w-full md:w-56">
                  {sourceName(from)} holds{' '}
                  <code className="block text-xs font-normal text-soft">{result.sourceType}</code>
                </h2>
                <output className="min-w-0 flex-1" aria-label="Reading">
                  <ValueText shown={result.canonical} />
                  {result.readable && <span className="text-soft"> ({result.readable})</span>}
                  {result.how && <span className="block text-xs text-soft">{result.how}</span>}
                  {result.notChecked && <span className="block text-xs text-soft">{result.notChecked}</span>}
                  {result.invalid && (
                    <span className="block text-xs text-lossy">The shape is invalid: {result.invalid}</span>
                  )}
                </output>
              </div>
              <Tally groups={result.groups} />
              {result.groups.map((group) => (
                <OutcomeCard
                  key={`${group.routes[0]?.route.tool} ${group.routes[0]?.route.to}`}
                  group={group}
                  only={result.groups.length === 1 && group.routes.length === 1}
                  onSetting={(owner, setting) => change({ settings: withSetting(settings, owner, setting) })}
                />
              ))}
              <Legend />
            </section>
          )}
        </div>
      </div>
    </>
  );
}
