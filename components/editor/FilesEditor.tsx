import { type ReactNode, useState } from 'react';
import type { SourceFile } from '../../lib/model/catalog';
import { byFileName } from './files';
import { type EditorProps, TextEditor } from './TextEditor';

/** The name of text that came from no file. */
export const PASTED = 'pasted text';

interface Props extends EditorProps {
  /** In the order in which they are read. Their names differ. */
  readonly files: readonly SourceFile[];
  readonly onChange: (files: SourceFile[]) => void;
}

/** A file takes the place of an earlier one of its name. New files follow those that are there. */
function withFiles(files: readonly SourceFile[], added: readonly SourceFile[]): SourceFile[] {
  const all = [...new Map([...files.filter(({ text }) => text), ...added].map((file) => [file.name, file])).values()];
  const kept = new Set(files.map(({ name }) => name));
  const fresh = all.filter(({ name }) => !kept.has(name)).sort(byFileName);
  const old = all.filter(({ name }) => kept.has(name));
  // Files that are numbered alike are one run of migrations, in whatever order they were opened.
  const numbered = [...old, ...fresh].every(({ name }) => /^V?\d/i.test(name));
  return numbered ? all.sort(byFileName) : [...old, ...fresh];
}

const SMALL_BUTTON = 'size-6 shrink-0 rounded text-soft hover:bg-line hover:text-ink disabled:invisible';

/** An editor for several named files, read in order. */
export function FilesEditor({ files, onChange, ...editor }: Props): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const file = files.find(({ name }) => name === chosen) ?? files[0] ?? { name: PASTED, text: '' };
  const list = files.some(({ name }) => name !== PASTED) && (
    <ol aria-label="Files, in the order they are read" className="max-h-32 shrink-0 overflow-y-auto text-xs">
      {files.map((each, at) => (
        <li key={each.name} className="flex items-center rounded has-aria-[current=true]:bg-panel">
          <button
            type="button"
            aria-current={each === file}
            title={each.name}
            className="h-6 min-w-0 flex-1 truncate px-2 text-left font-mono -outline-offset-2 aria-[current=true]:font-semibold"
            onClick={() => setChosen(each.name)}
          >
            {each.name}
          </button>
          <button
            type="button"
            aria-label={`Read ${each.name} earlier`}
            title="Read earlier"
            disabled={at === 0}
            className={SMALL_BUTTON}
            onClick={() =>
              onChange([...files.slice(0, at - 1), each, ...files.slice(at - 1).filter((f) => f !== each)])
            }
          >
            ↑
          </button>
          <button
            type="button"
            aria-label={`Remove ${each.name}`}
            title="Remove"
            className={SMALL_BUTTON}
            onClick={() => onChange(files.filter((other) => other !== each))}
          >
            ×
          </button>
        </li>
      ))}
    </ol>
  );
  return (
    <TextEditor
      {...editor}
      value={file.text}
      onChange={(text) =>
        onChange((files.length ? files : [file]).map((each) => (each === file ? { name: file.name, text } : each)))
      }
      files={{
        current: file.name,
        list,
        onAdd: (added) => onChange(withFiles(files, added)),
        onShow: setChosen,
        onClear: list || file.text ? () => onChange([]) : undefined,
      }}
    />
  );
}
