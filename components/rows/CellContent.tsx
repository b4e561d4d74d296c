import { memo, type ReactNode } from 'react';
import type { CellState } from '../../lib/answers/rows';
import { ValueText } from '../answers/ValueText';
import type { GridCell } from './grid-cells';

/** A verdict's shape and word, or those of a cell that its own type refuses. */
export function StateMark({ state, bare }: { readonly state: CellState; readonly bare?: boolean }): ReactNode {
  const invalid = 'font-medium text-fails before:[clip-path:inset(8%)]';
  return (
    <span className={`verdict ${state === 'invalid' ? invalid : ''}`} data-verdict={state}>
      {bare ? <span className="sr-only">{state}: </span> : state}
    </span>
  );
}

/** The value, and under it what arrives if that is something else. */
export const CellContent = memo(function CellContent({ cell }: { readonly cell: GridCell }): ReactNode {
  const { state, before, aside, after, error } = cell;
  return (
    <>
      <div className={`truncate ${after.length ? 'text-soft' : ''}`}>
        {state !== 'exact' && (
          <span className="inline-block w-4">
            <StateMark state={state} bare />
          </span>
        )}
        {state === 'exact' && after.length > 0 && <span className="inline-block w-4" />}
        {before !== undefined && <ValueText shown={before} />}
        {aside && <span className="text-xs text-soft"> ({aside})</span>}
      </div>
      {error && <div className="truncate text-xs text-fails">{error}</div>}
      {after.length > 0 && (
        <div className="flex">
          <span role="img" aria-label="becomes" className="w-4 shrink-0 text-soft">
            →
          </span>
          {after.map(({ label, shown }, at) => (
            <span
              key={label ?? ''}
              className={`flex min-w-0 items-baseline gap-1 ${at ? 'ml-2 border-l border-edge/60 pl-2' : ''}`}
            >
              <span className="truncate">
                <ValueText shown={shown} />
              </span>
              {label && <span className="shrink-0 text-xs text-accent"> {label} </span>}
            </span>
          ))}
        </div>
      )}
    </>
  );
});
