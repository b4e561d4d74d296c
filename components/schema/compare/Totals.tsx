import type { ReactNode } from 'react';
import { byRank, shortNames } from '../../../lib/review/compare/advice';
import type { ComparedRoute } from '../../../lib/review/compare/model';
import { FIT_NAMES, type NamedResult, resultsOf } from '../../../lib/review/compare/wording';
import { settingsText } from '../../../lib/review/exports/report-notes';
import { VERDICTS } from '../../../lib/rules/verdict';
import { sameData } from '../../../lib/same-data';
import { VerdictMark } from '../../answers/VerdictMark';
import { SMALL_BUTTON } from '../findings/AcceptForm';
import { viewStore } from '../workspace/stores';
import { TABLE, type TableProps, Wide } from './table';

const COUNTS = ['Numbers as text', 'Refused tables', 'Decisions'];
const LABELS = { defaults: 'Defaults', yours: 'Yours', best: 'Best' };

function Counts({ result: { summary, numbersAsText, decisions } }: { readonly result: NamedResult }): ReactNode {
  const cells = [
    ...VERDICTS.map((verdict) => [verdict, summary.verdicts[verdict]] as const),
    ['text', numbersAsText],
    ['refused', summary.refusedTables],
    ['decisions', summary.decisions],
  ] as const;
  return cells.map(([key, n]) => (
    <td
      key={key}
      className={n ? 'text-right' : 'text-right text-soft'}
      title={key === 'decisions' ? decisions.join('\n') : undefined}
    >
      {n.toLocaleString('en-US')}
    </td>
  ));
}

/** The routes in their rank, each with its defaults and its best settings. */
export function Totals({ comparison: { routes }, workspace: { subject, change } }: TableProps): ReactNode {
  const nameOf = shortNames(routes);
  const open = ({ route: given, name }: ComparedRoute, { settings }: NamedResult): void => {
    const route = { ...given, settings };
    if (!sameData(route, subject.route))
      change({ route }, `Changed the route to ${name}, with ${settingsText(settings) || 'its defaults'}.`);
    viewStore.set('findings');
  };
  return (
    <Wide label="Columns by verdict">
      <table className={`${TABLE} tabular-nums`}>
        <thead>
          <tr className="align-bottom">
            <th scope="col" className="font-semibold">
              Route
            </th>
            <th scope="col" className="font-semibold">
              Settings
            </th>
            {VERDICTS.map((verdict) => (
              <th key={verdict} scope="col" className="text-right font-normal">
                <VerdictMark verdict={verdict} />
              </th>
            ))}
            {COUNTS.map((name) => (
              <th key={name} scope="col" className="w-0 text-right font-semibold">
                {name}
              </th>
            ))}
            <td className="print:hidden" />
          </tr>
        </thead>
        {byRank(routes).map((compared) => (
          <tbody key={compared.name}>
            {resultsOf(compared).map((result, at, all) => (
              <tr key={result.label} className="align-baseline">
                {at === 0 && (
                  <th scope="rowgroup" rowSpan={all.length} className="font-medium whitespace-nowrap">
                    {nameOf(compared)}
                    <span className="block text-xs font-normal text-soft">{FIT_NAMES[compared.fit]}</span>
                  </th>
                )}
                <th scope="row" className="min-w-32 font-normal">
                  {LABELS[result.label]}
                  <code className="block text-xs text-soft wrap-anywhere">{settingsText(result.settings)}</code>
                </th>
                <Counts result={result} />
                <td className="text-right print:hidden">
                  <button
                    type="button"
                    className={`${SMALL_BUTTON} whitespace-nowrap`}
                    aria-label={`Review ${compared.name}${at ? ` with ${result.label === 'best' ? 'its best' : 'your'} settings` : ''}`}
                    onClick={() => open(compared, result)}
                  >
                    Review
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </Wide>
  );
}
