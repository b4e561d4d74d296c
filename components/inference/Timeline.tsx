import { Fragment, memo, type ReactNode } from 'react';
import { count } from '../../lib/text';
import { Legend } from '../answers/Legend';
import { BASIS_HEADINGS } from '../answers/labels';
import { Pager } from '../changes/Pager';
import type { InferenceRequest, InferenceResult, ShownColumn } from '../worker/inference';
import { ColumnRows, LINE, PAGE_FIRST, placeText } from './ColumnRows';

export type Filter = Pick<InferenceRequest, 'search' | 'only' | 'page'>;

const CHIPS = [
  { only: 'differing', name: 'Docs and code differ' },
  { only: 'misfits', name: 'Has values that do not fit' },
] as const;

/** A shorter list needs no search. */
const SEARCHED = 15;

function originOf({ declared, first }: ShownColumn): string {
  if (declared) return 'Before any row, the schema decides';
  return first ? `${placeText(first)} decides` : 'Only nulls so far';
}

interface Props {
  readonly result: InferenceResult;
  readonly filter: Filter;
  readonly onFilter: (filter: Filter) => void;
  readonly onListMore: (column: string, most: number) => void;
}

/** The columns as they come to be, row by row. */
export const Timeline = memo(function Timeline({
  result: { rows, counts, columns },
  filter,
  onFilter,
  onListMore,
}: Props): ReactNode {
  const origins = columns.items.map(originOf);
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="mr-auto font-semibold">
          {count(counts.all, 'key')} in {count(rows, 'row')}
        </h2>
        {CHIPS.map(({ only, name }) => (
          <button
            key={only}
            type="button"
            className="chip"
            aria-pressed={filter.only === only}
            onClick={() => onFilter({ ...filter, only: filter.only === only ? 'all' : only, page: 0 })}
          >
            {name} <span className="text-soft">{counts[only].toLocaleString('en-US')}</span>
          </button>
        ))}
        {(counts.all > SEARCHED || filter.search) && (
          <input
            type="search"
            aria-label="Find a key"
            placeholder="Find a key"
            className="field w-40 print:hidden"
            value={filter.search}
            onChange={({ target }) => onFilter({ ...filter, search: target.value, page: 0 })}
          />
        )}
      </div>
      <div className="overflow-clip rounded-lg border border-line">
        <div
          aria-hidden
          className={`sticky top-0 z-10 -mb-px border-b border-edge/60 bg-paper font-semibold *:py-1.5 print:static ${LINE}`}
        >
          <p className="pl-7 max-md:hidden">Key and first value</p>
          {PAGE_FIRST.map((basis) => (
            <p key={basis} className="border-line px-3 last:border-l md:border-l">
              {BASIS_HEADINGS[basis]}
            </p>
          ))}
        </div>
        {columns.items.map((column, at) => (
          <Fragment key={column.name}>
            {origins[at] !== origins[at - 1] && (
              <h3 className="border-t border-line bg-panel px-3 py-1 text-xs font-semibold">{origins[at]}</h3>
            )}
            <ColumnRows column={column} onListMore={(most) => onListMore(column.name, most)} />
          </Fragment>
        ))}
        {!columns.total && (
          <p className="p-3 text-soft">
            {counts.all ? 'No key matches.' : 'There are no keys, so no column is created.'}
          </p>
        )}
      </div>
      <Pager page={columns} noun="key" onChange={(page) => onFilter({ ...filter, page })} />
      <Legend />
    </>
  );
});
