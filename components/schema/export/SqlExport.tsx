import type { ReactNode } from 'react';
import { CopyButton } from '../../ui/CopyButton';
import { RequestStatus } from '../../ui/RequestStatus';
import { SqlText } from '../../ui/SqlText';
import { saveFile } from '../../ui/save-file';
import type { Input } from '../../worker/requests';
import type { Exported } from '../../worker/schema/export';
import { useRequest } from '../../worker/use-request';

interface Props {
  readonly label: string;
  /** Memoised. */
  readonly input: Input<'schemaExport'>;
  readonly className: string;
}

interface TextProps extends Omit<Props, 'input'> {
  readonly exported: Exported;
  readonly pending: boolean;
}

/** A file to read, copy or save. */
export function ExportedText({ label, exported: { file, start, whole }, pending, className }: TextProps): ReactNode {
  return (
    <div aria-busy={pending} className="flex grow flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <CopyButton text={() => file.text()} disabled={pending}>
          {`Copy the ${label}`}
        </CopyButton>
        <button type="button" className="button" disabled={pending} onClick={() => saveFile(file.name, file)}>
          Save {file.name}
        </button>
        {!whole && <p className="text-xs text-soft">Its start is shown. Copy and Save give all of it.</p>}
      </div>
      <SqlText label={`The ${label}`} text={start} className={className} />
    </div>
  );
}

/** SQL that the worker writes. */
export function SqlExport({ input, ...shown }: Props): ReactNode {
  const request = useRequest('schemaExport', input);
  const { result, pending } = request;
  return (
    <>
      <RequestStatus request={request} />
      {result && <ExportedText exported={result} pending={pending} {...shown} />}
    </>
  );
}
