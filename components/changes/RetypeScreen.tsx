import { type ReactNode, useMemo } from 'react';
import { matrixRows } from '../../lib/answers/matrix';
import { listRoutes } from '../../lib/answers/routes';
import { RETYPE_DEFAULTS, type RetypeState, readRetypeState, retypeLink } from '../../lib/links/retype-state';
import { reviewRetype } from '../../lib/review/changes/changes';
import { Legend } from '../answers/Legend';
import { sourceOptions } from '../routes/options';
import { withPickedRoutes } from '../routes/picked';
import { withSetting } from '../routes/settings';
import { useTools } from '../routes/use-tools';
import { createWorkStore, type ScreenProps, useWork } from '../state/use-work';
import { Checkbox, Segmented } from '../ui/Choice';
import { ErrorNotice } from '../ui/Notice';
import { Share } from '../ui/Share';
import { WorkNotices } from '../ui/WorkNotices';
import { typeSuggestions, useKnownTypes } from '../values/known-types';
import { resolveType } from '../values/resolve-type';
import { SuggestField } from '../values/SuggestField';
import { across, Outcomes, SIDE_BY_SIDE, Verdicts } from './Outcomes';
import { RouteBar, withSource } from './RouteBar';

const EXAMPLES = [
  { before: 'bigint', after: 'double precision' },
  { before: 'integer', after: 'bigint' },
  { before: 'numeric(10,2)', after: 'numeric(14,4)' },
  { before: 'date', after: 'timestamptz' },
  { before: 'integer', after: 'text' },
  { before: 'text', after: 'jsonb' },
] as const;

const workStore = createWorkStore<RetypeState>(
  'retype',
  { ...RETYPE_DEFAULTS, ...EXAMPLES[0] },
  readRetypeState,
  (state, picks) => withPickedRoutes(state, picks, state.to),
);

export function RetypeScreen({ link }: ScreenProps): ReactNode {
  const work = useWork(workStore, link);
  const { state, change } = work;
  const isExample = EXAMPLES.some(({ before, after }) => before === state.before && after === state.after);
  const { from, notNull, settings } = state;
  const declared = useKnownTypes(state.declared);
  const suggestions = useMemo(() => typeSuggestions(from, declared), [from, declared]);
  const before = resolveType(from, state.before, declared);
  const after = resolveType(from, state.after, declared);
  const types = before.type && after.type && ([before.type, after.type] as const);
  const routes = listRoutes(state);
  const loading = useTools(routes);
  const outcomes =
    types && !loading && routes.map((route) => ({ tool: route.tool, outcome: reviewRetype(route, ...types, notNull) }));

  const changeSource = (next: string): void => {
    const [first = '', second = ''] = matrixRows(next).map(({ name }) => name);
    change({ ...withSource(state, next), ...(next === 'postgres' ? EXAMPLES[0] : { before: first, after: second }) });
  };

  return (
    <>
      <h1 className="sr-only">What happens when a column changes type</h1>
      <WorkNotices work={work} />
      <div className="mx-auto w-full max-w-[100rem] space-y-3 p-4">
        <div className="flex flex-wrap items-end gap-x-4 gap-y-2">
          <Segmented label="Source system" value={from} options={sourceOptions()} onChange={changeSource} />
          <div className="grid w-full max-w-xl grid-cols-[minmax(0,1fr)_auto_minmax(0,1fr)] items-end gap-2 [&_input]:mb-0">
            <SuggestField
              label="Type before"
              value={state.before}
              suggestions={suggestions}
              invalid={!before.type}
              onChange={(next) => change({ before: next })}
            />
            <button
              type="button"
              className="button"
              onClick={() => change({ before: state.after, after: state.before })}
            >
              Swap
            </button>
            <SuggestField
              label="Type after"
              value={state.after}
              suggestions={suggestions}
              invalid={!after.type}
              onChange={(next) => change({ after: next })}
            />
          </div>
          <Checkbox checked={notNull} onChange={(next) => change({ notNull: next })}>
            The column is NOT NULL
          </Checkbox>
        </div>
        {from === 'postgres' && (
          <fieldset className="flex flex-wrap gap-1.5 print:hidden">
            <legend className="sr-only">Changes to try</legend>
            {EXAMPLES.map((example) => (
              <button
                key={example.after}
                type="button"
                className="chip"
                aria-pressed={example.before === state.before && example.after === state.after}
                onClick={() => change(example, isExample ? undefined : 'the example')}
              >
                {example.before} → {example.after}
              </button>
            ))}
          </fieldset>
        )}
        <div className="border-t border-line pt-3">
          <RouteBar view={state} onChange={change}>
            <Share
              link={() => retypeLink(state, types ?? [], declared)}
              holds="the two types (with their declarations, if they are your schema’s), the routes and their settings"
            />
          </RouteBar>
        </div>
        {outcomes ? (
          <>
            <section aria-label="What happens" className="card overflow-hidden">
              <div className={`bg-panel max-lg:px-3 max-lg:py-2 ${SIDE_BY_SIDE}`} style={across(outcomes.length)}>
                <h2 className="font-semibold lg:py-2 lg:pr-3 lg:pl-7">
                  <code>{outcomes[0]?.outcome.change}</code>
                </h2>
                <Verdicts outcomes={outcomes} />
              </div>
              <Outcomes
                outcomes={outcomes}
                onSetting={(tool, setting) => change({ settings: withSetting(settings, tool, setting) })}
              />
            </section>
            <Legend />
          </>
        ) : (
          (loading ?? (
            <ErrorNotice>{before.problem ? `Before: ${before.problem}` : `After: ${after.problem}`}</ErrorNotice>
          ))
        )}
      </div>
    </>
  );
}
