import { type ReactNode, useMemo } from 'react';
import { routeName } from '../../lib/answers/routes';
import type { SettingChoice } from '../../lib/rules/cause';
import { sourceName } from '../../lib/sources/registry';
import { BASIS_HEADINGS } from '../answers/labels';
import { ValueText } from '../answers/ValueText';
import { RequestStatus } from '../ui/RequestStatus';
import { SidePanel } from '../ui/SidePanel';
import { Arrivals, RouteDetails } from '../values/OutcomeCard';
import type { CellPlace, Overview } from '../worker/rows/overview';
import { useRequest } from '../worker/use-request';
import { StateMark } from './CellContent';

interface Props {
  readonly overview: Overview;
  readonly place: CellPlace;
  readonly onSetting: (setting: SettingChoice) => void;
  readonly onClose: () => void;
}

/** All that is known of one cell. */
export function AnswerPanel({ overview: { source, summary }, place, onSetting, onClose }: Props): ReactNode {
  const input = useMemo(() => ({ source, ...place }), [source, place]);
  const request = useRequest('rowsCell', input, 0);
  const { result } = request;
  const { row, column } = result ?? place;
  const { name, sourceType } = summary.columns[column] ?? {};
  const outcome = result?.group?.routes[0];
  const system = sourceName(source.route.from);
  const line = result?.line ? `Line ${result.line.toLocaleString('en-US')} · ` : '';
  return (
    <SidePanel
      title={<span className="wrap-anywhere">{`Row ${(row + 1).toLocaleString('en-US')}, ${name}`}</span>}
      subtitle={line + routeName(source.route)}
      onClose={onClose}
    >
      <RequestStatus request={request} />
      {result && (
        <div className="space-y-4" aria-live="polite">
          {result.held && (
            <div>
              <p className="caption">
                {result.error ? 'Given for' : `${system} holds, as`} <code className="text-xs">{sourceType}</code>
              </p>
              <ValueText shown={result.held} />
              {result.readable && <span className="text-soft"> ({result.readable})</span>}
            </div>
          )}
          {result.written && (
            <div>
              <p className="caption">The file has</p>
              <ValueText shown={result.written} />
            </div>
          )}
          {result.error && (
            <div className="space-y-1 rounded-md bg-fails-wash p-3 wrap-anywhere">
              <StateMark state="invalid" />
              <p>{result.error}</p>
              <p className="text-xs text-soft">
                This cell could not be read as a value of its column, so nothing is said of what arrives.
              </p>
            </div>
          )}
          {result.group && outcome && (
            <>
              <div className="card space-y-2 p-3">
                <p className="flex flex-wrap items-baseline gap-x-3">
                  <StateMark state={result.group.verdict} />{' '}
                  <code className="font-semibold">{outcome.type ?? 'no type'}</code>
                  {outcome.other && (
                    <span className="text-xs text-accent wrap-anywhere">
                      {BASIS_HEADINGS[outcome.other.basis]}: {outcome.other.type ?? 'no type'}
                    </span>
                  )}
                </p>
                <Arrivals arrivals={result.group.arrivals} />
              </div>
              <RouteDetails outcome={outcome} onSetting={(_, setting) => onSetting(setting)} />
            </>
          )}
        </div>
      )}
    </SidePanel>
  );
}
