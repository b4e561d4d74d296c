import type { ReactNode } from 'react';
import type { MatrixState } from '../../lib/links/matrix-state';
import { SidePanel } from '../ui/SidePanel';
import type { ChangeMatrix } from './MatrixToolbar';
import type { ColumnView } from './view';

export interface CellProps {
  readonly declaration: string;
  readonly column: ColumnView;
  readonly state: MatrixState;
  readonly change: ChangeMatrix;
}

interface Props extends CellProps {
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** The panel of an open cell. It is in the first load, so it can be closed even if its content fails to load. */
export function CellFrame({ declaration, column, state, change, actions, children }: Props): ReactNode {
  const close = (): void => {
    document.querySelector<HTMLElement>('[aria-expanded=true]:is(.matrix-cell, .link)')?.focus();
    change({ open: undefined });
  };
  return (
    <SidePanel
      key={`${declaration} ${column.key}`}
      title={<code className="text-base">{declaration}</code>}
      subtitle={column.name}
      actions={actions}
      // In the table the panel is one Tab away, and the arrow keys go on moving between cells.
      takesFocus={state.view === 'disagreements'}
      onClose={close}
    >
      {children}
    </SidePanel>
  );
}
