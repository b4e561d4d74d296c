import type { ReactNode } from 'react';
import { type CellFilter, type RowsCause, type RowsSummary, sameCause } from '../../lib/answers/rows';
import type { SettingChoice } from '../../lib/rules/cause';
import { severity } from '../../lib/rules/verdict';
import { count } from '../../lib/text';
import { EvidenceList, Unconfirmed } from '../answers/EvidenceList';
import { FixLine } from '../answers/FindingCard';
import { StateMark } from './CellContent';

interface Props {
  readonly summary: RowsSummary;
  readonly filter?: CellFilter;
  readonly onFilter: (filter: CellFilter | undefined) => void;
  readonly onSetting: (setting: SettingChoice) => void;
}

export const INVALID: CellFilter = { states: ['invalid'] };
const COLUMNS_NAMED = 6;
const ITEM = 'block w-full px-3 py-1 text-left -outline-offset-2 hover:bg-panel aria-pressed:bg-accent-wash';

function columnList(columns: RowsCause['columns']): string {
  const named = columns
    .slice(0, COLUMNS_NAMED)
    .map(({ name, cells }) => (columns.length > 1 ? `${name} (${cells.toLocaleString('en-US')})` : name));
  const more = columns.length - named.length;
  return named.join(', ') + (more ? ` and ${count(more, 'other')}` : '');
}

function Heading({ cells, children }: { readonly cells: number; readonly children: ReactNode }): ReactNode {
  return (
    <span className="flex items-baseline justify-between gap-3">
      <span>{children}</span>{' '}
      <span className="text-xs whitespace-nowrap text-soft tabular-nums">{count(cells, 'cell')}</span>
    </span>
  );
}

/** A count for each cause. Pressing one leaves only its rows in the grid, and says more. */
export function Causes({ summary: { causes, cells }, filter, onFilter, onSetting }: Props): ReactNode {
  const item = ({ finding, cells: hit, columns }: RowsCause): ReactNode => {
    const { id, verdict, title, message, fix, evidence, unconfirmed } = finding;
    const chosen = filter !== undefined && 'id' in filter && sameCause(filter, finding);
    return (
      <li key={`${id} ${verdict}`}>
        <button
          type="button"
          className={ITEM}
          aria-pressed={chosen}
          onClick={() => onFilter(chosen ? undefined : { id, verdict })}
        >
          <Heading cells={hit}>
            <StateMark state={verdict} /> <span className="ml-1 font-medium">{title}</span>
          </Heading>{' '}
          <span className="block text-xs text-soft wrap-anywhere lg:line-clamp-1 print:line-clamp-none">
            In {columnList(columns)}. {unconfirmed && <span className="font-medium text-unknown">Unconfirmed. </span>}
            {!chosen && verdict !== 'reshaped' && `Fix: ${fix.text}`}
          </span>
        </button>
        {chosen && (
          <div className="space-y-1.5 px-3 py-2">
            <p className="wrap-anywhere">
              {columns.length > 1 && <span className="text-soft">In {columns[0]?.name}: </span>}
              {message}
            </p>
            <FixLine fix={fix} onSetting={onSetting} />
            <Unconfirmed>{unconfirmed}</Unconfirmed>
            <EvidenceList evidence={[evidence]} />
          </div>
        )}
      </li>
    );
  };
  if (!causes.length && !cells.invalid) return null;
  const isHarm = ({ finding }: RowsCause): boolean => severity(finding.verdict) >= severity('unknown');
  return (
    <section aria-label="Causes" className="space-y-1">
      <h2 className="caption">
        {causes.some(isHarm) || cells.invalid
          ? 'Causes: choose one to see only its rows'
          : 'Nothing is lost, and some values change form'}
      </h2>
      <ul className="card relative grid overflow-x-hidden *:min-w-0 *:shadow-[1px_1px_0_var(--color-line)] xl:grid-cols-2 lg:max-h-[max(10rem,32dvh)] lg:overflow-y-auto print:max-h-none">
        {cells.invalid > 0 && (
          <li>
            <button
              type="button"
              className={ITEM}
              aria-pressed={filter === INVALID}
              onClick={() => onFilter(filter === INVALID ? undefined : INVALID)}
            >
              <Heading cells={cells.invalid}>
                <StateMark state="invalid" /> <span className="ml-1 font-medium">Not a value of its column</span>
              </Heading>
            </button>
          </li>
        )}
        {causes.map(item)}
      </ul>
    </section>
  );
}
