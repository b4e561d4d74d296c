import { type ReactNode, useState } from 'react';
import type { SeenValue, ValueResult } from '../../lib/answers/inference';
import { count } from '../../lib/text';
import type { Basis } from '../../lib/tools/tool';
import { VERDICT_BACKGROUNDS } from '../answers/backgrounds';
import { EvidenceList } from '../answers/EvidenceList';
import { FindingCard } from '../answers/FindingCard';
import { BASIS_HEADINGS } from '../answers/labels';
import { show } from '../answers/shown';
import { Becomes, ValueText } from '../answers/ValueText';
import { VerdictMark } from '../answers/VerdictMark';
import type { ShownColumn } from '../worker/inference';

export const PAGE_FIRST = ['documented', 'implemented'] as const;

/** A key or a value, then the two bases. On a phone, the first lies over the other two. */
export const LINE = 'grid grid-cols-2 md:grid-cols-3';
const HEAD = 'min-w-0 pr-3 pl-7 max-md:col-span-2';
const CELL = 'min-w-0 border-line px-3 wrap-anywhere last:border-l md:border-l';

/** How many misfits a folded column shows. */
const IN_VIEW = 2;

export function placeText({ row, line }: Pick<SeenValue, 'row' | 'line'>): string {
  return `Row ${row.toLocaleString('en-US')}${line === row ? '' : ` (line ${line.toLocaleString('en-US')})`}`;
}

interface CellProps {
  readonly basis: Basis;
  readonly className: string;
  readonly children: ReactNode;
}

function Cell({ basis, className, children }: CellProps): ReactNode {
  return (
    <div data-basis={basis} className={`${CELL} ${className}`}>
      <span className="sr-only">{BASIS_HEADINGS[basis]}: </span>
      {children}
    </div>
  );
}

function Arrival({ result }: { readonly result: ValueResult }): ReactNode {
  return (
    <Becomes>
      <ValueText shown={show(result)} />
    </Becomes>
  );
}

/** A reason that the line `above` gives is not repeated. */
function Misfit({ value, above }: { readonly value: SeenValue; readonly above?: SeenValue }): ReactNode {
  return (
    <div className={`${LINE} border-t border-dashed border-line`}>
      <p className={`${HEAD} py-1.5`}>
        <span className="mr-1 text-xs text-soft">{placeText(value)} brings</span>{' '}
        <ValueText shown={show({ value: value.json })} />
      </p>
      {PAGE_FIRST.map((basis) => {
        const result = value.fates[basis];
        return (
          <Cell key={basis} basis={basis} className={`py-1.5 ${VERDICT_BACKGROUNDS[result.verdict] ?? ''}`}>
            <Arrival result={result} />
            <p className="text-xs text-soft">
              <VerdictMark verdict={result.verdict} />
              {result.message && `: ${result.message === above?.fates[basis].message ? 'Likewise.' : result.message}`}
            </p>
          </Cell>
        );
      })}
    </div>
  );
}

function Details({ column }: { readonly column: ShownColumn }): ReactNode {
  const { destinationName, nulls, seen, first, answers, misfitCounts } = column;
  return (
    <div className={`${LINE} border-t border-line`}>
      <div className={`${HEAD} space-y-1 py-2 text-xs text-soft`}>
        <p>
          In the destination: <ValueText shown={show({ value: destinationName })} />
        </p>
        <p>Null or missing in {count(nulls, 'row')}.</p>
        {!seen && <p>No row has this key.</p>}
        {first?.layout && (
          <p>
            Layout {first.layout.number} of the 16 in its docs:{' '}
            <code className="text-xs text-ink">{first.layout.pattern}</code>
          </p>
        )}
      </div>
      {PAGE_FIRST.map((basis) => {
        const { findings = [], evidence = [] } = answers.find((answer) => answer.basis === basis) ?? {};
        return (
          <Cell key={basis} basis={basis} className="space-y-3 py-2">
            {misfitCounts[basis] > 0 && (
              <p className="caption">{count(misfitCounts[basis], 'value does', 'values do')} not fit.</p>
            )}
            {findings.map((finding) => (
              <FindingCard key={finding.id} finding={finding}>
                <p className="caption">In {count(finding.rows, 'row')}.</p>
              </FindingCard>
            ))}
            <EvidenceList
              evidence={evidence.filter(({ label }) => !findings.some((finding) => finding.evidence.label === label))}
            />
          </Cell>
        );
      })}
    </div>
  );
}

