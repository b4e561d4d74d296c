import type { ReactNode } from 'react';
import { matrixCell, routeKey } from '../../lib/answers/matrix';
import { searchMatrix } from '../../lib/answers/matrix-search';
import { routeName } from '../../lib/answers/routes';
import type { MatrixQuery, MatrixState } from '../../lib/links/matrix-state';
import { count } from '../../lib/text';
import { toolOf } from '../../lib/tools/registry';
import type { Route } from '../../lib/tools/tool';
import { DisagreementCells } from '../answers/Disagreements';
import { useTools } from '../routes/use-tools';
import type { ShownRow } from './MatrixTable';

interface Props {
  readonly query: MatrixQuery;
  readonly rows: readonly ShownRow[];
  readonly routes: readonly Route[];
  readonly open: MatrixState['open'];
  readonly onOpen: (place: MatrixState['open']) => void;
}

function RouteDisagreements({
  query,
  rows,
  route,
  open,
  onOpen,
}: Omit<Props, 'routes'> & { readonly route: Route }): ReactNode {
  const key = routeKey(route);
  const { name: tool, source, page } = toolOf(route.tool);
  const wanted = new Set(rows.filter(({ matches }) => matches.has(key)).map(({ name }) => name));
  const found = searchMatrix(query.from, query.search)
    .rows.filter(({ name }) => wanted.has(name))
    .flatMap((row) => matrixCell(row, route).answer.disagreements.map((each, at) => ({ name: row.name, each, at })));
  return (
    <section>
      <h2 className="font-semibold">
        {routeName(route)}{' '}
        <span className="ml-1 font-normal text-soft">
          {source && page
            ? count(found.length, 'difference')
            : `We have only ${tool}’s ${route.recording ? 'recording' : source ? 'code' : 'docs'}, so there is nothing to compare`}
        </span>
      </h2>
      {found.length > 0 && (
        <table className="mt-1 w-full text-left max-md:block md:table-fixed">
          <thead className="max-md:hidden">
            <tr className="caption *:sticky *:top-0 *:bg-paper *:py-1.5 *:font-medium">
              <th scope="col" className="w-1/5">
                Source type
              </th>
              <th scope="col">About</th>
              <th scope="col">Its docs</th>
              <th scope="col">Its code</th>
            </tr>
          </thead>
          <tbody className="max-md:block max-md:[&_[data-label]]:before:mr-2 [&_[data-label]]:before:text-xs [&_[data-label]]:before:text-soft max-md:[&_[data-label]]:before:content-[attr(data-label)]">
            {found.map(({ name, each, at }) => (
              <tr
                key={`${name} ${at}`}
                className={`border-line *:align-top max-md:block max-md:py-1.5 max-md:*:block md:*:py-1.5 md:*:pr-4 ${at ? '' : 'border-t'}`}
              >
                <th scope="row" className="font-normal">
                  {at ? (
                    <span className="sr-only">{name}</span>
                  ) : (
                    <button
                      type="button"
                      className="link text-left"
                      aria-expanded={open?.type === name && open.route === key}
                      onClick={() => onOpen({ type: name, route: key })}
                    >
                      <code>{name}</code>
                    </button>
                  )}
                </th>
                <DisagreementCells disagreement={each} />
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

export function DisagreementList({ routes, ...rest }: Props): ReactNode {
  const loading = useTools(routes);
  return (
    <div className="max-w-7xl space-y-6 p-4">
      <p className="text-soft">
        Here a tool’s docs say one thing and its code does another. A type that the docs leave out does not count.
      </p>
      {loading ?? routes.map((route) => <RouteDisagreements key={routeKey(route)} route={route} {...rest} />)}
    </div>
  );
}
