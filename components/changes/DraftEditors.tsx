import type { ReactNode } from 'react';
import { FilesEditor } from '../editor/FilesEditor';
import { ddlSourceOptions } from '../routes/options';
import { Select } from '../ui/Choice';
import type { ChangesResult } from '../worker/changes';
import type { Drafts } from './drafts';

const SOURCES = ddlSourceOptions();

const KINDS = [
  { id: 'schema', name: 'A whole schema' },
  { id: 'migration', name: 'A migration' },
] as const;

interface Props {
  readonly from: string;
  readonly drafts: Drafts;
  readonly result?: ChangesResult;
  readonly onChange: (patch: Partial<Drafts>, replaces?: string) => void;
  readonly onSource: (from: string) => void;
}

export function DraftEditors({ from, drafts, result, onChange, onSource }: Props): ReactNode {
  const migrates = from === 'postgres';
  const guess =
    result && !drafts.afterIs ? `Automatic: ${result.isMigration ? 'a migration' : 'a whole schema'}` : 'Automatic';
  return (
    <div className="grid grid-cols-1 items-start gap-x-6 gap-y-4 md:grid-cols-2 print:hidden">
      <div className="space-y-2">
        <h2 className="font-semibold">
          Before <span className="ml-1 font-normal text-soft">the schema that is being replicated</span>
        </h2>
        <FilesEditor
          label="Schema before"
          language="sql"
          className="h-48"
          placeholder={
            migrates
              ? 'Paste or drop a pg_dump, CREATE TABLE statements or psql’s \\d output.'
              : 'Paste or drop CREATE TABLE statements.'
          }
          files={drafts.before}
          problems={result?.problems.before}
          onChange={(before, replaces) => onChange({ before }, replaces)}
          actions={
            <div className="max-lg:order-last">
              <Select label="Source" value={from} options={SOURCES} onChange={onSource} />
            </div>
          }
        />
      </div>
      <div className="space-y-2">
        <h2 className="font-semibold">
          After{' '}
          <span className="ml-1 font-normal text-soft">
            the whole new schema{migrates && ', or the migration to it'}
          </span>
        </h2>
        <FilesEditor
          label="Schema after"
          language="sql"
          className="h-48"
          placeholder={
            migrates
              ? 'Paste or drop the new schema, or ALTER TABLE statements. Nothing is run.'
              : 'Paste or drop the new schema.'
          }
          files={drafts.after}
          problems={result?.problems.after}
          onChange={(after, replaces) => onChange({ after }, replaces)}
          actions={
            migrates && (
              <div className="max-lg:order-last">
                <Select<NonNullable<Drafts['afterIs']> | ''>
                  label="Read as"
                  value={drafts.afterIs ?? ''}
                  options={[{ id: '', name: guess }, ...KINDS]}
                  onChange={(kind) => onChange({ afterIs: kind || undefined })}
                />
              </div>
            )
          }
        />
      </div>
    </div>
  );
}