interface Props {
  readonly column: ShownColumn;
  /** Asks for this many of the column's misfits. */
  readonly onListMore: (most: number) => void;
}

/** A column on both bases: the value that decides it, then the later ones that do not fit, worst first. */
export function ColumnRows({ column, onListMore }: Props): ReactNode {
  const { name, first, seen, answers, misfits, misfitCounts, declared } = column;
  const [open, setOpen] = useState(false);
  // A declared column's first value can be a misfit, which has a line of its own.
  const decider = misfits.some(({ row }) => row === first?.row) ? undefined : first;
  const listed = open ? misfits : misfits.slice(0, IN_VIEW);
  const more = misfitCounts.either - listed.length;
  return (
    <article className="break-inside-avoid border-t border-line">
      <div className={`relative ${LINE}`}>
        <div className={`${HEAD} py-2 max-md:pb-0`}>
          <h4>
            <button
              type="button"
              aria-expanded={open}
              className="-ml-7 block w-[calc(100%+1.75rem)] pl-7 text-left font-semibold -outline-offset-2 before:absolute before:top-3.5 before:left-3 before:size-1.5 before:-rotate-45 before:border-r before:border-b before:border-soft hover:underline aria-expanded:before:rotate-45"
              onClick={() => setOpen(!open)}
            >
              <ValueText shown={show({ value: name })} />
            </button>
          </h4>
          {decider && <ValueText shown={show({ value: decider.json })} />}
          {seen && seen.row !== first?.row && !declared && (
            <p className="text-xs text-soft">Its null in row {seen.row.toLocaleString('en-US')} decides nothing.</p>
          )}
        </div>
        {PAGE_FIRST.map((basis) => {
          const answer = answers.find((each) => each.basis === basis);
          const result = decider?.fates[basis];
          return (
            answer && (
              <Cell
                key={basis}
                basis={basis}
                className={`py-2 ${(result && VERDICT_BACKGROUNDS[result.verdict]) ?? ''}`}
              >
                <p className="flex flex-wrap items-baseline gap-x-2">
                  {answer.type === null ? (
                    <span className="text-soft">No column</span>
                  ) : (
                    <code className="font-semibold">{answer.type}</code>
                  )}{' '}
                  {answer.kind !== 'invalid' && answer.kind !== answer.type && (
                    <span className="text-xs text-soft">kind: {answer.kind}</span>
                  )}{' '}
                  <span className="ml-auto text-xs">
                    <VerdictMark verdict={answer.verdict} />
                  </span>
                </p>
                {result && <Arrival result={result} />}
                {result?.message && <p className="text-xs text-soft">{result.message}</p>}
                {result && !result.message && basis === 'documented' && decider.layout && answer.kind !== 'string' && (
                  <p className="text-xs text-soft">Replayed in its layout: {decider.layout.name}</p>
                )}
              </Cell>
            )
          );
        })}
      </div>
      {open && <Details column={column} />}
      {listed.map((value, at) => (
        <Misfit key={value.row} value={value} above={listed[at - 1]} />
      ))}
      {more > 0 && (
        <p className="border-t border-dashed border-line py-1.5 pr-3 pl-7 text-xs text-soft">
          And {count(more, 'more value that does', 'more values that do')} not fit.{' '}
          <button
            type="button"
            className="link"
            onClick={() => (open ? onListMore(misfits.length * 5) : setOpen(true))}
          >
            Show more
          </button>
        </p>
      )}
    </article>
  );
}
