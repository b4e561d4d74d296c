import type { ReactNode } from 'react';
import type { MatrixState } from '../../lib/links/matrix-state';
import { count } from '../../lib/text';
import { Notice } from '../ui/Notice';
import type { ToolbarProps } from './MatrixToolbar';
import type { MatrixView } from './view';

interface Props extends Omit<ToolbarProps, 'menu'> {
  readonly hiddenCount: number;
  readonly rowCount: number;
}

/** Says why the table shows less or something else than the user may expect, and gives the way back. */
export function MatrixNotices({ view, change, hiddenCount, rowCount }: Omit<Props, 'state'>): ReactNode {
  const { remark, suggestion, asksForOtherTool, columns } = view;
  const action = (label: string, patch: Partial<MatrixState>): ReactNode => (
    <button type="button" className="link" onClick={() => change(patch)}>
      {label}
    </button>
  );
  const measure = (label: string): ReactNode => (
    <a className="link" href="#measure">
      {label}
    </a>
  );
  return (
    <div className="sticky left-0 space-y-2 px-4 py-3 empty:hidden print:hidden">
      {asksForOtherTool && (
        <Notice>
          We have no rules for that tool, so no column here speaks for it. You can find out what it does with a small
          test database: {measure('Measure your own pipeline')}.
        </Notice>
      )}
      {remark && (
        <Notice>
          {remark}{' '}
          {suggestion
            ? action(`Did you mean ${suggestion}?`, { search: suggestion })
            : !asksForOtherTool && measure('Is your tool not listed?')}
        </Notice>
      )}
      {hiddenCount > 0 && (
        <Notice>
          You see {columns.length - hiddenCount} of {count(columns.length, 'column')}.{' '}
          {action('Show all columns', { hidden: [] })}
        </Notice>
      )}
      {!rowCount && !remark && hiddenCount < columns.length && (
        <Notice>
          No type matches. {action('Clear the search and the filters', { search: '', verdicts: [], differing: false })}
        </Notice>
      )}
    </div>
  );
}

function settingsText({ columns }: MatrixView): string {
  const changed = columns.flatMap(({ route }) => Object.entries(route.settings).map((pair) => pair.join('=')));
  return [...new Set(changed)].join(', ') || 'the defaults';
}

/** On paper there are no controls, so this names what they were set to. */
export function PrintedChoices({ view, state, hiddenCount }: Omit<Props, 'change' | 'rowCount'>): ReactNode {
  const { search, verdicts, differing, lead } = state;
  const sentences = [
    search && `Search: ${search}.`,
    verdicts.length > 0 && `Only types with a cell that is: ${verdicts.join(', ')}.`,
    differing && 'Only types on which docs and code differ.',
    hiddenCount > 0 && `${count(hiddenCount, 'column is', 'columns are')} hidden.`,
    lead === 'documented' && 'Verdicts follow each tool’s docs.',
    `Settings: ${settingsText(view)}.`,
  ];
  return <p className="hidden px-4 pb-2 wrap-anywhere print:block">{sentences.filter(Boolean).join(' ')}</p>;
}
