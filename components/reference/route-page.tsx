import type { ReactNode } from 'react';
import { notesOn, routeName } from '../../lib/answers/routes';
import { sourceName } from '../../lib/sources/registry';
import { count } from '../../lib/text';
import { aboutTool } from '../../lib/tools/registry';
import { cellInMatrix, destinationPage, inMatrix, routeAnchor, routePage, toolPage, typePage } from './addresses';
import type { Cell, RouteCells } from './cells';
import type { ReferencePage } from './Document';
import { CellAnswer, Cited, FindingItem, grouped, Links, StatusNote } from './parts';
import { destinationName, routeSentence, toolName } from './sentences';

function TypeRow({ cell }: { readonly cell: Cell }): ReactNode {
  const { row, route, findings, level } = cell;
  const ordinary = findings.filter(({ reach }) => reach === 'ordinary');
  const rare = findings.length - ordinary.length;
  const explorer = cellInMatrix(row.name, route);
  const isOnTypePage = route.from === 'postgres' && !aboutTool(route.tool).sameAs;
  const details = isOnTypePage ? `${typePage(row.name)}#${routeAnchor(route)}` : explorer;
  return (
    <tr>
      <th scope="row">
        <a href={details}>
          <code>{row.name}</code>
        </a>
      </th>
      <td>
        <CellAnswer cell={cell} />
        {ordinary.length > 0 && (
          <ul>
            {ordinary.map((finding) => (
              <FindingItem key={finding.id} finding={finding} />
            ))}
          </ul>
        )}
        <small className="evidence">
          {rare > 0 && (
            <>
              <a href={details}>{count(rare, 'rare case')}</a>.{' '}
            </>
          )}
          How we know: {level ?? 'no evidence'}. <a href={explorer}>Open in the explorer</a>
        </small>
      </td>
    </tr>
  );
}

/** Every type on one route. */
export function pageOfRoute({ route, cells }: RouteCells): ReferencePage {
  const { from, tool, to } = route;
  const notes = notesOn(route);
  return {
    file: routePage(route),
    title: `${sourceName(from)} to ${destinationName(route)} with ${toolName(route)}: what each type becomes`,
    answer: routeSentence(route, cells),
    explore: { href: inMatrix({ from, tool }), label: `Explore ${routeName(route)}` },
    body: (
      <>
        <StatusNote route={route} />
        <Links
          links={[
            [toolPage(tool), `All of ${toolName(route)}`],
            [destinationPage(to), `Other tools into ${destinationName(route)}`],
          ]}
        />
        {notes.length > 0 && (
          <section>
            <h2>For every table</h2>
            <ul>
              {notes.map(({ id, title, message, evidence }) => (
                <li key={id}>
                  <b>{title}.</b> {message}{' '}
                  <small>
                    <Cited evidence={evidence} />
                  </small>
                </li>
              ))}
            </ul>
          </section>
        )}
        {grouped(cells, ({ row }) => row.family).map(([family, own]) => (
          <section key={family}>
            <h2>{family}</h2>
            <table>
              <tbody>
                {own.map((cell) => (
                  <TypeRow key={cell.row.name} cell={cell} />
                ))}
              </tbody>
            </table>
          </section>
        ))}
      </>
    ),
  };
}
