import type { ReactNode } from 'react';
import type { Demonstration, Finding, Outcome } from '../../lib/answers/answer';
import { routeName, statusOf } from '../../lib/answers/routes';
import type { Evidence } from '../../lib/rules/cause';
import { VERDICTS } from '../../lib/rules/verdict';
import { sourceName } from '../../lib/sources/registry';
import { statusLabel } from '../../lib/tools/about';
import { aboutTool } from '../../lib/tools/registry';
import type { Route } from '../../lib/tools/tool';
import { VerdictMark } from '../answers/VerdictMark';
import { hazardPage, routePage } from './addresses';
import type { Cell, RouteCells } from './cells';

const LONGEST_VALUE = 90;

function Value({ value, refused }: Outcome): ReactNode {
  if (value === undefined) return <i>{refused ? 'refused' : 'not known'}</i>;
  if (!value) return <i>{value === null ? 'NULL' : 'empty string'}</i>;
  return <code>{value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value}</code>;
}

export function BeforeAfter({ before, described, after }: Demonstration): ReactNode {
  return (
    <p className="example">
      {described ? <i>{before}</i> : <Value value={before} />}
      {after && (
        <>
          {' → '}
          <Value {...after} />
        </>
      )}
    </p>
  );
}

export function Cited({ evidence: { label, url } }: { readonly evidence: Evidence }): ReactNode {
  return url ? <a href={url}>{label}</a> : label;
}

/** The evidence with its date. A recording's label has its own. */
export function DatedEvidence({ evidence, route }: { readonly evidence: Evidence; readonly route: Route }): ReactNode {
  return (
    <>
      {evidence.kind !== 'recorded' && `From its ${aboutTool(route.tool).status(route).knownFrom}: `}
      <Cited evidence={evidence} />.
    </>
  );
}

/** `withFix` adds the example and the advice. */
export function FindingItem({
  finding,
  withFix,
}: {
  readonly finding: Finding;
  readonly withFix?: boolean;
}): ReactNode {
  const { title, hazard, message, example, fix, unconfirmed } = finding;
  return (
    <li>
      <b>{hazard ? <a href={hazardPage(hazard)}>{title}</a> : title}.</b> {message}
      {unconfirmed && <small> Unconfirmed: {unconfirmed}</small>}
      {withFix && example && <BeforeAfter {...example} />}
      {withFix && <small className="fix">Fix: {fix.text}</small>}
    </li>
  );
}

/** The destination's type, the verdict, and what becomes of an everyday value. */
export function CellAnswer({ cell: { type, verdict, everyday } }: { readonly cell: Cell }): ReactNode {
  return (
    <>
      <p>
        {type && <code>{type}</code>} <VerdictMark verdict={verdict} />
      </p>
      <BeforeAfter {...everyday} />
    </>
  );
}

export function StatusNote({ route }: { readonly route: Route }): ReactNode {
  const status = statusOf(route);
  return (
    <p>
      <b>{statusLabel(status)}.</b> {status.message} (<Cited evidence={status.evidence} />) Our answers rest on its{' '}
      {status.knownFrom}.
    </p>
  );
}

/** Each route with the number of its types under each verdict. */
export function RouteTable({ routes }: { readonly routes: readonly RouteCells[] }): ReactNode {
  return (
    <table className="counts">
      <thead>
        <tr>
          <th scope="col">Route</th>
          {VERDICTS.map((verdict) => (
            <th key={verdict} scope="col">
              <VerdictMark verdict={verdict} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {routes.map(({ route, cells }) => (
          <tr key={routePage(route)}>
            <th scope="row">
              <a href={routePage(route)}>{routeName(route)}</a>
              {route.from !== 'postgres' && `, from ${sourceName(route.from)}`}
              <small>
                {statusLabel(statusOf(route))}. From its {statusOf(route).knownFrom}.
              </small>
            </th>
            {VERDICTS.map((verdict) => (
              <td key={verdict} data-label={verdict}>
                {cells.filter((cell) => cell.verdict === verdict).length}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Links({ links }: { readonly links: readonly (readonly [href: string, label: string])[] }): ReactNode {
  return (
    <ul className="links">
      {links.map(([href, label]) => (
        <li key={href}>
          <a href={href}>{label}</a>
        </li>
      ))}
    </ul>
  );
}

/** The items under their keys, in the order in which the keys first appear. */
export function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}
