import {
  type DragEvent as ReactDragEvent,
  type ReactNode,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useState,
} from 'react';
import { messageOf } from '../../lib/errors';
import type { SourceFile } from '../../lib/model/catalog';
import { count } from '../../lib/text';
import { ErrorNotice } from '../ui/Notice';
import { OpenButton } from '../ui/OpenButton';
import { CodeArea, type Jump, type LineProblem, LONGEST_EDITABLE } from './CodeArea';
import { Excerpt } from './Excerpt';
import type { Language } from './extensions';
import { droppedFiles, type Picked, readPicked } from './files';

export interface EditorProps {
  /** Its accessible name. */
  readonly label: string;
  readonly language: Language;
  readonly placeholder?: string;
  /** Marked in the text and listed under it. Keep the same array while they are the same. */
  readonly problems?: readonly LineProblem[];
  /** More buttons beside Open and Clear. */
  readonly actions?: ReactNode;
  /** It also takes files that are dropped elsewhere on the page, unless another editor does. */
  readonly takesAllDrops?: boolean;
  /** Called when files were opened or dropped, with whether any of them could be read. */
  readonly onOpened?: (anyRead: boolean) => void;
  /** Sizes the text's frame. */
  readonly className?: string;
}

interface Props extends EditorProps {
  readonly value: string;
  /** `replaces` is given where the whole text is overwritten, and ends the sentence "Your work is kept as it was before …". */
  readonly onChange: (text: string, replaces?: string) => void;
  /** For an owner that holds several files, of which `value` is the one named `current`. */
  readonly files?: {
    readonly current?: string;
    readonly list: ReactNode;
    readonly onAdd: (files: SourceFile[]) => void;
    readonly onReplace?: (files: SourceFile[]) => void;
    readonly onShow: (name: string) => void;
    readonly onClear?: () => void;
  };
}

const NO_PROBLEMS: readonly LineProblem[] = [];

const named = (files: readonly File[]): Picked[] => files.map((file) => [file.name, file]);

export function TextEditor(props: Props): ReactNode {
  const { label, language, placeholder = '', problems = NO_PROBLEMS, value, onChange, files } = props;
  const [jump, setJump] = useState<Jump & { readonly file?: string }>();
  const [refusal, setRefusal] = useState('');
  const [status, setStatus] = useState<'dragging' | 'reading'>();
  const current = files?.current;
  const own = useMemo(() => problems.filter(({ file }) => !current || !file || file === current), [problems, current]);
  const ownJump = jump?.file === current ? jump : undefined;
  const clear = files ? files.onClear : value && (() => onChange('', 'you cleared it'));

  const open = async (picked: Promise<Picked[]> | Picked[], take = files?.onAdd): Promise<void> => {
    setStatus('reading');
    try {
      const all = await picked;
      const { files: read, refusals } = await readPicked(files ? all : all.slice(0, 1));
      if (!files && all.length > 1) refusals.push('This takes one file, so only the first was opened.');
      setRefusal(refusals.slice(0, 3).join('\n') + (refusals.length > 3 ? `\nAnd ${refusals.length - 3} more.` : ''));
      setJump(undefined);
      props.onOpened?.(read.length > 0);
      if (read[0] && take) take(read);
      else if (read[0]) onChange(read[0].text, `you opened ${read[0].name}`);
    } catch (error) {
      setRefusal(messageOf(error));
      props.onOpened?.(false);
    }
    setStatus(undefined);
  };
  const onDrag = (event: DragEvent | ReactDragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') void open(droppedFiles(event.dataTransfer));
    else setStatus(event.type === 'dragover' ? 'dragging' : undefined);
  };
  const onStrayDrag = useEffectEvent(
    (event: DragEvent) => props.takesAllDrops && !event.defaultPrevented && onDrag(event),
  );
  // Before the first paint, so that no drop on the visible screen is missed.
  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onStrayDrag, listening);
    return () => listening.abort();
  }, []);

  return (
    <fieldset
      aria-label={`${label} editor`}
      className="flex min-h-0 min-w-0 grow flex-col gap-2 print:hidden"
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <div className="flex flex-wrap items-center gap-2">
        <OpenButton multiple={!!files} onOpen={(picked) => open(named(picked))} />
        {files?.onReplace && (
          <OpenButton multiple label="Replace the schema…" onOpen={(picked) => open(named(picked), files.onReplace)} />
        )}
        {props.actions}
        {status === 'reading' && <output className="text-soft">Opening…</output>}
        {clear && (
          <button type="button" className="button ml-auto" onClick={clear}>
            Clear
          </button>
        )}
      </div>
      {refusal && <ErrorNotice>{refusal}</ErrorNotice>}
      {files?.list}
      <div
        data-dragging={status === 'dragging' || undefined}
        className={`relative isolate overflow-hidden rounded-md border border-edge/60 outline-accent focus-within:outline-2 data-dragging:bg-accent-wash data-dragging:outline-2 data-dragging:outline-dashed ${props.className ?? 'h-56'}`}
      >
        {value.length > LONGEST_EDITABLE ? (
          <Excerpt label={label} text={value} line={ownJump?.line} />
        ) : (
          <CodeArea
            key={current}
            {...{ label, language, placeholder, value }}
            problems={own}
            jump={ownJump}
            onChange={(text) => {
              setRefusal('');
              onChange(text);
            }}
          />
        )}
      </div>
      {problems.length > 0 && (
        <div className="shrink-0 rounded-md border border-fails/40 bg-fails-wash text-xs">
          <output className="block px-2 pt-1.5 font-semibold">{count(problems.length, 'problem')}</output>
          <ul aria-label={`Problems in ${label}`} className="max-h-36 overflow-y-auto px-2 pb-1.5">
            {problems.map(({ file, line, message }, at) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a line can have one problem twice
              <li key={at} className="py-1 wrap-anywhere">
                <button
                  type="button"
                  className="link text-left"
                  onClick={() => {
                    if (file) files?.onShow(file);
                    setJump({ line, file: current && (file || current) });
                  }}
                >
                  {files?.list && file ? `${file}, line` : 'Line'} {line}
                </button>{' '}
                {message}
              </li>
            ))}
          </ul>
        </div>
      )}
    </fieldset>
  );
}
