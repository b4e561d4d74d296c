import type { ReactNode } from 'react';
import type { MatrixRow } from '../../lib/answers/matrix';
import { statusOf } from '../../lib/answers/routes';
import { count } from '../../lib/text';
import { statusLabel } from '../../lib/tools/about';
import { cellInMatrix, inMatrix, routeAnchor, routePage, typePage } from './addresses';
import type { Cell } from './cells';
import type { ReferencePage } from './Document';
import { CellAnswer, DatedEvidence, FindingItem, grouped, Links } from './parts';
import { destinationName, destinationSentence, toolName, typeSentence } from './sentences';

function RouteRow({ cell }: { readonly cell: Cell }): ReactNode {
  const { route, row, findings, ofNull, level, evidence, unconfirmed } = cell;
  const status = statusOf(route);
  const inView = [...findings.filter(({ reach, prominent }) => reach === 'ordinary' || prominent), ...ofNull];
  const rare = findings.filter((finding) => !inView.includes(finding));
  const items = (own: typeof findings): ReactNode =>
    own.map((finding) => <FindingItem key={finding.id} finding={finding} withFix />);
  return (
    <tr id={routeAnchor(route)}>
      <th scope="row">
        <a href={routePage(route)}>{toolName(route)}</a>
        {status.state === 'deprecated' && <small>{statusLabel(status)}</small>}
      </th>
      <td>
        <CellAnswer cell={cell} />
        {inView.length > 0 && <ul>{items(inView)}</ul>}
        {rare.length > 0 && (
          <details>
            <summary>{count(rare.length, 'rare case')}</summary>
            <ul>{items(rare)}</ul>
          </details>
        )}
        <small className="evidence">
          {unconfirmed && `Unconfirmed: ${unconfirmed} `}How we know: {level ?? 'no evidence'}.{' '}
          {evidence && <DatedEvidence evidence={evidence} route={route} />}{' '}
          <a href={cellInMatrix(row.name, route)}>Open in the explorer</a>
        </small>
      </td>
    </tr>
  );
}

/** One Postgres type on every route. */
export function pageOfType({ name, aliases }: MatrixRow, cells: readonly Cell[]): ReferencePage {
  const destinations = grouped(cells, ({ route }) => route.to).sort(([, a], [, b]) => b.length - a.length);
  return {
    file: typePage(name),
    title: `Postgres ${name} in each replication tool and destination`,
    answer: typeSentence(name, cells),
    explore: { href: inMatrix({ search: name }), label: `Explore ${name}` },
    body: (
      <>
        {aliases.length > 0 && <p>It is also written {aliases.join(', ')}.</p>}
        <Links links={destinations.map(([to]) => [`#${to}`, destinationName({ to })])} />
        {destinations.map(([to, own]) => (
          <section key={to} id={to}>
            <h2>
              Postgres {name} to {destinationName({ to })}
            </h2>
            <p>{destinationSentence(own)}</p>
            <table>
              <tbody>
                {own.map((cell) => (
                  <RouteRow key={cell.route.tool} cell={cell} />
                ))}
              </tbody>
            </table>
          </section>
        ))}
      </>
    ),
  };
}
