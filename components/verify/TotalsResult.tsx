import type { ReactNode } from 'react';
import { count } from '../../lib/text';
import type { TotalsVerification } from '../../lib/verify';
import type { TotalGap } from '../../lib/verify/totals';
import { amountText, measureName, totalsSummary } from '../../lib/verify/wording';
import { FindingCard } from '../answers/FindingCard';
import { Paged } from '../ui/Paged';
import { Card, List, Outcome } from './parts';

interface Props {
  readonly result: TotalsVerification;
  /** Goes on to the rows of a table. */
  readonly onRows: (table: string) => void;
}

export function TotalsResult({ result, onRows }: Props): ReactNode {
  const titles = new Map(result.causes.map(({ id, finding }) => [id, finding.title]));
  const account = ({ explained, remainder }: TotalGap): ReactNode => (
    <>
      {remainder !== '0' && <p className="font-medium text-fails">{amountText(remainder, true)} unexplained</p>}
      {explained.map(({ cause, amount }) => (
        <p key={cause}>
          {amountText(amount, true)} <span className="text-soft">{titles.get(cause)}</span>
        </p>
      ))}
    </>
  );
  const tables = result.tables
    .filter(({ differing }) => differing.length)
    .sort((a, b) => Number(b.differing[0]?.unexplained) - Number(a.differing[0]?.unexplained));
  return (
    <>
      <Outcome summary={totalsSummary(result)} {...result} />
      <Paged items={tables} size={10}>
        {(shown) =>
          shown.map(({ table, gaps, differing, ranges }) => (
            <Card
              key={table}
              title={`${table}: ${differing.length.toLocaleString('en-US')} of ${count(ranges, 'range')}`}
            >
              <List
                label={`Totals of ${table}`}
                header={['Total', 'Source', 'Arrived', 'The gap']}
                numeric={[1, 2]}
                items={gaps}
                size={12}
                cells={(gap) => [measureName(gap), amountText(gap.source), amountText(gap.arrived), account(gap)]}
              />
              <List
                label={`Ranges of ${table}`}
                header={['Range', 'Unexplained', 'Explained']}
                items={differing}
                size={5}
                cells={(range) => [
                  range.name,
                  ...[false, true].map((isExplained) =>
                    range.gaps
                      .filter(({ remainder }) => (remainder === '0') === isExplained)
                      .map(measureName)
                      .join(', '),
                  ),
                ]}
              />
              <button type="button" className="button" onClick={() => onRows(table)}>
                Compare the rows of these ranges
              </button>
            </Card>
          ))
        }
      </Paged>
      {result.causes.map(({ id, finding }) => (
        <section key={id} aria-label={finding.title} className="card px-4 py-3">
          <FindingCard finding={finding} />
        </section>
      ))}
    </>
  );
}
