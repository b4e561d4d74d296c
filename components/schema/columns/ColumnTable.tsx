import {
  createColumnHelper,
  createSortedRowModel,
  rowSortingFeature,
  sortFn_basic,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import { type ReactNode, useEffect } from 'react';
import { placeKey, placeName } from '../../../lib/review/choices';
import type { ReviewedColumn } from '../../../lib/review/model';
import { severity } from '../../../lib/rules/verdict';
import { VerdictMark } from '../../answers/VerdictMark';
import { useRows } from '../use-rows';
import type { Workspace } from '../workspace/workspace';
import { type ColumnFilter, findingsText } from './column-rows';

const ROW_HEIGHT = 44;

const features = tableFeatures({ rowSortingFeature, sortedRowModel: createSortedRowModel() });
const helper = createColumnHelper<typeof features, ReviewedColumn>();
const sorted = { sortFn: sortFn_basic };
const HEADS = helper.columns([
  helper.accessor((column) => placeName(column), { ...sorted, id: 'name', header: 'Column' }),
  helper.accessor(({ answer }) => answer.sourceType, { ...sorted, id: 'source', header: 'Source type' }),
  helper.accessor(({ type }) => type ?? '', { ...sorted, id: 'type', header: 'Arrives as' }),
  helper.accessor(({ answer }) => severity(answer.verdict), {
    ...sorted,
    id: 'verdict',
    header: 'Verdict',
    sortDescFirst: true,
  }),
]);

// Where it is narrow, a row has two lines of two cells.
const ROW = 'grid items-center gap-x-3 px-4 grid-cols-2 @xl:grid-cols-4 @3xl:grid-cols-[4fr_3fr_3fr_4fr] *:min-w-0';
const PLACES = new Map([
  ['source', '@max-xl:order-2'],
  ['type', '@max-xl:order-2'],
]);
const SORTS = { asc: ['ascending', '↑'], desc: ['descending', '↓'] } as const;
const UNDER = 'block truncate text-xs text-soft @max-xl:hidden';

function Cells({
  column,
  tabbable,
  workspace,
}: {
  column: ReviewedColumn;
  tabbable: boolean;
  workspace: Workspace;
}): ReactNode {
  const { answer, type, notNull, arrivesAs } = column;
  const other = answer.disagreements.length > 0 && answer.answers.find(({ leads }) => !leads);
  const findings = findingsText(answer);
  return (
    <>
      <th scope="row" className="font-normal">
        <button
          type="button"
          tabIndex={tabbable ? 0 : -1}
          aria-expanded={workspace.opened === placeKey(column)}
          aria-label={placeName(column)}
          title={placeName(column)}
          className="flex w-full text-left font-mono text-[0.8125rem] outline-none after:absolute after:inset-0"
          onClick={() => workspace.openColumn(column)}
        >
          <span className="truncate text-soft">{placeName({ schema: column.schema, table: column.table })}</span>
          <span className="max-w-[calc(100%-2ch)] shrink-0 truncate">
            <span className="text-soft">.</span>
            {column.column}
          </span>
        </button>
        {arrivesAs !== column.column && <small className={UNDER}>as {arrivesAs}</small>}
      </th>
      <td className={PLACES.get('source')}>
        <code className="block truncate @max-xl:text-xs @max-xl:text-soft">{answer.sourceType}</code>
        {notNull && <small className={UNDER}>not null</small>}
      </td>
      <td className={PLACES.get('type')}>
        <code className="block truncate @max-xl:text-xs @max-xl:text-soft">{type ?? 'no type'}</code>
        {other && (
          <small className={UNDER}>
            {other.basis === 'documented' ? 'Its docs' : 'Its code'}
            {other.type === type ? ': other values' : `: ${other.type ?? 'no type'}`}
          </small>
        )}
      </td>
      <td>
        <VerdictMark verdict={answer.verdict} />
        {findings && <small className={UNDER}>{findings}</small>}
      </td>
    </>
  );
}

interface Props {
  readonly columns: ReviewedColumn[];
  readonly filter: ColumnFilter;
  readonly workspace: Workspace;
}

export function ColumnTable({ columns, filter, workspace }: Props): ReactNode {
  const table = useTable({ features, columns: HEADS, data: columns });
  const { rows } = table.getRowModel();
  const { scroller, items, height, active } = useRows(rows.length, ROW_HEIGHT);
  const { sorting } = table.state;
  // biome-ignore lint/correctness/useExhaustiveDependencies: another filter or order starts at the top
  useEffect(() => {
    scroller.ref.current?.scrollTo(0, 0);
  }, [filter, sorting]);
  return (
    <div
      {...scroller}
      className="min-h-48 scroll-pt-14 overflow-y-auto border-t border-line max-lg:h-[70dvh] lg:grow lg:basis-0"
    >
      <table aria-label="Columns" aria-rowcount={rows.length + 1} className="block text-left">
        <thead className="sticky top-0 z-10 block border-b border-edge/60 bg-paper">
          <tr aria-rowindex={1} className={ROW}>
            {table.getFlatHeaders().map((header) => {
              const order = header.column.getIsSorted();
              const [name, arrow] = order ? SORTS[order] : [];
              return (
                <th key={header.id} scope="col" aria-sort={name} className={PLACES.get(header.id)}>
                  <button
                    type="button"
                    className="min-h-6 w-full text-left font-semibold -outline-offset-2 @xl:min-h-8"
                    onClick={header.column.getToggleSortingHandler()}
                  >
                    <table.FlexRender header={header} /> <span aria-hidden>{arrow}</span>
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody className="relative block" style={{ height }}>
          {items.map(({ index, start }) => {
            const column = rows[index]?.original;
            return (
              column && (
                <tr
                  key={index}
                  data-row={index}
                  aria-rowindex={index + 2}
                  style={{ top: start, height: ROW_HEIGHT }}
                  className={`${ROW} absolute inset-x-0 content-center border-b border-line -outline-offset-2 outline-accent hover:bg-panel has-focus-visible:outline-2 has-aria-expanded:bg-accent-wash`}
                >
                  <Cells column={column} tabbable={index === active} workspace={workspace} />
                </tr>
              )
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
