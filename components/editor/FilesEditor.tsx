import { type ReactNode, useMemo, useState } from 'react';
import type { SourceFile } from '../../lib/model/catalog';
import { orderMigrations } from '../../lib/sources/postgres/ddl/migrations/order';
import { type EditorProps, TextEditor } from './TextEditor';

/** The name of text that came from no file. */
export const PASTED = 'pasted text';

interface Props extends EditorProps {
  /** Their names differ. */
  readonly files: readonly SourceFile[];
  /** `replaces` is given where some file is lost, and ends the sentence "Your work is kept as it was before …". */
  readonly onChange: (files: SourceFile[], replaces?: string) => void;
  /** Offers to open files in place of all the present ones. */
  readonly offersReplace?: boolean;
}

function inReadingOrder(files: readonly SourceFile[]): SourceFile[] {
  const { run, skipped } = orderMigrations(files);
  return [...run, ...skipped];
}

/** A file takes the place of an earlier one of its name. New files follow those that are there. */
function withFiles(files: readonly SourceFile[], added: readonly SourceFile[]): SourceFile[] {
  const byName = new Map([...files.filter(({ text }) => text), ...added].map((file) => [file.name, file]));
  return inReadingOrder([...byName.values()]);
}

const SMALL_BUTTON = 'size-6 shrink-0 rounded text-soft hover:bg-line hover:text-ink disabled:invisible';

/** An editor for several named files, read in order. */
export function FilesEditor({ files, onChange, offersReplace, ...editor }: Props): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const { run, skipped, histories } = useMemo(() => orderMigrations(files), [files]);
  const file = files.find(({ name }) => name === chosen) ?? run[0] ?? files[0] ?? { name: PASTED, text: '' };
  const listed = [...run, ...skipped];
  /** A migration tool's order cannot be changed by hand. */
  const canMoveUp = (at: number): boolean => {
    const [above, own] = [run[at - 1], run[at]];
    return !!above && !!own && (!histories.has(own) || histories.get(own) !== histories.get(above));
  };
  const list = files.some(({ name }) => name !== PASTED) && (
    <ol aria-label="Files, in the order they are read" className="max-h-32 shrink-0 overflow-y-auto text-xs">
      {listed.map((each, at) => (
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
          {at >= run.length && <span className="shrink-0 px-1 text-soft">not run</span>}
          <button
            type="button"
            aria-label={`Read ${each.name} earlier`}
            title="Read earlier"
            disabled={!canMoveUp(at)}
            className={SMALL_BUTTON}
            onClick={() => onChange(listed.toSpliced(at, 1).toSpliced(at - 1, 0, each))}
          >
            ↑
          </button>
          <button
            type="button"
            aria-label={`Remove ${each.name}`}
            title="Remove"
            className={SMALL_BUTTON}
            onClick={() =>
              onChange(
                files.filter((other) => other !== each),
                `you removed ${each.name}`,
              )
            }
          >
            ×
          </button>
        </li>
      ))}
    </ol>
  );
  const hasContent = list || file.text;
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
        onAdd(added) {
          const overwriting = added.find(({ name, text }) =>
            files.some((old) => old.name === name && old.text !== text),
          );
          onChange(withFiles(files, added), overwriting && `you opened ${overwriting.name}`);
        },
        onReplace:
          offersReplace && hasContent
            ? (added) => onChange(withFiles([], added), 'you replaced the schema')
            : undefined,
        onShow: setChosen,
        onClear: hasContent ? () => onChange([], 'you cleared it') : undefined,
      }}
    />
  );
}
