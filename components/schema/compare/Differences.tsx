import type { ReactNode } from 'react';
import { placeKey } from '../../../lib/review/choices';
import { VERDICT_BACKGROUNDS } from '../../answers/backgrounds';
import { VerdictMark } from '../../answers/VerdictMark';
import { Paged } from '../../ui/Paged';
import { PlaceNames } from '../findings/PlaceNames';
import { usePrinting } from '../use-printing';
import { TABLE, type TableProps, Wide } from './table';

export function Differences({ comparison: { routes, partings }, workspace }: TableProps): ReactNode {
  const printing = usePrinting();
  return (
    <Paged items={partings} size={printing ? partings.length : 40} key={String(printing)}>
      {(shown) => (
        <Wide label="Where the routes differ">
          <table
            className={`${TABLE} table-fixed wrap-anywhere print:min-w-0!`}
            style={{ minWidth: `${14 + routes.length * 9}rem` }}
          >
            <thead>
              <tr className="align-bottom">
                <th scope="col" className="w-56 font-semibold print:w-auto">
                  Columns
                </th>
                {routes.map(({ name }) => (
                  <th key={name} scope="col" className="font-semibold">
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {shown.map(({ sourceType, places, cells }) => (
                <tr key={places[0] && placeKey(places[0])} className="align-top">
                  <th scope="row" className="font-normal">
                    <code className="font-semibold">{sourceType}</code>
                    <Paged items={places} size={2}>
                      {(named) => (
                        <p className="text-xs">
                          <PlaceNames places={named} onOpen={workspace.openColumn} />
                        </p>
                      )}
                    </Paged>
                  </th>
                  {cells.map(({ type, verdict, reasons }, at) => (
                    <td key={routes[at]?.name} className={`border-l border-line ${VERDICT_BACKGROUNDS[verdict] ?? ''}`}>
                      <code className="block">{type ?? 'no type'}</code>
                      <VerdictMark verdict={verdict} />
                      <p className="text-xs text-soft">{reasons.join('; ')}</p>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Wide>
      )}
    </Paged>
  );
}
