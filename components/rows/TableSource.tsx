import { type ReactNode, useMemo, useState } from 'react';
import type { RowsState } from '../../lib/links/rows-state';
import { count } from '../../lib/text';
import { TextEditor } from '../editor/TextEditor';
import type { Work } from '../state/use-work';
import { Segmented } from '../ui/Choice';
import { TimeZoneField } from '../values/TimeZoneField';
import type { TableChoice, TableResult } from '../worker/rows/table';

interface Props {
  readonly state: RowsState;
  /** How many the Schema screen has. */
  readonly schemaTables: number;
  readonly found?: TableResult;
  readonly change: Work<RowsState>['change'];
}

function optionsOf(label: string, choices: readonly TableChoice[] = []): ReactNode {
  if (!choices.length) return null;
  return (
    <optgroup label={label}>
      {choices.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </optgroup>
  );
}

function Declaration({ state, schemaTables, found, change }: Props): ReactNode {
  // It folds once the table is known, but never under the user's hands.
  const [edited, setEdited] = useState(false);
  if (found?.inDump) return <p className="text-xs text-soft">The tables are those that the pasted SQL creates.</p>;
  if (state.catalog) {
    return (
      <p className="text-xs text-soft">
        The table came with a link.{' '}
        <button
          type="button"
          className="link"
          onClick={() => change({ catalog: undefined, choices: undefined }, 'you dropped the link’s table')}
        >
          Use a table of my own
        </button>
      </p>
    );
  }
  return (
    <>
      {schemaTables > 0 && (
        <Segmented
          label="Where the table is declared"
          value={state.own ? 'here' : 'schema'}
          options={[
            { id: 'schema', name: `My schema (${count(schemaTables, 'table')})` },
            { id: 'here', name: 'Declared here' },
          ]}
          onChange={(id) => change({ own: id === 'here' })}
        />
      )}
      {(state.own || !schemaTables) && (
        <details open={edited || !found?.chosen || found.problems.length > 0} className="space-y-2">
          <summary className="caption">The table’s declaration</summary>
          <TextEditor
            label="CREATE TABLE"
            language="sql"
            className="h-36"
            placeholder="Paste the table’s CREATE TABLE, or psql’s \d output. A schema on the Schema screen serves too."
            value={state.ddl}
            problems={found?.problems}
            onChange={(ddl, replaces) => {
              setEdited(true);
              change({ ddl, own: true }, replaces);
            }}
          />
        </details>
      )}
    </>
  );
}

/** Which table the rows are for, and where it is declared. */
export function TableSource(props: Props): ReactNode {
  const { state, found, change } = props;
  // A schema may have thousands of tables, and this is drawn on every key.
  const options = useMemo(
    () => (
      <>
        {!found?.chosen && (
          <option value="">{found?.fitting.length || found?.others.length ? 'Choose…' : 'None yet'}</option>
        )}
        {optionsOf('Fit the rows', found?.fitting)}
        {optionsOf(found?.fitting.length ? 'Other tables' : 'Tables', found?.others)}
      </>
    ),
    [found],
  );
  return (
    <div className="space-y-2">
      <div className="grid grid-cols-2 gap-3">
        <div className="space-y-1">
          <label htmlFor="table" className="caption block">
            Table
          </label>
          <select
            id="table"
            className="field w-full"
            value={found?.chosen?.id ?? ''}
            onChange={({ target }) => change({ table: target.value })}
          >
            {options}
          </select>
        </div>
        <TimeZoneField value={state.timeZone} onChange={(timeZone) => change({ timeZone })} />
      </div>
      <Declaration {...props} />
    </div>
  );
}
