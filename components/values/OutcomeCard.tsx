import { type ReactNode, useState } from 'react';
import { routeKey } from '../../lib/answers/matrix';
import { routeName } from '../../lib/answers/routes';
import { destinationOf } from '../../lib/destinations/registry';
import type { SettingChoice } from '../../lib/rules/cause';
import { severity } from '../../lib/rules/verdict';
import { count } from '../../lib/text';
import { EvidenceList, Unconfirmed } from '../answers/EvidenceList';
import { FindingCard } from '../answers/FindingCard';
import { BASIS_HEADINGS, BASIS_NAMES, PHASE_PHRASES } from '../answers/labels';
import { Facts } from '../answers/TypeAnswerView';
import { Becomes, ValueText } from '../answers/ValueText';
import { VerdictMark } from '../answers/VerdictMark';
import type { Arrival, OutcomeGroup, RouteOutcome } from './outcomes';

type OnSetting = (tool: string, setting: SettingChoice) => void;

/** More harmless routes than this are folded. */
const IN_VIEW = 4;

/** The value as it was, if any arrival changes it, and under it each arrival, so that their characters line up. */
export function Arrivals({ arrivals }: { readonly arrivals: readonly Arrival[] }): ReactNode {
  const before = arrivals.find(({ changed, after }) => changed && after !== 'refused' && after !== 'not known')?.before;
  return (
    <div className="min-w-0 flex-1 space-y-0.5">
      {before && (
        <p className="pl-4 text-soft">
          <ValueText shown={before} />
        </p>
      )}
      {arrivals.map(({ basis, phase, verdict, after }) => (
        <Becomes key={`${basis} ${phase}`}>
          <span className="mr-3">
            <ValueText shown={after} />
          </span>{' '}
          {arrivals.length > 1 && (
            <span className="inline-block text-xs text-soft">
              {[basis && `by ${BASIS_NAMES[basis]}`, phase && `in ${PHASE_PHRASES[phase]}`].filter(Boolean).join(', ')}:{' '}
              <VerdictMark verdict={verdict} />
            </span>
          )}
        </Becomes>
      ))}
    </div>
  );
}

interface RouteProps {
  readonly outcome: RouteOutcome;
  readonly startsOpen: boolean;
  /** The reason given on the line above. */
  readonly said?: string;
  readonly onSetting: OnSetting;
}

/** A route's findings, facts and evidence. */
export function RouteDetails({ outcome, onSetting }: Pick<RouteProps, 'outcome' | 'onSetting'>): ReactNode {
  const { route, findings, facts, notes, caveat, evidence } = outcome;
  return (
    <>
      {findings.map((finding) => (
        <FindingCard
          key={finding.id + finding.message}
          finding={finding}
          onSetting={(setting) => onSetting(route.tool, setting)}
        />
      ))}
      {facts.length > 0 && (
        <div className="space-y-1">
          <Facts facts={facts} />
        </div>
      )}
      {notes.map((note) => (
        <p key={note} className="text-xs text-soft">
          {note}
        </p>
      ))}
      <Unconfirmed>{caveat}</Unconfirmed>
      <div className="space-y-1">
        <p className="caption">How we know</p>
        <EvidenceList evidence={evidence} />
      </div>
    </>
  );
}

function RouteLine({ outcome, startsOpen, said, onSetting }: RouteProps): ReactNode {
  const { route, type, other, findings, unconfirmed } = outcome;
  const why = findings[0]?.message;
  const [open, setOpen] = useState(startsOpen);
  return (
    <details
      open={open}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      className="group border-t border-line"
    >
      <summary className="relative grid gap-x-4 py-1.5 pr-3 pl-7 -outline-offset-2 before:absolute before:top-3 before:left-3 before:size-1.5 before:-rotate-45 before:border-r before:border-b before:border-soft group-open:before:rotate-45 hover:bg-panel md:grid-cols-[13rem_12rem_minmax(0,1fr)]">
        <span className="font-medium">{routeName(route)}</span>{' '}
        <span>
          <code>{type ?? '—'}</code>
          {other && (
            <span className="block text-xs text-soft italic wrap-anywhere">
              {' '}
              {BASIS_HEADINGS[other.basis]}: {other.type ?? 'no type'}
            </span>
          )}
        </span>{' '}
        <span className="text-soft wrap-anywhere">
          {!open && why && (why === said ? 'The same as above.' : why)}{' '}
          {unconfirmed && <span className="text-xs font-medium text-unknown">Unconfirmed</span>}
        </span>
      </summary>
      {open && (
        <div className="max-w-3xl space-y-3 pt-1 pr-3 pb-3 pl-7">
          <RouteDetails outcome={outcome} onSetting={onSetting} />
        </div>
      )}
    </details>
  );
}

/** "PeerDB → Snowflake, BigQuery; Artie → Redshift" */
function listByTool(outcomes: readonly RouteOutcome[]): string {
  return outcomes
    .map(({ route }, at) => {
      const sameTool = outcomes[at - 1]?.route.tool === route.tool;
      return sameTool ? `, ${destinationOf(route.to).name}` : `${at ? '; ' : ''}${routeName(route)}`;
    })
    .join('');
}

interface Props {
  readonly group: OutcomeGroup;
  /** It is the only route on the screen, so all of it is shown. */
  readonly only: boolean;
  readonly onSetting: OnSetting;
}

export function OutcomeCard({ group: { verdict, arrivals, routes }, only, onSetting }: Props): ReactNode {
  const [unfolded, setUnfolded] = useState(false);
  const foldable = severity(verdict) < severity('unknown') && routes.length > IN_VIEW;
  const wash = verdict === 'fails' ? 'bg-fails-wash' : verdict === 'lossy' ? 'bg-lossy-wash' : 'bg-panel';
  return (
    <article className="card overflow-hidden">
      <div className={`flex flex-wrap gap-x-4 gap-y-2 px-3 py-2.5 ${wash}`}>
        <h3 className="shrink-0 max-md:w-full md:w-52">
          <VerdictMark verdict={verdict} />{' '}
          <span className="text-xs text-soft">on {count(routes.length, 'route')}</span>
        </h3>
        <Arrivals arrivals={arrivals} />
      </div>
      {foldable && (
        <button
          type="button"
          aria-expanded={unfolded}
          className="w-full border-t border-line px-3 py-1.5 text-left text-soft -outline-offset-2 hover:bg-panel"
          onClick={() => setUnfolded(!unfolded)}
        >
          {!unfolded && `${listByTool(routes)}. `}
          <span className="link">{unfolded ? 'Hide these routes' : 'Show each route'}</span>
        </button>
      )}
      {(!foldable || unfolded) &&
        routes.map((outcome, at) => (
          <RouteLine
            key={`${routeKey(outcome.route)} ${only}`}
            outcome={outcome}
            startsOpen={only}
            said={routes[at - 1]?.findings[0]?.message}
            onSetting={onSetting}
          />
        ))}
    </article>
  );
}
