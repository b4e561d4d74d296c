import { type ReactNode, useMemo } from 'react';
import type { Recording } from '../../lib/model/recording';
import { count } from '../../lib/text';
import { toolOptions } from '../routes/options';
import { offered, Select } from '../ui/Choice';
import { RequestStatus } from '../ui/RequestStatus';
import { useRequest } from '../worker/use-request';

interface Props {
  readonly recording: Recording;
  readonly tool?: string;
  readonly onTool: (tool: string | undefined) => void;
}

const SHOWN_AT_FIRST = 20;

function List({ lines }: { readonly lines: readonly string[] }): ReactNode {
  return (
    <ul className="divide-y divide-line">
      {[...new Set(lines)].map((line) => (
        <li key={line} className="py-1.5 wrap-anywhere">
          {line}
        </li>
      ))}
    </ul>
  );
}

/** Where a recording differs from what we predict for a tool that we know. */
export function Differences({ recording, tool: wanted, onTool }: Props): ReactNode {
  const options = toolOptions({ from: 'postgres', to: recording.destination.id });
  const tool = offered(options, wanted);
  const input = useMemo(() => (tool ? { recording, tool } : undefined), [recording, tool]);
  const request = useRequest('measureCompare', input);
  const { result, pending } = request;
  if (!options.length) return null;
  const rest = result?.differences.slice(SHOWN_AT_FIRST) ?? [];
  return (
    <section className="space-y-2">
      <h2 className="text-base font-semibold">Where it differs from our prediction</h2>
      <Select
        label="Compare with"
        value={tool ?? ''}
        options={[{ id: '', name: 'Choose a tool' }, ...options]}
        onChange={(next) => onTool(next || undefined)}
      />
      <RequestStatus request={request} />
      {result && (
        <div aria-busy={pending} className="fading">
          <p className="mb-1 font-medium">
            Our rules predict {result.agreed.toLocaleString('en-US')} of its {count(result.compared, 'result')}.
          </p>
          <List lines={result.differences.slice(0, SHOWN_AT_FIRST)} />
          {rest.length > 0 && (
            <details>
              <summary className="py-1.5 text-soft">{count(rest.length, 'more difference')}</summary>
              <List lines={rest} />
            </details>
          )}
        </div>
      )}
    </section>
  );
}
