import type { ReactNode } from 'react';
import { PHASE_NAMES } from '../../../lib/answers/answer';
import type { CauseExample, ReviewCause } from '../../../lib/review/model';
import { auditText, placesText } from '../../../lib/review/wording';
import { Unconfirmed } from '../../answers/EvidenceList';
import { show, showChange } from '../../answers/shown';
import { ValueText } from '../../answers/ValueText';
import { VerdictMark } from '../../answers/VerdictMark';

// The parts of a cause that screen and paper share.

interface Props {
  readonly cause: ReviewCause;
}

export function CauseHead({ cause }: Props): ReactNode {
  const { verdict, title, placeCount, openCount, audit, notAudited } = cause;
  return (
    <>
      <VerdictMark verdict={verdict} /> <span className="mx-1 font-semibold">{title}</span>{' '}
      <span className="inline-block text-xs text-soft">
        {placesText(cause)}
        {openCount < placeCount && `, ${openCount ? `${placeCount - openCount} of them ` : ''}accepted`}
        {(audit || notAudited) && (
          <span className={audit?.rows ? 'font-semibold text-ink' : ''}> · {auditText(cause)}</span>
        )}
      </span>
    </>
  );
}

function Example({ example, typed }: { readonly example: CauseExample; readonly typed: boolean }): ReactNode {
  const { before, after, described, phase, sourceType } = example;
  const shown =
    after && !described
      ? showChange({ value: before }, after)
      : { before: show({ value: before }), after: after && show(after) };
  return (
    <p className="w-fit max-w-full rounded bg-panel px-1.5 py-0.5 text-soft">
      {phase && <span className="caption">{PHASE_NAMES[phase]}: </span>}
      {described ? before : <ValueText shown={shown.before} />}
      {shown.after && (
        <>
          {' → '}
          <span className="text-ink">
            <ValueText shown={shown.after} />
          </span>
        </>
      )}
      {typed && sourceType && <span className="text-xs"> in {sourceType}</span>}
    </p>
  );
}

export function CauseStory({ cause: { message, examples, unconfirmed, groups } }: Props): ReactNode {
  const typed = groups.some(({ sourceType }) => sourceType !== groups[0]?.sourceType);
  return (
    <>
      <div className="flex flex-wrap items-baseline gap-x-2 gap-y-1">
        <p className="wrap-anywhere">{message}</p>
        {examples.map((example) => (
          <Example key={example.phase ?? ''} example={example} typed={typed} />
        ))}
      </div>
      <Unconfirmed>{unconfirmed}</Unconfirmed>
    </>
  );
}

export function CauseFix({ cause: { fix } }: Props): ReactNode {
  return (
    <p className="wrap-anywhere">
      <span className="font-semibold">Fix.</span> {fix.text} <span className="text-soft">{fix.cost}</span>
    </p>
  );
}

export function CauseReasons({ cause: { groups } }: Props): ReactNode {
  return [...new Set(groups.flatMap(({ accepted }) => accepted ?? []))].map((reason) => (
    <p key={reason} className="wrap-anywhere">
      <span className="font-semibold">Accepted.</span> {reason}
    </p>
  ));
}
