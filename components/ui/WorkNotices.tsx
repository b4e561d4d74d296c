import type { ReactNode } from 'react';
import { leaveLink } from '../state/address';
import type { EarlierStore, EarlierWork } from '../state/earlier-work';
import { useStore } from '../state/store';
import type { Work } from '../state/use-work';
import { LinkProblem } from './Notice';

const BAR = 'border-b border-line bg-panel px-4 py-1 print:hidden';
const LINE = 'flex flex-wrap items-center gap-x-3';
const ACTION = 'link min-h-6';

interface Props<State> {
  readonly earlier: EarlierStore<State>;
  readonly restore: (state: State) => void;
}

/** Offers the work that something has replaced. */
export function EarlierWorkBar<State>({ earlier, restore }: Props<State>): ReactNode {
  const entries = useStore(earlier);
  const [newest, ...older] = entries;
  if (!newest) return null;
  const line = (entry: EarlierWork<State>, at: number): ReactNode => {
    const remove = (): void => earlier.set(entries.filter((other) => other !== entry));
    return (
      <div key={at} className={LINE}>
        <p className="wrap-anywhere">Your work is kept as it was before {entry.before}.</p>
        <button
          type="button"
          className={ACTION}
          onClick={() => {
            remove();
            restore(entry.state);
          }}
        >
          Bring it back
        </button>
        {/* The next entry takes this one's place, and a double click must not discard it too. */}
        <button type="button" className={ACTION} onClick={({ detail }) => detail < 2 && remove()}>
          Discard it
        </button>
      </div>
    );
  };
  return (
    <section
      aria-label="Earlier work"
      aria-live="polite"
      className={`${BAR} flex flex-wrap items-start justify-between gap-x-6`}
    >
      {line(newest, entries.length)}
      {older.length > 0 && (
        <details>
          <summary className="min-h-6 content-center text-soft">{older.length} older</summary>
          {older.map(line)}
        </details>
      )}
    </section>
  );
}

/** At the top of a screen: a link that could not be opened, and the ways back to the user's own work. */
export function WorkNotices<State>({ work }: { readonly work: Work<State> }): ReactNode {
  return (
    <>
      {work.hidesOwn && (
        <div className={`${BAR} ${LINE}`}>
          <p>This came from a link. Your own work is kept.</p>
          <button type="button" className={ACTION} onClick={leaveLink}>
            Back to my work
          </button>
        </div>
      )}
      <EarlierWorkBar {...work} />
      <LinkProblem problem={work.problem} />
    </>
  );
}
