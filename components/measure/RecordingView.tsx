import { type ReactNode, useMemo } from 'react';
import { matrixCell, matrixRows } from '../../lib/answers/matrix';
import { routeName } from '../../lib/answers/routes';
import { type MeasureState, measureLink } from '../../lib/links/measure-state';
import type { Recording } from '../../lib/model/recording';
import { phasesIn } from '../../lib/probe/recorded/arrivals';
import { testResults } from '../../lib/probe/recorded/tables';
import { routeOfRecording } from '../../lib/probe/recorded/tool';
import { printRecording } from '../../lib/probe/recording-file';
import { VERDICTS } from '../../lib/rules/verdict';
import { count } from '../../lib/text';
import type { Route } from '../../lib/tools/tool';
import { VerdictMark } from '../answers/VerdictMark';
import { reviewsStore } from '../schema/workspace/stores';
import { updateReviews } from '../schema/workspace/undo';
import { go } from '../state/address';
import type { Work } from '../state/use-work';
import { Share } from '../ui/Share';
import { saveFile } from '../ui/save-file';
import { Differences } from './Differences';

interface Props extends Pick<Work<MeasureState>, 'state' | 'change'> {
  readonly recording: Recording;
}

function reviewSchemaWith(route: Route): void {
  const reviews = reviewsStore.get();
  const { own } = reviews;
  const toolSettings = { ...own.toolSettings, [own.route.tool]: own.route.settings };
  updateReviews(
    reviews,
    { own: { ...own, route, toolSettings }, showsReceived: false },
    `Switched to ${routeName(route)}.`,
  );
  go({ screen: 'schema' });
}

/** The matrix's types by their verdict, the worst first. */
function TypesByVerdict({ route }: { readonly route: Route }): ReactNode {
  const cells = matrixRows('postgres').map((row) => ({ name: row.name, verdict: matrixCell(row, route).verdict }));
  return (
    <dl className="grid gap-x-4 gap-y-2 sm:grid-cols-[9rem_1fr]">
      {VERDICTS.toReversed().map((verdict) => {
        const names = cells.filter((cell) => cell.verdict === verdict).map(({ name }) => name);
        return (
          names.length > 0 && (
            <div key={verdict} className="contents">
              <dt>
                <VerdictMark verdict={verdict} /> <span className="text-soft">({names.length})</span>
              </dt>
              <dd>
                <code>{names.join(', ')}</code>
              </dd>
            </div>
          )
        );
      })}
    </dl>
  );
}

/** A finished recording, and what can be done with it. */
export function RecordingView({ recording, state, change }: Props): ReactNode {
  const route = useMemo(() => routeOfRecording(recording), [recording]);
  const { tool, date, partly, types, tables } = recording;
  const values = types.reduce((sum, type) => sum + type.values.length, 0);
  const tests = testResults(tables);
  const download = (): void =>
    saveFile(`${tool.name}-${route.to}.json`, new Blob([printRecording(recording)], { type: 'application/json' }));
  return (
    <div className="space-y-8">
      <section className="space-y-3">
        <h2 className="text-base font-semibold wrap-anywhere">
          {routeName(route)} {tool.version && <span className="font-normal text-soft">version {tool.version}</span>}
        </h2>
        <p className="text-soft">
          {count(values, 'value')} of {count(types.length, 'type')} were measured on {date},{' '}
          {phasesIn(recording).includes('cdc') ? 'in the first copy and in later changes' : 'in the first copy only'}.{' '}
          {partly} For any other value, typeatlas says what the nearest measured ones did.
        </p>
        <div className="flex flex-wrap gap-2">
          <button type="button" className="button button-primary" onClick={() => reviewSchemaWith(route)}>
            Check my schema with it
          </button>
          <button
            type="button"
            className="button"
            onClick={() => go({ screen: 'matrix', state: { by: 'destination', to: route.to, recording } })}
          >
            Show it in the matrix
          </button>
          <button type="button" className="button" onClick={download}>
            Download
          </button>
          <Share
            link={() => measureLink(state)}
            holds="the recording, which has only the probe’s own values"
            instead={<p>Or download the recording and send the file.</p>}
          />
          <button
            type="button"
            className="button"
            onClick={() => change({ recording: undefined }, 'you closed the recording')}
          >
            Back to the steps
          </button>
        </div>
      </section>
      <section className="space-y-2">
        <h2 className="text-base font-semibold">What it does with each type</h2>
        <TypesByVerdict route={route} />
      </section>
      {tests.length > 0 && (
        <section className="space-y-2">
          <h2 className="text-base font-semibold">What it does with tables</h2>
          <ul className="list-disc space-y-1 pl-5 wrap-anywhere">
            {tests.map(({ test, message }) => (
              <li key={test}>{message}</li>
            ))}
          </ul>
        </section>
      )}
      <Differences
        recording={recording}
        tool={state.comparedWith}
        onTool={(comparedWith) => change({ comparedWith })}
      />
    </div>
  );
}
