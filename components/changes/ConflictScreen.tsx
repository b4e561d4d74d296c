import { type ReactNode, useRef } from 'react';
import { messageOf } from '../../lib/errors';
import { type ConflictState, readConflictState } from '../../lib/links/conflict-state';
import { CONFLICT_TYPES, type Conflict, conflictBetween, parseSide, type Side } from '../../lib/tools/extras/conflicts';
import { EvidenceList, Unconfirmed } from '../answers/EvidenceList';
import { FindingCard } from '../answers/FindingCard';
import { Legend } from '../answers/Legend';
import { VerdictMark } from '../answers/VerdictMark';
import { createWorkStore, type ScreenProps, useWork } from '../state/use-work';
import { ErrorNotice } from '../ui/Notice';
import { Share } from '../ui/Share';
import { WorkNotices } from '../ui/WorkNotices';
import { SuggestField } from '../values/SuggestField';
import { ConflictGrid } from './ConflictGrid';

const workStore = createWorkStore<ConflictState>('conflict', { first: 'BIGINT', second: 'FLOAT' }, readConflictState);

function readSide(declaration: string): { readonly side?: Side; readonly problem?: string } {
  if (!declaration.trim()) return { problem: 'Give two types, or choose a cell.' };
  try {
    return { side: parseSide(declaration) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

function Winner({ conflict }: { readonly conflict: Conflict }): ReactNode {
  const { between, type, verdict, findings, caveat, evidence } = conflict;
  const cited = new Set(findings.map((finding) => finding.evidence.label));
  return (
    <section aria-label="Winner" className="space-y-4">
      <div className="card space-y-1 p-3" aria-live="polite" aria-atomic>
        <h2 className="caption wrap-anywhere">{between.join(' against ')}</h2>
        <p className="flex flex-wrap items-baseline gap-x-3">
          <span className="font-semibold">
            {type === null ? (
              'No winner is known'
            ) : (
              <>
                <code className="text-sm">{type}</code> {between[0] === between[1] ? 'stays' : 'wins'}
              </>
            )}
          </span>{' '}
          <VerdictMark verdict={verdict} />
        </p>
        {!findings.length && <p className="text-soft">It holds every value of both types.</p>}
        <Unconfirmed>{caveat}</Unconfirmed>
      </div>
      {findings.map((finding) => (
        <FindingCard key={finding.id} finding={finding} />
      ))}
      <EvidenceList evidence={evidence.filter(({ label }) => !cited.has(label))} />
    </section>
  );
}

export function ConflictScreen({ link }: ScreenProps): ReactNode {
  const work = useWork(workStore, link);
  const { state, change } = work;
  const [first, second] = [readSide(state.first), readSide(state.second)];
  const conflict = first.side && second.side && conflictBetween(first.side, second.side);
  // On a phone the answer lies under the grid, where a tap would change it unseen.
  const answerTop = useRef<HTMLDivElement>(null);
  const choose = ([row, column]: Conflict['between']): void => {
    change({ first: row, second: column });
    answerTop.current?.scrollIntoView({ block: 'nearest' });
  };
  return (
    <>
      <h1 className="sr-only">Which type wins a conflict in Rivery</h1>
      <WorkNotices work={work} />
      <div className="mx-auto grid w-full max-w-[100rem] grid-cols-1 items-start gap-x-8 gap-y-4 p-4 md:grid-cols-[18rem_minmax(0,1fr)] md:grid-rows-[auto_1fr_auto] 2xl:grid-cols-[22rem_minmax(0,1fr)]">
        <div className="space-y-2">
          <div className="flex items-start justify-between gap-3">
            <p className="text-soft">When a column changes type, Rivery keeps one of the two.</p>
            <Share link={() => ({ screen: 'conflict', state })} holds="the two types" />
          </div>
          <div className="grid grid-cols-2 gap-2">
            <SuggestField
              label="One type"
              value={state.first}
              suggestions={CONFLICT_TYPES}
              invalid={!first.side}
              onChange={(next) => change({ first: next })}
            />
            <SuggestField
              label="The other"
              value={state.second}
              suggestions={CONFLICT_TYPES}
              invalid={!second.side}
              onChange={(next) => change({ second: next })}
            />
          </div>
          <p className="text-xs text-soft print:hidden">
            Rivery’s names or Postgres’s, such as <code className="text-xs">int8</code>, in either order.
          </p>
          {!conflict && <ErrorNotice>{first.problem ?? second.problem}</ErrorNotice>}
        </div>
        <div className="md:row-span-2">
          <ConflictGrid chosen={conflict?.between} onChoose={choose} />
        </div>
        <div>
          <div ref={answerTop} className="scroll-mb-24 md:hidden" />
          {conflict && <Winner conflict={conflict} />}
        </div>
        <div className="md:col-start-2">
          <Legend />
        </div>
      </div>
    </>
  );
}
