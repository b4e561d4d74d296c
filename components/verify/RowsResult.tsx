import type { ReactNode } from 'react';
import { count } from '../../lib/text';
import type { RowDifference, RowsVerification } from '../../lib/verify';
import { amountText, keyText, rowsSummary, rowText, UNEXPLAINED } from '../../lib/verify/wording';
import { FindingCard } from '../answers/FindingCard';
import { show, showChange } from '../answers/shown';
import { ValueText } from '../answers/ValueText';
import { Card, List, Outcome } from './parts';

/** Postgres has a space between a date and its time. Marking the T in its place would hide what really changed. */
function likeSource(arrived: RowDifference['arrived'], source: RowDifference['source']): RowDifference['arrived'] {
  const isLike = /^\d+-\d\d-\d\d [\d:.]+(\+00)?$/.exec(source ?? '');
  const spaced = isLike && arrived?.replace(/^(\d+-\d\d-\d\d)T([\d:.]+)Z?$/, `$1 $2${isLike[1] ?? ''}`);
  return spaced && spaced !== source ? spaced : arrived;
}

function cellsOf(difference: RowDifference): ReactNode[] {
  const { row, column, source, arrived, predicted, cause } = difference;
  if (row) return [keyText(difference), rowText(difference)];
  const { before, after } = showChange({ value: source }, { value: likeSource(arrived, source) });
  const values = cause ? [before, after] : [before, after, show({ value: predicted })];
  // biome-ignore lint/suspicious/noArrayIndexKey: a value has nothing but its place
  return [keyText(difference), column, ...values.map((shown, at) => <ValueText key={at} shown={shown} />)];
}

interface Props {
  readonly result: RowsVerification;
}

function Differences({
  result,
  cause,
  cells,
}: Props & { readonly cause: string | null; readonly cells: number }): ReactNode {
  const listed = result.differences.filter((difference) => difference.cause === cause);
  const values = listed.some(({ row }) => !row)
    ? ['Column', 'Source', 'Arrived', ...(cause ? [] : ['Predicted'])]
    : ['Difference'];
  return (
    <div>
      <List label="Differences" header={['Key', ...values]} items={listed} size={cause ? 3 : 20} cells={cellsOf} />
      {listed.length < cells && (
        <p className="text-xs text-soft">
          The first {listed.length.toLocaleString('en-US')} are listed here. The command line lists more.
        </p>
      )}
    </div>
  );
}

export function RowsResult({ result }: Props): ReactNode {
  const { unexplained, causes, sums } = result;
  const titles = new Map<string | null, string>(causes.map(({ id, finding }) => [id, finding.title]));
  return (
    <>
      <Outcome summary={rowsSummary(result)} {...result} />
      {unexplained > 0 && (
        <Card title={UNEXPLAINED}>
          <Differences result={result} cause={null} cells={unexplained} />
        </Card>
      )}
      {sums.map(({ column, source, arrived, parts }) => (
        <Card key={column} title={`Why the sum of ${column} differs`}>
          <List
            label={`The sum of ${column}`}
            header={['Part', 'Amount']}
            numeric={[1]}
            items={[
              ['In the source', amountText(source)],
              ...parts.map(({ cause, amount }) => [titles.get(cause) ?? UNEXPLAINED, amountText(amount, true)]),
              ['Over all rows of the destination’s export', amountText(arrived)],
            ]}
            size={20}
            cells={(row) => row}
          />
        </Card>
      ))}
      {causes.map(({ id, finding, cells, columns }) => (
        <section key={id} aria-label={finding.title} className="card px-4 py-3">
          <FindingCard finding={finding}>
            <p className="font-medium">It explains {count(cells, columns.length ? 'cell' : 'row')}.</p>
            <Differences result={result} cause={id} cells={cells} />
          </FindingCard>
        </section>
      ))}
    </>
  );
}
