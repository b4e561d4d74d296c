// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid takes the keys for all its cells
// biome-ignore-all lint/a11y/noNoninteractiveElementToInteractiveRole: a table with this role is ARIA's data grid

import {
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useEffectEvent,
  useId,
  useMemo,
  useState,
} from 'react';
import type { CellFilter, CellState } from '../../lib/answers/rows';
import { VERDICT_BACKGROUNDS } from '../answers/backgrounds';
import { moveInGrid } from '../matrix/grid-keys';
import { RequestStatus } from '../ui/RequestStatus';
import type { CellPlace, Overview } from '../worker/rows/overview';
import type { Span } from '../worker/rows/window';
import { useRequest } from '../worker/use-request';
import { CellContent } from './CellContent';
import {
  bodyHeight,
  columnsInView,
  edgesOf,
  HEAD_HEIGHT,
  ROW_HEIGHT,
  range,
  revealing,
  scrollRatio,
  widened,
} from './geometry';

interface Props {
  readonly ref: RefObject<HTMLTableElement | null>;
  readonly overview: Overview;
  readonly filter?: CellFilter;
  readonly firstColumn: number;
  readonly opened?: CellPlace;
  readonly onOpen: (place: CellPlace) => void;
}

// In pixels.
const CHARACTER = 7.9;
const PADDING = 20;

const CELL_BACKGROUNDS: Partial<Record<CellState, string>> = {
  ...VERDICT_BACKGROUNDS,
  invalid: VERDICT_BACKGROUNDS.fails,
};
const CELL = 'absolute top-0 block h-full overflow-hidden border-r border-b border-line px-2 text-left';
const GUTTER =
  'sticky left-0 z-10 block h-full border-r border-b border-line bg-panel px-2 text-right text-xs font-normal text-soft tabular-nums';

