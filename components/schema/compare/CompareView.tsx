import { type ReactNode, useMemo, useState } from 'react';
import { destinationOf } from '../../../lib/destinations/registry';
import { comparedAuditNotes } from '../../../lib/review/compare/wording';
import { reportNotes } from '../../../lib/review/exports/report-notes';
import { count } from '../../../lib/text';
import { aboutTool } from '../../../lib/tools/registry';
import { pickedTools } from '../../routes/picked';
import { usePicks } from '../../state/picks';
import { Checkbox, Segmented } from '../../ui/Choice';
import { RequestStatus } from '../../ui/RequestStatus';
import type { Across } from '../../worker/schema/compare';
import { useRequest } from '../../worker/use-request';
import type { Workspace } from '../workspace/workspace';
import { Behaviour } from './Behaviour';
import { Differences } from './Differences';
import { Totals } from './Totals';

export function CompareView(workspace: Workspace): ReactNode {
  const { subject, toolSettings } = workspace;
  const [across, setAcross] = useState<Across>('tools');
  const [everyTool, setEveryTool] = useState(false);
  const picks = usePicks();
  const picked = useMemo(() => pickedTools(picks), [picks]);
  const tools = everyTool ? undefined : picked;
  const input = useMemo(() => ({ ...subject, toolSettings, across, tools }), [subject, toolSettings, across, tools]);
  const request = useRequest('schemaCompare', input, 0);
  const { result, pending } = request;
  const options = [
    { id: 'tools', name: `Tools to ${destinationOf(subject.route.to).name}` },
    { id: 'destinations', name: `Destinations of ${aboutTool(subject.route.tool).name}` },
  ] as const;
  return (
    <div className="space-y-3 p-4">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
        <Segmented label="Compare" value={across} options={options} onChange={setAcross} />
        {picked && across === 'tools' && (
          <Checkbox checked={everyTool} onChange={setEveryTool}>
            All tools, and not only those that I picked
          </Checkbox>
        )}
      </div>
      <div className="hidden text-xs print:block">
        {reportNotes(workspace.review, workspace.input.problems).map((note) => (
          <p key={note}>{note}</p>
        ))}
      </div>
      <RequestStatus request={request} />
      {result && !request.progress && (
        <div aria-busy={pending} className="space-y-4">
          <section aria-label="Which route suits this schema" className="card space-y-1 px-3 py-2 wrap-anywhere">
            {result.advice.map((sentence, at) => (
              <p key={sentence} className={at ? '' : 'font-medium'}>
                {sentence}
              </p>
            ))}
          </section>
          <Totals comparison={result} workspace={workspace} />
          {comparedAuditNotes(result).map((note) => (
            <p key={note} className="text-soft">
              {note}
            </p>
          ))}
          <h2 className="font-semibold">With the best settings</h2>
          <Behaviour comparison={result} workspace={workspace} />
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
