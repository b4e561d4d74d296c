import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { VERDICT_MEANINGS, VERDICTS } from '../../../lib/rules/verdict';
import { count } from '../../../lib/text';
import { VerdictMark } from '../../answers/VerdictMark';
import { toggled } from '../../ui/Choice';
import type { Workspace } from '../workspace/workspace';
import { ColumnTable } from './ColumnTable';
import { type ColumnFilter, filterColumns } from './column-rows';

export function ColumnsView(workspace: Workspace): ReactNode {
  const { review } = workspace;
  const [filter, setFilter] = useState<ColumnFilter>({ search: '', verdicts: [], differing: false });
  const settled = useDeferredValue(filter);
  const all = useMemo(() => review.tables.flatMap(({ columns }) => columns), [review]);
  const columns = useMemo(() => filterColumns(all, settled), [all, settled]);
  return (
    <div className="@container flex min-h-0 grow flex-col">
      <div className="flex flex-wrap items-center gap-1.5 px-4 py-2">
        <input
          type="search"
          aria-label="Search columns"
          placeholder="Search names, types and findings"
          className="field mr-1.5 min-w-56 flex-1"
          autoCapitalize="off"
          spellCheck={false}
          value={filter.search}
          onChange={({ target }) => setFilter({ ...filter, search: target.value })}
        />
        {VERDICTS.filter((verdict) => review.summary.verdicts[verdict] || filter.verdicts.includes(verdict)).map(
          (verdict) => (
            <button
              key={verdict}
              type="button"
              className="chip"
              title={VERDICT_MEANINGS[verdict]}
              aria-pressed={filter.verdicts.includes(verdict)}
              onClick={() => setFilter({ ...filter, verdicts: toggled(filter.verdicts, verdict) })}
            >
              <VerdictMark verdict={verdict} />
            </button>
          ),
        )}
        <button
          type="button"
          className="chip text-soft"
          aria-pressed={filter.differing}
          onClick={() => setFilter({ ...filter, differing: !filter.differing })}
        >
          docs and code differ
        </button>
        <output className="ml-1.5 text-xs text-soft tabular-nums">
          {columns.length < all.length && `${columns.length.toLocaleString('en-US')} of `}
          {count(all.length, 'column')}
        </output>
      </div>
      {columns.length ? (
        <ColumnTable columns={columns} filter={settled} workspace={workspace} />
      ) : (
        <p className="px-4 py-2 text-soft">No column matches.</p>
      )}
    </div>
  );
}
