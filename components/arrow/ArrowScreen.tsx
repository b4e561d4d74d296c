import { type DragEvent, type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { makeRoute } from '../../lib/answers/routes';
import { InputError } from '../../lib/errors';
import { checkSize } from '../../lib/limits';
import type { Link } from '../../lib/links/fragment';
import { type ArrowState, readArrowState } from '../../lib/links/rows-state';
import { count } from '../../lib/text';
import { Workbench } from '../rows/Workbench';
import { createStore, useStore } from '../state/store';
import { createWorkStore, type ScreenProps, useWork } from '../state/use-work';
import { ErrorNotice, Notice } from '../ui/Notice';
import { OpenButton } from '../ui/OpenButton';
import { RequestStatus } from '../ui/RequestStatus';
import { Share } from '../ui/Share';
import { WorkNotices } from '../ui/WorkNotices';
import { memoizeBlob } from '../worker/shared-blob';
import { useRequest } from '../worker/use-request';
import { FieldList } from './FieldList';

const workStore = createWorkStore<ArrowState>('arrow', {}, readArrowState);
/** The open file, where it is too large for the saved state. */
const largeFile = createStore<File | undefined>(undefined);

const LARGEST_KEPT = 2 * 1024 * 1024;
const DEFAULT_ROUTE = makeRoute({ from: 'arrow' });

const fileBlob = memoizeBlob((content: string | File) =>
  typeof content === 'string' ? new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]) : content,
);

async function base64Of(file: File): Promise<string> {
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
}

export function ArrowScreen({ link }: ScreenProps): ReactNode {
  const work = useWork(workStore, link);
  const { state, change } = work;
  const { name, route = DEFAULT_ROUTE } = state;
  const large = useStore(largeFile);
  const content = state.bytes ?? (large?.name === name ? large : undefined);
  const [refusal, setRefusal] = useState('');
  const [dragging, setDragging] = useState(false);
  const [wantsExample, setWantsExample] = useState(false);

  const source = useMemo(
    () => (name === undefined || content === undefined ? undefined : { file: fileBlob(content), name, route }),
    [name, content, route],
  );
  const request = useRequest('arrow', source, 0);
  const { result, pending } = request;

  const open = async (files: readonly File[]): Promise<void> => {
    const [file, second] = files;
    if (!file) return;
    setWantsExample(false);
    try {
      checkSize('inputBytes', file.size, file.name);
      const bytes = file.size > LARGEST_KEPT ? undefined : await base64Of(file);
      largeFile.set(bytes === undefined ? file : undefined);
      change({ name: file.name, bytes }, `you opened ${file.name}`);
      setRefusal(second ? 'This takes one file, so only the first was opened.' : '');
    } catch (error) {
      setRefusal(error instanceof InputError ? error.message : `${file.name} could not be read.`);
    }
  };
  const example = useRequest('arrowExample', wantsExample ? null : undefined, 0);
  const openExample = useEffectEvent((bytes: Uint8Array<ArrayBuffer>) => open([new File([bytes], 'meters.arrow')]));
  useEffect(() => {
    if (example.result) void openExample(example.result);
  }, [example.result]);

  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDragging(event.type === 'dragover');
    if (event.type === 'drop') void open([...event.dataTransfer.files]);
  };
  const shared = (): Link => {
    if (state.bytes === undefined) throw new InputError('This file is too large for a link: send the file itself.');
    return { screen: 'arrow', state };
  };

  const inputs = (
    <>
      <div
        className={`space-y-2 rounded-md border border-dashed p-3 print:hidden ${dragging ? 'border-accent bg-accent-wash' : 'border-edge'}`}
      >
        <div className="flex flex-wrap gap-2">
          <OpenButton onOpen={open} />
          <button type="button" className="button" onClick={() => setWantsExample(true)}>
            Try an example
          </button>
          {source && (
            <button
              type="button"
              className="button ml-auto"
              onClick={() => {
                largeFile.set(undefined);
                change({ name: undefined, bytes: undefined }, 'you cleared it');
              }}
            >
              Clear
            </button>
          )}
        </div>
        <p className="text-xs text-soft wrap-anywhere">
          {source
            ? `${name}, ${count(source.file.blob.size, 'byte')}.`
            : 'Or drop an Arrow IPC file or stream here: .arrow, .arrows or .feather.'}
        </p>
      </div>
      {refusal && <ErrorNotice>{refusal}</ErrorNotice>}
      {result && <FieldList key={result.source.file.id} fields={result.fields} />}
    </>
  );

  return (
    <fieldset
      aria-label="Arrow file"
      className="flex min-w-0 flex-1 flex-col lg:min-h-0"
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <h1 className="sr-only">What arrives for an Arrow file</h1>
      <WorkNotices work={work} />
      <Workbench
        inputs={inputs}
        route={route}
        onRoute={(next) => change({ route: next })}
        actions={
          <Share
            link={shared}
            disabled={!result || pending}
            holds="the whole file with its name and all its rows, and the route"
          />
        }
        overview={result}
        rowsId={result?.source.file.id}
        pending={pending}
      >
        <RequestStatus request={wantsExample ? example : request} />
        {name !== undefined && !source && <Notice>{name} is too large to keep over a reload: open it again.</Notice>}
        {result?.note && <Notice>{result.note}</Notice>}
        {result && result.rowCount > result.summary.rows && (
          <Notice>
            Only the first {count(result.summary.rows, 'row')} of {result.rowCount.toLocaleString('en-US')} are
            converted and counted here.
          </Notice>
        )}
        {!source && (
          <div className="max-w-xl space-y-3 py-8">
            <h2 className="text-base font-semibold">See what CloudQuery makes of an Arrow file</h2>
            <p className="text-soft">
              Open a file to see the type that each field gets and each value as it arrives, by CloudQuery’s docs and by
              its code where they differ. The file stays in this browser.
            </p>
          </div>
        )}
      </Workbench>
    </fieldset>
  );
}
