import { type ReactNode, useMemo, useState } from 'react';
import { placeKey } from '../../../lib/review/choices';
import type { ReviewCause } from '../../../lib/review/model';
import { accept, applyOverrides, type CausePlace, placesOf, withdraw } from '../../../lib/review/places';
import { countText, placesText } from '../../../lib/review/wording';
import { count } from '../../../lib/text';
import { EvidenceList } from '../../answers/EvidenceList';
import { CopyButton } from '../../ui/CopyButton';
import { Paged } from '../../ui/Paged';
import { SqlText } from '../../ui/SqlText';
import { settingText, withLeftOut } from '../workspace/choices';
import { applySetting, type Workspace } from '../workspace/workspace';
import { AcceptForm, SMALL_BUTTON } from './AcceptForm';
import { CauseFix, CauseHead, CauseReasons, CauseStory } from './CauseText';
import { PlaceNames } from './PlaceNames';

const NAMED = 3;
const MOST_STATEMENTS = 500;

interface Props {
  readonly cause: ReviewCause;
  readonly workspace: Workspace;
}

function Actions({ cause, workspace }: Props): ReactNode {
  const { subject, change } = workspace;
  const { title, fix, statements, groups, placeCount, openCount, curedCount } = cause;
  const { setting, override } = fix;
  const overridable = groups.reduce((sum, group) => sum + (group.fix.override ? group.places.length : 0), 0);
  const overrides = new Set(groups.flatMap((group) => (group.fix.override ? settingText(group.fix.override) : [])));
  const overrideText = overrides.size > 1 ? override?.name : [...overrides][0];
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      {setting && (
        <button type="button" className={SMALL_BUTTON} onClick={() => applySetting(workspace, setting)}>
          <span>
            Apply <code className="text-xs">{settingText(setting)}</code>
            {curedCount < placeCount && `, which cures ${curedCount}`}
          </span>
        </button>
      )}
      {overridable > 0 && (
        <button
          type="button"
          className={SMALL_BUTTON}
          title={overrideText}
          onClick={() =>
            change(
              { choices: applyOverrides(subject.choices, cause) },
              `Set ${overrideText} on ${count(overridable, 'column')}.`,
            )
          }
        >
          Override {count(overridable, 'column')}
        </button>
      )}
      {statements.length > 0 && (
        <CopyButton className={SMALL_BUTTON} text={() => `${statements.join('\n')}\n`}>
          {statements.length > 1 ? `Copy SQL (${count(statements.length, 'statement')})` : 'Copy SQL'}
        </CopyButton>
      )}
      {openCount < placeCount && (
        <button
          type="button"
          className={SMALL_BUTTON}
          onClick={() => change({ choices: withdraw(subject.choices, cause) }, `Reopened “${title}”.`)}
        >
          Reopen
        </button>
      )}
      {openCount > 0 && (
        <AcceptForm
          label="Accept…"
          onAccept={(reason) => change({ choices: accept(subject.choices, cause, reason) }, `Accepted “${title}”.`)}
        />
      )}
    </div>
  );
}

function Details({ cause, workspace, places }: Props & { readonly places: readonly CausePlace[] }): ReactNode {
  const { statements, evidence, message, audit } = cause;
  const leaveOut = (): void =>
    workspace.change(
      { choices: withLeftOut(workspace.subject.choices, places, true) },
      `Left out ${placesText(cause)}.`,
    );
  return (
    <div className="col-span-full space-y-2 border-t border-line pt-2 text-xs">
      <Paged items={places} size={50}>
        {(shown) => (
          <ul aria-label={placesText(cause)}>
            {shown.map((place) => (
              <li key={placeKey(place)} className="flex flex-wrap items-baseline gap-x-3">
                <span className="@xl:min-w-64">
                  <PlaceNames places={[place]} onOpen={workspace.openColumn} />
                </span>
                <code className="text-xs text-soft">{place.sourceType}</code>
                {audit && <span className={place.count?.rows ? 'font-semibold' : ''}>{countText(place.count)}</span>}
                {place.accepted !== undefined && <span>accepted</span>}
                {place.message !== message && <span className="text-soft wrap-anywhere">{place.message}</span>}
              </li>
            ))}
          </ul>
        )}
      </Paged>
      {statements.length > 0 && (
        <SqlText
          label="SQL for the source database"
          className="field-sizing-content max-h-52"
          text={
            statements.slice(0, MOST_STATEMENTS).join('\n') +
            (statements.length > MOST_STATEMENTS ? '\n-- Copy SQL gives the rest too.' : '')
          }
        />
      )}
      <button type="button" className={SMALL_BUTTON} onClick={leaveOut}>
        Leave out {placesText(cause)}
      </button>
      <EvidenceList evidence={[evidence]} />
    </div>
  );
}

/** With `bare`, its heading is someone else's. */
export function CauseCard({ cause, workspace, bare }: Props & { readonly bare?: boolean }): ReactNode {
  const [unfolded, setUnfolded] = useState(false);
  const places = useMemo(() => placesOf(cause), [cause]);
  const open = cause.openCount ? places.filter(({ accepted }) => accepted === undefined) : places;
  return (
    <div className="grid gap-x-6 gap-y-2 px-3 py-2 @3xl:grid-cols-[minmax(0,6fr)_minmax(0,5fr)]">
      <div className="min-w-0 space-y-0.5">
        {!bare && (
          <h3>
            <CauseHead cause={cause} />
          </h3>
        )}
        <CauseStory cause={cause} />
        <p className="text-xs">
          <PlaceNames places={open.slice(0, NAMED)} onOpen={workspace.openColumn} />{' '}
          <button
            type="button"
            className="link ml-1 min-h-6"
            aria-expanded={unfolded}
            onClick={() => setUnfolded(!unfolded)}
          >
            {open.length > NAMED ? `and ${(open.length - NAMED).toLocaleString('en-US')} more` : 'details'}
          </button>
        </p>
      </div>
      <div className="min-w-0 space-y-1.5">
        <CauseReasons cause={cause} />
        <CauseFix cause={cause} />
        {cause.statements[0] && !unfolded && (
          <code className="block truncate text-xs text-soft">{cause.statements[0]}</code>
        )}
        <Actions cause={cause} workspace={workspace} />
      </div>
      {unfolded && <Details cause={cause} workspace={workspace} places={places} />}
    </div>
  );
}
