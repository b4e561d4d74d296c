import type { ReactNode } from 'react';
import { byRank, shortNames } from '../../../lib/review/compare/advice';
import { deletesText, evidenceText, modeText, schemaChangesText } from '../../../lib/review/compare/wording';
import { STATUS_LABELS, statusText } from '../../../lib/tools/about';
import { Paged } from '../../ui/Paged';
import { PlaceNames } from '../findings/PlaceNames';
import { TABLE, type TableProps, Wide } from './table';

const HEADER = ['Route', 'Status', 'Loads', 'Deletes', 'When a column changes', 'Refused tables', 'How we know'];

/** What the counts do not show, for each route with its best settings. */
export function Behaviour({ comparison: { routes } }: TableProps): ReactNode {
  const nameOf = shortNames(routes);
  return (
    <Wide label="How the routes behave">
      <table className={`${TABLE} min-w-3xl print:min-w-0`}>
        <thead>
          <tr className="align-bottom">
            {HEADER.map((name) => (
              <th key={name} scope="col" className="font-semibold">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {byRank(routes).map((compared) => {
            const { name, status, best } = compared;
            return (
              <tr key={name} className="align-baseline">
                <th scope="row" className="font-medium whitespace-nowrap">
                  {nameOf(compared)}
                </th>
                <td title={statusText(status)} className={status.state === 'maintained' ? '' : 'font-semibold'}>
                  {STATUS_LABELS[status.state]}
                </td>
                <td>{modeText(compared)}</td>
                <td>{deletesText(best)}</td>
                <td className="text-xs whitespace-pre">{schemaChangesText(best.schemaChanges, '\n')}</td>
                <td className="max-w-56 text-xs wrap-anywhere">
                  {!best.refusedTables.length && <span className="text-soft">none</span>}
                  <Paged items={best.refusedTables} size={5}>
                    {(shown) => <PlaceNames places={shown} />}
                  </Paged>
                </td>
                <td className="max-w-56">
                  {evidenceText(best)}
                  <span className="block text-xs text-soft">{status.knownFrom}</span>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Wide>
  );
}
