import { columnVisibilityFeature, createColumnHelper, type Row, tableFeatures, useTable } from '@tanstack/react-table';
import {
  type CSSProperties,
  type KeyboardEvent,
  memo,
  type ReactNode,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { MatrixState } from '../../lib/links/matrix-state';
import { CellSummary } from './CellSummary';
import { ColumnHead } from './ColumnHead';
import { moveInGrid } from './grid-keys';
import type { CellView, MatrixView, RowView } from './view';

export interface ShownRow extends RowView {
  /** The keys of the cells that pass the filters. */
  readonly matches: ReadonlySet<string>;
}

type Place = NonNullable<MatrixState['open']>;

const features = tableFeatures({ columnVisibilityFeature });
const helper = createColumnHelper<typeof features, ShownRow>();
const CELL = '.matrix-cell';

interface RowProps {
  readonly row: Row<typeof features, ShownRow>;
  readonly labels: ReadonlyMap<string, string>;
  /** The route keys of this row's open cell and of its cell that Tab reaches. */
  readonly open?: string;
  readonly stop?: string;
}

const TypeRow = memo(function TypeRow({ row, labels, open, stop }: RowProps): ReactNode {
  const { name, aliases, matches } = row.original;
  return (
    <tr data-type={name}>
      <th scope="row">
        <code>{name}</code>
        {aliases.length > 0 && !name.includes('(') && <small> {aliases.slice(0, 3).join(', ')}</small>}
      </th>
      {row.getVisibleCells().map(({ column: { id } }) => {
        const cell = row.getValue<CellView>(id);
        return (
          <td key={id} data-verdict={matches.has(id) ? cell.verdict : undefined}>
            <button
              type="button"
              className="matrix-cell"
              value={id}
              data-column={labels.get(id)}
              aria-expanded={id === open}
              tabIndex={id === stop ? 0 : -1}
            >
              <CellSummary cell={cell} />
            </button>
          </td>
        );
      })}
    </tr>
  );
});

function placeOf(target: EventTarget | undefined): Place | undefined {
  const button = target instanceof Element ? target.closest<HTMLButtonElement>(CELL) : null;
  const type = button?.closest('tr')?.dataset.type;
  return button && type ? { type, route: button.value } : undefined;
}

interface Props {
  readonly rows: ShownRow[];
  readonly view: MatrixView;
  readonly hidden: readonly string[];
  readonly open?: Place;
  readonly onOpen: (place: Place | undefined) => void;
}

export function MatrixTable({ rows, view, hidden, open, onOpen }: Props): ReactNode {
  const labels = useMemo(() => new Map(view.columns.map(({ key, label }) => [key, label])), [view]);
  const columns = useMemo(
    () =>
      helper.columns(
        view.columns.map((column) =>
          helper.accessor(({ cells }) => cells[column.key], {
            id: column.key,
            header: () => <ColumnHead column={column} />,
          }),
        ),
      ),
    [view],
  );
  const columnVisibility = useMemo(() => Object.fromEntries(hidden.map((key) => [key, false])), [hidden]);
  const table = useTable({ features, columns, data: rows, getRowId: ({ name }) => name, state: { columnVisibility } });
  const headers = table.getHeaderGroups()[0]?.headers ?? [];
  const families = new Map<string, RowProps['row'][]>();
  for (const row of table.getRowModel().rows)
    families.set(row.original.family, [...(families.get(row.original.family) ?? []), row]);

  const [focused, setFocused] = useState<Place>();
  const stop = [focused, open].find((place) =>
    rows.some(({ name }) => name === place?.type && headers.some(({ id }) => id === place.route)),
  ) ?? {
    type: rows[0]?.name,
    route: headers[0]?.id,
  };

  const element = useRef<HTMLTableElement>(null);
  const openKey =
    open && open.route in (rows.find(({ name }) => name === open.type)?.cells ?? {}) && `${open.type} ${open.route}`;
  useEffect(() => {
    const frame = element.current?.parentElement;
    if (!openKey || !frame) return;
    // The open cell is brought into view at once, and again when the panel narrows the table.
    const observer = new ResizeObserver(() =>
      frame.querySelector(`${CELL}[aria-expanded=true]`)?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    );
    observer.observe(frame);
    return () => observer.disconnect();
  }, [openKey]);

  const onKeyDown = (event: KeyboardEvent<HTMLTableElement>): void => {
    const cells = [...event.currentTarget.querySelectorAll<HTMLElement>(CELL)];
    const at = cells.indexOf(event.target as HTMLElement);
    const next = at < 0 ? undefined : cells[moveInGrid(event, at, cells.length, headers.length) ?? -1];
    if (!next) return;
    event.preventDefault();
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    if (open) onOpen(placeOf(next));
  };

  return (
    <table
      ref={element}
      aria-label="Each row is a type, and each column a route. The arrow keys move between cells."
      className="matrix md:max-w-(--most) md:min-w-(--least) print:min-w-0"
      style={
        { '--least': `${13 + headers.length * 12.5}rem`, '--most': `${13 + headers.length * 30}rem` } as CSSProperties
      }
      onKeyDown={onKeyDown}
      onFocus={({ target }) => setFocused(placeOf(target) ?? focused)}
      onClick={({ target }) => {
        const place = placeOf(target);
        if (place) onOpen(place.type === open?.type && place.route === open.route ? undefined : place);
      }}
    >
      <thead>
        <tr className="max-md:flex max-md:overflow-x-auto max-md:px-1">
          <th scope="col" className="left-0 z-30 w-52 px-4 print:w-36 max-md:hidden">
            {view.sourceName} type
            <small>{view.across}</small>
          </th>
          {headers.map((header) => (
            <th key={header.id} scope="col">
              <table.FlexRender header={header} />
            </th>
          ))}
        </tr>
      </thead>
      {[...families].map(([family, members]) => (
        <tbody key={family}>
          <tr>
            <th scope="rowgroup" colSpan={headers.length + 1} className="bg-panel py-1 text-xs font-semibold">
              <span className="sticky left-0 px-4">{family}</span>
            </th>
          </tr>
          {members.map((row) => (
            <TypeRow
              key={row.id}
              row={row}
              labels={labels}
              open={row.id === open?.type ? open.route : undefined}
              stop={row.id === stop.type ? stop.route : undefined}
            />
          ))}
        </tbody>
      ))}
    </table>
  );
}
