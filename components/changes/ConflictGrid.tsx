import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { type Conflict, conflictGrid } from '../../lib/tools/extras/conflicts';
import { VERDICT_BACKGROUNDS } from '../answers/backgrounds';
import { moveInGrid } from '../matrix/grid-keys';

const { types: TYPES, cells: ROWS } = conflictGrid();
const CELLS = ROWS.flat();

/** Where there is no room for the winner's name, an arrow points to its heading. */
function pointer({ between: [row, column], type }: Conflict): string {
  if (type === null) return '–';
  if (row === column) return '=';
  return type === row ? '←' : '↑';
}

interface Props {
  readonly chosen?: Conflict['between'];
  readonly onChoose: (between: Conflict['between']) => void;
}

export function ConflictGrid({ chosen, onChoose }: Props): ReactNode {
  const current = CELLS.findIndex(({ between }) => between[0] === chosen?.[0] && between[1] === chosen[1]);
  const [focused, setFocused] = useState(0);
  const stop = current < 0 ? focused : current;

  const onKeyDown = (event: KeyboardEvent<HTMLButtonElement>, at: number): void => {
    const next = moveInGrid(event, at, CELLS.length, TYPES.length) ?? -1;
    const cell = CELLS[next];
    if (!cell) return;
    event.preventDefault();
    event.currentTarget.closest('table')?.querySelectorAll('button')[next]?.focus();
    onChoose(cell.between);
  };

  const cellView = (cell: Conflict): ReactNode => {
    const { between, type, verdict } = cell;
    const at = CELLS.indexOf(cell);
    return (
      <td key={between[1]} className={`h-px border-b border-l border-line p-0 ${VERDICT_BACKGROUNDS[verdict] ?? ''}`}>
        <button
          type="button"
          aria-label={`${between.join(' against ')}: ${type ?? 'no winner'}, ${verdict}`}
          aria-pressed={at === current}
          tabIndex={at === stop ? 0 : -1}
          className="flex size-full flex-col items-center justify-center py-0.5 leading-tight -outline-offset-2 outline-accent hover:bg-accent-wash aria-pressed:bg-accent-wash aria-pressed:outline-1 focus-visible:outline-2! @4xl:min-h-12 @4xl:gap-0.5"
          onClick={() => onChoose(between)}
          onFocus={() => setFocused(at)}
          onKeyDown={(event) => onKeyDown(event, at)}
        >
          <span className="text-xs @4xl:hidden">{pointer(cell)}</span>
          <span className="font-mono text-[0.6875rem] @max-4xl:hidden">{type ?? '–'}</span>
          <span className="verdict text-[0.6875rem] @max-4xl:before:mr-0" data-verdict={verdict}>
            <span className="@max-4xl:hidden">{verdict}</span>
          </span>
        </button>
      </td>
    );
  };

  const head = (name: string, side: 0 | 1): string =>
    `font-mono text-[0.625rem] leading-tight font-semibold @lg:text-[0.6875rem] ${name === chosen?.[side] ? 'text-accent' : ''}`;
  return (
    <div className="@container space-y-2">
      <table
        aria-label="The winner of each pair of types. The arrow keys move between cells."
        className="w-full table-fixed border-separate border-spacing-0 border-r border-line"
      >
        <thead>
          <tr className="*:border-b *:border-edge/60">
            <td className="w-15 @lg:w-19" />
            {TYPES.map((name) => (
              <th key={name} scope="col" className={`pb-1 align-bottom ${head(name, 1)}`}>
                <span className="inline-block @max-4xl:h-17 @max-4xl:rotate-180 @max-4xl:text-left @max-4xl:[writing-mode:vertical-rl]">
                  {name}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {TYPES.map((name, row) => (
            <tr key={name}>
              <th scope="row" className={`border-b border-line text-left ${head(name, 0)}`}>
                {name}
              </th>
              {ROWS[row]?.map(cellView)}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="text-xs text-soft">
        <span className="@4xl:hidden">← the row’s type wins, ↑ the column’s, – no rule decides. </span>
        <span className="@max-4xl:hidden">Each cell names the winner, or – where no rule decides. </span>
        The verdict is for the loser’s values.
      </p>
    </div>
  );
}
