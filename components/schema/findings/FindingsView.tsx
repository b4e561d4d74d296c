import { type ReactNode, useState } from 'react';
import { type Review, type ReviewCause, TIERS } from '../../../lib/review/model';
import { TIER_NAMES } from '../../../lib/review/wording';
import { RouteNotes } from '../../routes/RouteNotes';
import { RouteStatus } from '../../routes/RouteStatus';
import { Popover } from '../../ui/Popover';
import { AuditNotes } from '../audit/AuditNotes';
import { Overrides } from '../columns/Overrides';
import { isIncomplete, type Workspace } from '../workspace/workspace';
import { CauseCard } from './CauseCard';
import { CauseHead } from './CauseText';
import { InputWarnings } from './InputWarnings';
import { QueryEffects } from './QueryEffects';
import { SensitiveColumns } from './SensitiveColumns';

interface Section {
  readonly id: string;
  readonly name: string;
  readonly causes: readonly ReviewCause[];
}

/** What is accepted in all its places leaves its tier. */
export function sectionsOf({ causes }: Review): Section[] {
  return [
    ...TIERS.map((id) => ({
      id,
      name: TIER_NAMES[id],
      causes: causes.filter(({ tier, openCount }) => tier === id && openCount),
    })),
    { id: 'accepted', name: 'Accepted', causes: causes.filter(({ openCount }) => !openCount) },
  ].filter((section) => section.causes.length);
}

/** Its content is rendered only while it is open. */
function Fold({
  summary,
  className,
  children,
}: {
  summary: ReactNode;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className={className}>{summary}</summary>
      {open && children}
    </details>
  );
}

export function Notes({ review }: { readonly review: Review }): ReactNode {
  return (
    <ul className="list-disc space-y-1 pl-5 wrap-anywhere marker:text-edge">
      {review.notes.map(({ id, message }) => (
        <li key={id}>{message}</li>
      ))}
    </ul>
  );
}

/** What to say where no finding needs a decision. */
export function allClearText(workspace: Workspace): string {
  if (!workspace.review.summary.tables) return 'No table is replicated: choose some under Scope.';
  return isIncomplete(workspace)
    ? 'No finding in the part that was read needs a decision.'
    : 'Nothing needs a decision.';
}

function FindingsSection({ id, name, causes, workspace }: Section & { readonly workspace: Workspace }): ReactNode {
  const heading = (
    <h2 className="inline font-semibold">
      {name} <span className="ml-1 font-normal text-soft">{causes.length}</span>
    </h2>
  );
  const list = (
    <ul className="card mt-1.5 divide-y divide-line">
      {causes.map((cause) => (
        <li key={cause.key}>
          {id === 'decide' || id === 'accepted' ? (
            <CauseCard cause={cause} workspace={workspace} />
          ) : (
            <Fold summary={<CauseHead cause={cause} />} className="px-3 py-1.5 marker:text-edge">
              <CauseCard bare cause={cause} workspace={workspace} />
            </Fold>
          )}
        </li>
      ))}
    </ul>
  );
  return (
    <section aria-label={name}>
      {id === 'edge' ? <Fold summary={heading}>{list}</Fold> : heading}
      {id !== 'edge' && list}
    </section>
  );
}

const isDecide = ({ id }: Section): boolean => id === 'decide';

/** The decisions come before their effects on queries, so that they fit on the first screen. */
export function FindingsView(workspace: Workspace): ReactNode {
  const { review } = workspace;
  const sections = sectionsOf(review);
  const show = (section: Section): ReactNode => <FindingsSection key={section.id} {...section} workspace={workspace} />;
  return (
    <div className="@container space-y-4 px-4 py-3">
      <div className="-mt-1 mb-2 text-xs">
        <RouteStatus route={review.route} />
      </div>
      <InputWarnings {...workspace} />
      {!review.summary.decisions && !workspace.input.openChanges?.length && (
        <p className="card px-3 py-2 font-medium">{allClearText(workspace)}</p>
      )}
      <AuditNotes review={review} />
      {sections.filter(isDecide).map(show)}
      <QueryEffects effects={review.effects} />
      {sections.filter((section) => !isDecide(section)).map(show)}
      <SensitiveColumns {...workspace} />
      <Overrides {...workspace} />
      <section aria-label="On this route" className="space-y-1.5">
        <div className="flex items-baseline gap-3">
          <h2 className="font-semibold">On this route</h2>
          <Popover button="How we know" title="How we know" className="link text-xs">
            <RouteNotes route={review.route} />
          </Popover>
        </div>
        <Notes review={review} />
      </section>
    </div>
  );
}
