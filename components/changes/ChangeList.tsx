import { memo, type ReactNode, useState } from 'react';
import { count } from '../../lib/text';
import { aboutTool } from '../../lib/tools/registry';
import { Legend } from '../answers/Legend';
import { VerdictMark } from '../answers/VerdictMark';
import type { ChangeRow, ChangesRequest, ChangesResult } from '../worker/changes';
import { across, type OnSetting, Outcomes, SIDE_BY_SIDE, Verdicts } from './Outcomes';
import { Pager } from './Pager';

export type Filter = Pick<ChangesRequest, 'search' | 'page'>;

/** A shorter list needs no search. */
const SEARCHED = 10;

interface RowProps {
  readonly row: ChangeRow;
  readonly open: boolean;
  readonly onToggle: () => void;
  readonly onSetting: OnSetting;
}

function Change({ row: { place, change, note, outcomes }, open, onToggle, onSetting }: RowProps): ReactNode {
  return (
    <article className="break-inside-avoid border-t border-line">
      <h3>
        <button
          type="button"
          aria-expanded={open}
          className={`relative w-full text-left -outline-offset-2 before:absolute before:top-3.5 before:left-3 before:size-1.5 before:-rotate-45 before:border-r before:border-b before:border-soft hover:bg-panel aria-expanded:bg-panel aria-expanded:before:rotate-45 max-lg:py-2 max-lg:pl-7 ${SIDE_BY_SIDE}`}
          style={across(outcomes.length)}
          onClick={onToggle}
        >
          <span className="block pr-3 lg:py-2 lg:pl-7">
            <code className="font-semibold">{place}</code>{' '}
            <span className="block text-xs text-soft wrap-anywhere">{change}</span>{' '}
          </span>
          <Verdicts outcomes={outcomes} previews={!open} />
        </button>
      </h3>
      {open && note && <p className="border-t border-line py-1.5 pr-3 pl-3 wrap-anywhere lg:pl-7">{note}</p>}
      {open && <Outcomes outcomes={outcomes} onSetting={onSetting} />}
    </article>
  );
}

function Tallies({ total, tallies }: Pick<ChangesResult, 'total' | 'tallies'>): ReactNode {
  return (
    <div className={`py-2 max-lg:space-y-0.5 lg:py-0 ${SIDE_BY_SIDE}`} style={across(tallies.length)}>
      <h2 className="px-3 font-semibold lg:py-2 lg:pl-7">
        {count(total, 'change')}{' '}
        {total > 1 && <span className="text-xs font-normal text-soft lg:block">the worst first</span>}
      </h2>
      {tallies.map(({ tool, counts }) => (
        <p
          key={tool}
          className="flex flex-wrap content-start gap-x-3 border-line px-3 text-xs max-lg:pl-26 text-soft lg:border-l lg:py-2"
        >
          <span className="font-semibold text-ink max-lg:-ml-23 max-lg:w-20 lg:w-full lg:text-sm">
            {aboutTool(tool).name}
          </span>{' '}
          {counts.map(([verdict, number]) => (
            <span key={verdict}>
              <VerdictMark verdict={verdict} /> {number.toLocaleString('en-US')}{' '}
            </span>
          ))}
        </p>
      ))}
    </div>
  );
}

function howItWasRead({ isMigration, rewritesChecked }: ChangesResult): string {
  const limit = rewritesChecked ? '' : ' Rewrites of old rows, such as USING or TRUNCATE, could not be checked.';
  if (isMigration) return `The second input is read as a migration, applied to the first.${limit}`;
  if (rewritesChecked) return 'The second input has all the statements of the first, so only the others are applied.';
  return `The second input is read as a whole schema: what it lacks counts as dropped.${limit}`;
}

interface Props {
  readonly result: ChangesResult;
  readonly filter: Filter;
  readonly onFilter: (filter: Filter) => void;
  readonly onSetting: OnSetting;
}

export const ChangeList = memo(function ChangeList({ result, filter, onFilter, onSetting }: Props): ReactNode {
  const { rows, total } = result;
  const [allOpen, setAllOpen] = useState<boolean>();
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const isOpen = ({ key }: ChangeRow): boolean => toggled.get(key) ?? allOpen ?? rows.total === 1;
  const someFolded = !rows.items.every(isOpen);
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <p className="mr-auto text-soft">{howItWasRead(result)}</p>
        {(total > SEARCHED || filter.search) && (
          <input
            type="search"
            aria-label="Find a table or column"
            placeholder="Find a table or column"
            className="field w-56 print:hidden"
            value={filter.search}
            onChange={({ target }) => onFilter({ search: target.value, page: 0 })}
          />
        )}
        {total > 1 && (
          <button
            type="button"
            className="link print:hidden"
            onClick={() => {
              setAllOpen(someFolded);
              setToggled(new Map());
            }}
          >
            {someFolded ? 'Unfold all' : 'Fold all'}
          </button>
        )}
      </div>
      <div className="overflow-hidden rounded-lg border border-line">
        {total ? (
          <Tallies {...result} />
        ) : (
          <h2 className="p-3 font-semibold">
            {result.unread ? 'No change was found in the part that was read' : 'Nothing that is replicated changes'}
          </h2>
        )}
        {rows.items.map((row) => (
          <Change
            key={row.key}
            row={row}
            open={isOpen(row)}
            onToggle={() => setToggled(new Map(toggled).set(row.key, !isOpen(row)))}
            onSetting={onSetting}
          />
        ))}
        {total > 0 && !rows.total && (
          <p className="border-t border-line p-3 text-soft">No changed table or column has that name.</p>
        )}
      </div>
      <Pager page={rows} noun="change" onChange={(page) => onFilter({ ...filter, page })} />
      <Legend />
    </>
  );
});
