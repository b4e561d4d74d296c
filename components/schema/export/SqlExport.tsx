import type { ReactNode } from 'react';
import { CopyButton } from '../../ui/CopyButton';
import { RequestStatus } from '../../ui/RequestStatus';
import { SqlText } from '../../ui/SqlText';
import { saveFile } from '../../ui/save-file';
import type { Input } from '../../worker/requests';
import { useRequest } from '../../worker/use-request';

interface Props {
  readonly label: string;
  /** Memoised. */
  readonly input: Input<'schemaExport'>;
  readonly className: string;
}

/** SQL that the worker writes, to read, copy or save. */
export function SqlExport({ label, input, className }: Props): ReactNode {
  const request = useRequest('schemaExport', input);
  const { result, pending } = request;
  return (
    <>
      <RequestStatus request={request} />
      {result && (
        <div aria-busy={pending} className="flex grow flex-col gap-2">
          <div className="flex flex-wrap items-center gap-2">
            <CopyButton text={() => result.file.text()} disabled={pending}>
              {`Copy the ${label}`}
            </CopyButton>
            <button
              type="button"
              className="button"
              disabled={pending}
              onClick={() => saveFile(result.file.name, result.file)}
            >
              Save {result.file.name}
            </button>
            {!result.whole && <p className="text-xs text-soft">Its start is shown. Copy and Save give all of it.</p>}
          </div>
          <SqlText label={`The ${label}`} text={result.start} className={className} />
        </div>
      )}
    </>
  );
}
