import { type ReactNode, useMemo, useState } from 'react';
import { destinationOf } from '../../../lib/destinations/registry';
import { placeKey } from '../../../lib/review/choices';
import type { Comparison } from '../../../lib/review/compare';
import { reportNotes } from '../../../lib/review/report-notes';
import { comparedAuditNotes } from '../../../lib/review/wording';
import { VERDICTS } from '../../../lib/rules/verdict';
import { count } from '../../../lib/text';
import { toolOf } from '../../../lib/tools/registry';
import { VERDICT_BACKGROUNDS } from '../../answers/backgrounds';
import { VerdictMark } from '../../answers/VerdictMark';
import { Segmented } from '../../ui/Choice';
import { Paged } from '../../ui/Paged';
import { RequestStatus } from '../../ui/RequestStatus';
import type { Across } from '../../worker/schema/compare';
import { useRequest } from '../../worker/use-request';
import { SMALL_BUTTON } from '../findings/AcceptForm';
import { PlaceNames } from '../findings/PlaceNames';
import { usePrinting } from '../use-printing';
import { viewStore } from '../workspace/stores';
import type { Workspace } from '../workspace/workspace';

const TABLE =
  'w-full text-left [&_:is(td,th)]:px-2 [&_:is(td,th)]:py-1.5 [&_tr]:break-inside-avoid [&_tr]:border-b [&_tr]:border-line print:text-[0.625rem] print:[&_*]:text-[length:inherit] print:[&_:is(td,th)]:px-1 print:[&_th]:whitespace-normal';
interface Props {
  readonly comparison: Comparison;
  readonly workspace: Workspace;
}

function Wide({ label, children }: { readonly label: string; readonly children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
    <section aria-label={label} tabIndex={0} className="relative overflow-x-auto print:overflow-visible">
      {children}
    </section>
  );
}

function Totals({ comparison, workspace: { subject, change } }: Props): ReactNode {
  return (
    <Wide label="Columns by verdict">
      <table className={`${TABLE} tabular-nums`}>
        <thead>
          <tr>
            <th scope="col" className="font-semibold">
              Route
            </th>
            {VERDICTS.map((verdict) => (
              <th key={verdict} scope="col" className="text-right font-normal">
                <VerdictMark verdict={verdict} />
              </th>
            ))}
            <th scope="col" className="text-right font-semibold whitespace-nowrap">
              Refused tables
            </th>
            <th scope="col" className="text-right font-semibold">
              Decisions
            </th>
            <td className="print:hidden" />
          </tr>
        </thead>
        <tbody>
          {comparison.routes.map(({ route, name, summary, decisions }) => (
            <tr key={name}>
              <th scope="row" className="font-medium whitespace-nowrap">
                {name}
              </th>
              {[
                ...VERDICTS.map((verdict) => [verdict, summary.verdicts[verdict]] as const),
                ['refused', summary.refusedTables] as const,
              ].map(([key, n]) => (
                <td key={key} className={n ? 'text-right' : 'text-right text-soft'}>
                  {n.toLocaleString('en-US')}
                </td>
              ))}
              <td className="text-right" title={decisions.join('\n')}>
                {summary.decisions}
              </td>
              <td className="text-right print:hidden">
                <button
                  type="button"
                  className={`${SMALL_BUTTON} whitespace-nowrap`}
                  aria-label={`Review ${name}`}
                  onClick={() => {
                    if (route.tool !== subject.route.tool || route.to !== subject.route.to)
                      change({ route }, `Changed the route to ${name}.`);
                    viewStore.set('findings');
                  }}
                >
                  Review
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Wide>
  );
}

function Differences({ comparison: { routes, partings }, workspace }: Props): ReactNode {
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

export function CompareView(workspace: Workspace): ReactNode {
  const { subject, toolSettings } = workspace;
  const [across, setAcross] = useState<Across>('tools');
  const input = useMemo(() => ({ ...subject, toolSettings, across }), [subject, toolSettings, across]);
  const request = useRequest('schemaCompare', input, 0);
  const { result, pending } = request;
  const options = [
    { id: 'tools', name: `Tools to ${destinationOf(subject.route.to).name}` },
    { id: 'destinations', name: `Destinations of ${toolOf(subject.route.tool).name}` },
  ] as const;
  return (
    <div className="space-y-3 p-4">
      <Segmented label="Compare" value={across} options={options} onChange={setAcross} />
      <div className="hidden text-xs print:block">
        {reportNotes(workspace.review, workspace.input.problems).map((note) => (
          <p key={note}>{note}</p>
        ))}
      </div>
      <RequestStatus request={request} />
      {result && !request.progress && (
        <div aria-busy={pending} className="space-y-4">
          <Totals comparison={result} workspace={workspace} />
          {comparedAuditNotes(result).map((note) => (
            <p key={note} className="text-soft">
              {note}
            </p>
          ))}
          <h2 className="font-semibold">
            {result.routes.length > 1
              ? `They agree on ${count(result.alike, 'column')}${result.partings.length ? ' and differ on these' : ''}`
              : 'There is no other route to compare it with'}
          </h2>
          {result.partings.length > 0 && <Differences comparison={result} workspace={workspace} />}
        </div>
      )}
    </div>
  );
}