/** Only the cells in view are in the page, and the worker is asked for them as they come near. */
export function RowsGrid({ ref, overview, filter, firstColumn, opened, onOpen }: Props): ReactNode {
  const { source, summary } = overview;
  const { columns } = summary;
  const id = useId();
  const [view, setView] = useState({ top: 0, left: 0, width: 0, height: 0 });
  // Its row counts among those that are shown.
  const [wanted, setWanted] = useState<CellPlace>({ row: 0, column: firstColumn });
  const [known, setKnown] = useState(0);

  const gutter = Math.max(3, summary.rows.toLocaleString('en-US').length) * CHARACTER + PADDING;
  const room = { across: view.width - gutter, down: view.height - HEAD_HEIGHT };
  const widest = Math.max(room.across, 200);
  const edges = useMemo(
    () => edgesOf(overview.widths.map((width) => Math.min(Math.round(width * CHARACTER + PADDING), widest))),
    [overview.widths, widest],
  );
  const ratio = scrollRatio(known, room.down);
  const offset = view.top * ratio;
  const rowsInView: Span = [Math.floor(offset / ROW_HEIGHT), Math.ceil((offset + room.down) / ROW_HEIGHT)];
  const across = columnsInView(edges, view.left, room.across);
  const [top, bottom] = widened(rowsInView, 20);
  const [left, right] = widened(across, 3);
  const input = useMemo(
    () => (view.width ? { source, filter, rows: [top, bottom] as const, columns: [left, right] as const } : undefined),
    [source, filter, top, bottom, left, right, view.width],
  );
  const request = useRequest('rowsWindow', input, 0);
  const held = request.result;
  if (held && held.total !== known) setKnown(held.total);
  const active = { row: Math.min(wanted.row, known - 1), column: Math.min(wanted.column, columns.length - 1) };

  const measure = (): void => {
    const grid = ref.current;
    if (grid)
      setView({ top: grid.scrollTop, left: grid.scrollLeft, width: grid.clientWidth, height: grid.clientHeight });
  };
  const reveal = ({ row, column }: CellPlace): void => {
    const grid = ref.current;
    if (!grid) return;
    const down = revealing(
      [row * ROW_HEIGHT, (row + 1) * ROW_HEIGHT],
      grid.scrollTop * ratio,
      grid.clientHeight - HEAD_HEIGHT,
    );
    grid.scrollTo(
      revealing([edges[column] ?? 0, edges[column + 1] ?? 0], grid.scrollLeft, grid.clientWidth - gutter),
      down / ratio,
    );
  };
  // The panel takes room from the grid, and must not hide the cell that it is about.
  const onResize = useEffectEvent(() => {
    if (opened || !view.width) reveal(active);
    measure();
  });
  useEffect(() => {
    const observer = new ResizeObserver(() => onResize());
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref]);

  const activeRow = held?.rows[active.row - held.top]?.row;
  const openActive = (): void => {
    if (activeRow !== undefined) onOpen({ row: activeRow, column: active.column });
  };
  // An open panel follows the arrow keys.
  const follow = useEffectEvent(() => opened && openActive());
  // biome-ignore lint/correctness/useExhaustiveDependencies: these say when the active cell is another
  useEffect(() => void follow(), [activeRow, active.column]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const width = columns.length;
    const next = moveInGrid(event, active.row * width + active.column, known * width, width);
    if (!known || (next === undefined && event.key !== 'Enter' && event.key !== ' ')) return;
    event.preventDefault();
    const place = next === undefined ? active : { row: Math.floor(next / width), column: next % width };
    if (next === undefined) openActive();
    setWanted(place);
    reveal(place);
  };

  const shownRows = range([Math.max(0, rowsInView[0] - 4), Math.min(known, rowsInView[1] + 4)]);
  const shownColumns = range([Math.max(0, across[0] - 1), Math.min(columns.length, across[1] + 1)]);
  const width = gutter + (edges.at(-1) ?? 0);
  const placed = (column: number): { left: number; width: number } => ({
    left: gutter + (edges[column] ?? 0),
    width: (edges[column + 1] ?? 0) - (edges[column] ?? 0),
  });

  const rowAt = (at: number): ReactNode => {
    const own = held?.rows[at - held.top];
    return (
      <tr
        key={at}
        aria-rowindex={at + 2}
        className="absolute left-0 block w-full"
        style={{ top: at * ROW_HEIGHT - offset + view.top, height: ROW_HEIGHT }}
      >
        <th scope="row" aria-colindex={1} className={`${GUTTER} pt-1`} style={{ width: gutter }}>
          {own ? (own.row + 1).toLocaleString('en-US') : '…'}
        </th>
        {shownColumns.map((column) => {
          const cell = held && own?.cells[column - held.left];
          const isActive = at === active.row && column === active.column;
          const ring = opened ? 'outline-2' : 'group-focus-visible:outline-2';
          return (
            <td
              key={column}
              id={isActive ? id : undefined}
              aria-colindex={column + 2}
              data-state={cell?.state}
              className={`${CELL} cursor-pointer pt-0.5 leading-[18px] whitespace-nowrap -outline-offset-2 outline-accent hover:bg-accent-wash ${(cell && CELL_BACKGROUNDS[cell.state]) ?? ''} ${isActive ? ring : ''}`}
              style={placed(column)}
              onClick={() => {
                setWanted({ row: at, column });
                if (own) onOpen({ row: own.row, column });
              }}
            >
              {cell && <CellContent cell={cell} />}
            </td>
          );
        })}
      </tr>
    );
  };

  return (
    <div className="relative isolate min-w-0 flex-1">
      <table
        ref={ref}
        role="grid"
        tabIndex={0}
        aria-label="Rows"
        aria-rowcount={known + 1}
        aria-colcount={columns.length + 1}
        aria-busy={request.pending}
        aria-activedescendant={shownRows.includes(active.row) && shownColumns.includes(active.column) ? id : undefined}
        className="group absolute inset-0 block overflow-auto -outline-offset-1 [overflow-anchor:none] focus-visible:outline-1"
        onScroll={measure}
        onKeyDown={onKeyDown}
      >
        <thead className="sticky top-0 z-20 block bg-panel" style={{ width }}>
          <tr aria-rowindex={1} className="relative block" style={{ height: HEAD_HEIGHT }}>
            <th scope="col" aria-colindex={1} className={`${GUTTER} pt-1.5`} style={{ width: gutter }}>
              Row
            </th>
            {shownColumns.map((column) => (
              <th
                key={column}
                scope="col"
                aria-colindex={column + 2}
                className={`${CELL} pt-1 *:truncate`}
                style={placed(column)}
              >
                <div className="font-semibold">{columns[column]?.name}</div>{' '}
                <div className="font-mono text-[0.6875rem] leading-[15px] font-normal text-soft">
                  {columns[column]?.sourceType}
                </div>{' '}
                <div className="font-mono text-[0.6875rem] leading-[15px] font-normal">
                  → {columns[column]?.type ?? 'no type'}
                </div>
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="relative block overflow-clip" style={{ width, height: bodyHeight(known) }}>
          {shownRows.map(rowAt)}
        </tbody>
      </table>
      <div className="absolute inset-x-4 top-20 z-30">
        <RequestStatus request={request} />
        {held?.total === 0 && (
          <output className="text-soft">{filter ? 'No row has such a cell.' : 'There are no rows.'}</output>
        )}
      </div>
    </div>
  );
}
