import { type ReactNode, useMemo, useState } from 'react';
import { READINESS_LABELS, type Readiness } from '../../../lib/plan/readiness';
import { Segmented } from '../../ui/Choice';
import { RequestStatus } from '../../ui/RequestStatus';
import { saveFile } from '../../ui/save-file';
import { useRequest } from '../../worker/use-request';
import { ExportedText } from '../export/SqlExport';
import type { Workspace } from '../workspace/workspace';
import { PlanSections } from './PlanSections';

const COLOURS: Readonly<Record<Readiness, string>> = {
  ready: 'border-line bg-panel',
  conditional: 'border-lossy/40 bg-lossy-wash',
  blocked: 'border-fails/40 bg-fails-wash',
};

export function PlanView({ subject, input: { problems } }: Workspace): ReactNode {
  const input = useMemo(() => ({ ...subject, problems }), [subject, problems]);
  const request = useRequest('schemaPlan', input);
  const { result, pending } = request;
  const [chosen, setChosen] = useState<string>();
  const [overview] = result?.files ?? [];
  const shown = result?.files.find(({ file }) => file.name === chosen) ?? overview;
  return (
    <div className="flex grow flex-col gap-3 p-4">
      <RequestStatus request={request} />
      {result && shown && (
        <div aria-busy={pending} className="flex grow flex-col gap-3 fading">
          <div
            className={`flex flex-wrap items-center gap-x-4 gap-y-2 rounded-md border px-3 py-2 ${COLOURS[result.summary.readiness]}`}
          >
            <output aria-label="Readiness" className="min-w-60 flex-1">
              <strong className="font-semibold">{READINESS_LABELS[result.summary.readiness]}.</strong>{' '}
              {result.summary.opening}
            </output>
            <button
              type="button"
              className="button"
              disabled={pending}
              onClick={() => saveFile(result.archive.name, result.archive)}
            >
              Download the plan
            </button>
          </div>
          <div>
            <Segmented
              label="File"
              value={shown.file.name}
              options={result.files.map(({ file }) => ({ id: file.name, name: file.name }))}
              onChange={setChosen}
            />
          </div>
          {shown === overview ? (
            <PlanSections summary={result.summary} />
          ) : (
            <ExportedText label="file" exported={shown} pending={pending} className="min-h-80 grow" />
          )}
        </div>
      )}
    </div>
  );
}
