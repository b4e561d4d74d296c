import type { ReactNode } from 'react';
import { TextEditor } from '../editor/TextEditor';
import { CopyButton } from '../ui/CopyButton';
import { OpenButton } from '../ui/OpenButton';
import { SqlText } from '../ui/SqlText';
import { saveFile } from '../ui/save-file';

interface Props {
  /** The database, as a heading. */
  readonly name: string;
  readonly side: 'source' | 'destination';
  readonly sql?: string;
  readonly pending: boolean;
  readonly value: string;
  readonly onChange: (text: string, replaces?: string) => void;
  /** Given where the result can be a Parquet file, which takes the place of the text. */
  readonly parquet?: { readonly file?: File; readonly onChange: (file: File | undefined) => void };
}

/** A field with more than this is slow to draw. */
const LONGEST_SHOWN = 50_000;

/** The query for one database, and the place for its result. */
export function SidePane({ name, side, sql, pending, value, onChange, parquet }: Props): ReactNode {
  return (
    <section aria-label={`The ${side}`} className="flex min-w-0 flex-col gap-2">
      <div className="flex min-h-8 flex-wrap items-center gap-2">
        <h2 className="mr-auto font-semibold">In {name}</h2>
        {sql && (
          <>
            <CopyButton text={() => sql} disabled={pending}>
              Copy the SQL
            </CopyButton>
            <button
              type="button"
              className="button"
              disabled={pending}
              onClick={() => saveFile(`verify-${side}.sql`, new Blob([sql]))}
            >
              Save
            </button>
          </>
        )}
      </div>
      {sql && (
        <SqlText
          label={`SQL for the ${side}`}
          text={sql.length > LONGEST_SHOWN ? `${sql.slice(0, LONGEST_SHOWN)}\n-- Copy and Save give all of it.` : sql}
          className="h-24 lg:h-36"
        />
      )}
      {parquet?.file ? (
        <p className="card flex items-center justify-between gap-3 px-3 py-2 wrap-anywhere">
          {parquet.file.name}
          <button type="button" className="button" onClick={() => parquet.onChange(undefined)}>
            Remove
          </button>
        </p>
      ) : (
        <TextEditor
          label={`Result from the ${side}`}
          language="text"
          className="h-32"
          placeholder={
            parquet
              ? 'Paste or drop the rows as CSV, TSV or JSON Lines.'
              : 'Paste or drop the whole result as CSV, with its header.'
          }
          value={value}
          onChange={onChange}
          actions={parquet && <OpenButton label="Open Parquet…" onOpen={([file]) => parquet.onChange(file)} />}
        />
      )}
    </section>
  );
}
