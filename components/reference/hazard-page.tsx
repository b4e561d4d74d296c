import { matrixRows } from '../../lib/answers/matrix';
import { routeName } from '../../lib/answers/routes';
import { genericType, underlying } from '../../lib/model/types';
import { whenSomeElement } from '../../lib/rules/arrays';
import { capitalized } from '../../lib/rules/hazard-rule';
import { HAZARDS, type HazardId, typicalLimits } from '../../lib/rules/hazards';
import type { Hazard } from '../../lib/rules/hazards/hazard';
import { isNotNull, isNull, type Predicate } from '../../lib/rules/rule';
import { matchesType } from '../../lib/rules/type-pattern';
import { count } from '../../lib/text';
import { VerdictMark } from '../answers/VerdictMark';
import { cellInMatrix, hazardPage, inMatrix, routePage } from './addresses';
import type { RouteCells } from './cells';
import type { ReferencePage } from './Document';
import { DatedEvidence, FindingItem, grouped } from './parts';
import { someOf, toolName } from './sentences';

interface Search {
  /** The type of the column that the query is for. */
  readonly type: string;
  /** Absent where SQL cannot tell the affected values from the others. */
  readonly predicate?: Predicate;
}

/** The test for the first type of the matrix that can have the hazard. */
export function searchFor(hazard: Hazard): Search | undefined {
  for (const row of matrixRows('postgres')) {
    const type = underlying(genericType(row.type));
    if (hazard.nullIn === 'array') {
      if (type.kind === 'array') return { type: row.name, predicate: whenSomeElement(type).predicate };
      continue;
    }
    const values = matchesType(hazard.types, type) ? hazard.values(type, typicalLimits(hazard)) : undefined;
    if (!values) continue;
    const everyValue = values.when ? undefined : isNotNull;
    return { type: row.name, predicate: hazard.nullIn ? isNull : (values.predicate ?? everyValue) };
  }
  return undefined;
}

export const countingQuery = (predicate: Predicate): string =>
  `SELECT count(*) FROM your_table\nWHERE ${predicate('your_column')};`;

/** One kind of value: what happens to it on which routes, how to find it, and what to do. */
export function pageOfHazard(id: HazardId, routes: readonly RouteCells[]): ReferencePage {
  const hazard = HAZARDS[id];
  const { name, explanation, fix, subject, typical } = hazard;
  const cases = routes.flatMap(({ route, cells }) => {
    const found = cells.flatMap(({ row, findings, ofNull }) =>
      [...findings, ...ofNull]
        .filter((finding) => finding.hazard === id)
        .map((finding) => ({ finding, type: row.name })),
    );
    return found.length ? [{ route, found }] : [];
  });
  const harmful = cases.filter(({ found }) => found.some(({ finding }) => finding.verdict !== 'unknown'));
  const tools = [...new Set(harmful.map(({ route }) => toolName(route)))];
  const search = searchFor(hazard);
  const answer = harmful.length
    ? `With default settings, ${name} are changed or refused on ${count(harmful.length, 'route')}, by ${someOf(tools, 6)}.`
    : `With default settings, we know of no route that changes ${name}.`;
  return {
    file: hazardPage(id),
    title: `${capitalized(name)} in Postgres replication`,
    answer: `${answer} ${explanation}`,
    explore: { href: inMatrix({ search: search?.type ?? '' }), label: `Explore ${search?.type ?? 'the matrix'}` },
    body: (
      <>
        <h2>Find them in your database</h2>
        {search?.predicate ? (
          <>
            <p>
              This counts {subject && typical ? subject(typicalLimits(hazard)).replace(/,$/, '') : 'them'} in a column
              of type <code>{search.type}</code>. <a href="../#schema">Check your schema</a> to get one query for all
              your tables, with your route’s own limits.
            </p>
            <pre>{countingQuery(search.predicate)}</pre>
          </>
        ) : (
          <p>SQL cannot tell these values from the others.</p>
        )}
        <h2>What to do</h2>
        <p>{fix.text}</p>
        {cases.length > 0 && <h2>What each tool does</h2>}
        <table>
          <tbody>
            {cases.map(({ route, found }) => (
              <tr key={routePage(route)}>
                <th scope="row">
                  <a href={routePage(route)}>{routeName(route)}</a>
                </th>
                <td>
                  {grouped(found, ({ finding }) => finding.id).map(
                    ([key, [first, ...others]]) =>
                      first && (
                        <div key={key}>
                          <p>
                            <code>{someOf([first, ...others].map(({ type }) => type))}</code>{' '}
                            <VerdictMark verdict={first.finding.verdict} />
                          </p>
                          <ul>
                            <FindingItem finding={{ ...first.finding, hazard: undefined }} withFix />
                          </ul>
                          <small className="evidence">
                            <DatedEvidence evidence={first.finding.evidence} route={route} />{' '}
                            <a href={cellInMatrix(first.type, route)}>Open in the explorer</a>
                          </small>
                        </div>
                      ),
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </>
    ),
  };
}
