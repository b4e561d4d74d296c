import { type ReactNode, useMemo } from 'react';
import { CopyButton } from '../ui/CopyButton';
import { RequestStatus } from '../ui/RequestStatus';
import { SqlText } from '../ui/SqlText';
import { saveFile } from '../ui/save-file';
import type { SqlRequest } from '../worker/measure/sql';
import { useRequest } from '../worker/use-request';

/** The SQL of one step, to read, copy or download. */
export function ProbeSql(props: SqlRequest): ReactNode {
  const key = JSON.stringify(props);
  const input = useMemo((): SqlRequest => JSON.parse(key), [key]);
  const request = useRequest('measureSql', input);
  const { result: sql = '', pending, failure } = request;
  const name = `${props.step}.sql`;
  if (failure) return <RequestStatus request={request} />;
  return (
    <div aria-busy={pending} className="space-y-2 fading">
      <SqlText label={name} text={sql} className="h-24" />
      <div className="flex flex-wrap items-center gap-2">
        <button type="button" className="button" disabled={pending} onClick={() => saveFile(name, new Blob([sql]))}>
          Download {name}
        </button>
        <CopyButton text={() => sql} disabled={pending}>
          Copy
        </CopyButton>
      </div>
    </div>
  );
}
