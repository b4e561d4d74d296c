import type { ReactNode } from 'react';
import { routeName } from '../../../lib/answers/routes';
import { placeKey, placeName } from '../../../lib/review/choices';
import { reportNotes } from '../../../lib/review/exports/report-notes';
import type { ReviewCause } from '../../../lib/review/model';
import { placesOf } from '../../../lib/review/places';
import { SENSITIVE_NAMES, sensitiveByKind } from '../../../lib/review/priorities/sensitive';
import { EFFECTS_HEADING, summaryText } from '../../../lib/review/wording';
import { VerdictMark } from '../../answers/VerdictMark';
import { RouteStatus } from '../../routes/RouteStatus';
import { AuditNotes } from '../audit/AuditNotes';
import { findingsText } from '../columns/column-rows';
import { CauseFix, CauseHead, CauseReasons, CauseStory } from '../findings/CauseText';
import { allClearText, Notes, sectionsOf } from '../findings/FindingsView';
import { InputWarnings } from '../findings/InputWarnings';
import { PlaceNames } from '../findings/PlaceNames';
import { EffectList } from '../findings/QueryEffects';
import { usePrinting } from '../use-printing';
import type { Workspace } from '../workspace/workspace';

const MOST_NAMES = 40;
const MOST_STATEMENTS = 10;
const MOST_COLUMNS = 2000;

const more = (items: readonly unknown[], shown: number): string =>
  items.length > shown ? ` and ${(items.length - shown).toLocaleString('en-US')} more` : '';

function Cause({ cause, brief }: { readonly cause: ReviewCause; readonly brief: boolean }): ReactNode {
  const places = brief ? [] : placesOf(cause);
  const { statements } = cause;
  return (
    <li className="break-inside-avoid space-y-1 border-t border-line py-1.5">
      <h3>
        <CauseHead cause={cause} />
      </h3>
      {!brief && (
        <>
          <CauseStory cause={cause} />
          <p>
            <PlaceNames places={places.slice(0, MOST_NAMES)} />
            {more(places, MOST_NAMES)}
          </p>
          <CauseReasons cause={cause} />
          <CauseFix cause={cause} />
          <pre className="whitespace-pre-wrap wrap-anywhere empty:hidden">
            {statements.slice(0, MOST_STATEMENTS).join('\n') + more(statements, MOST_STATEMENTS)}
          </pre>
        </>
      )}
    </li>
  );
}

const HEADING = 'mt-4 mb-1 break-after-avoid text-sm font-semibold';

/** The whole review, unfolded, in the page only while it is being printed. */
export function PrintedReview(workspace: Workspace): ReactNode {
  if (!usePrinting()) return null;
  const { review, input } = workspace;
  const { route } = review;
  const columns = review.tables.flatMap((table) => table.columns);
  return (
    <article className="hidden text-xs print:block [&_code]:text-[0.6875rem]">
      <h2 className="text-lg font-semibold">Schema review: {routeName(route)}</h2>
      <RouteStatus route={route} />
      <p>{summaryText(review)}</p>
      {reportNotes(review, input.problems).map((note) => (
        <p key={note}>{note}</p>
      ))}
      <InputWarnings {...workspace} input={{ openChanges: input.openChanges }} />
      {!review.summary.decisions && <p className={HEADING}>{allClearText(workspace)}</p>}
      <AuditNotes review={review} />
      {review.effects.length > 0 && <h2 className={HEADING}>{EFFECTS_HEADING}</h2>}
      <EffectList effects={review.effects} />
      {sectionsOf(review).map(({ id, name, causes }) => (
        <section key={id}>
          <h2 className={HEADING}>{name}</h2>
          <ul>
            {causes.map((cause) => (
              <Cause key={cause.key} cause={cause} brief={id === 'edge'} />
            ))}
          </ul>
        </section>
      ))}
      {sensitiveByKind(review.sensitive).map(([kind, own]) => (
        <section key={kind}>
          <h2 className={HEADING}>{SENSITIVE_NAMES[kind]}</h2>
          <PlaceNames places={own.slice(0, MOST_NAMES)} />
          {more(own, MOST_NAMES)}
        </section>
      ))}
      {review.notes.length > 0 && <h2 className={HEADING}>On this route</h2>}
      <Notes review={review} />
      <h2 className={HEADING}>
        {columns.length > MOST_COLUMNS ? 'The first 2,000 columns (the CSV export has all)' : 'Every column'}
      </h2>
      <table className="w-full table-fixed text-left [&_:is(td,th)]:py-0.5 [&_:is(td,th)]:pr-2">
        <thead>
          <tr>
            <th className="w-[27%]">Column</th>
            <th className="w-[21%]">Source type</th>
            <th className="w-[21%]">Arrives as</th>
            <th>Verdict</th>
          </tr>
        </thead>
        <tbody>
          {columns.slice(0, MOST_COLUMNS).map((column) => (
            <tr key={placeKey(column)} className="break-inside-avoid border-t border-line align-top">
              {[placeName(column), column.answer.sourceType, column.type ?? 'no type'].map((text, at) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: two cells can have one text
                <td key={at}>
                  <code>{text}</code>
                </td>
              ))}
              <td>
                <VerdictMark verdict={column.answer.verdict} />{' '}
                <span className="text-soft">{findingsText(column.answer)}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </article>
  );
}
