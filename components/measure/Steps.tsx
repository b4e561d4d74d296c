import type { ReactNode } from 'react';
import { destinationOf } from '../../lib/destinations/registry';
import type { MeasureState } from '../../lib/links/measure-state';
import { queriesHaveRun } from '../../lib/probe/queries';
import { FILE_DESTINATIONS, MEASURED_DESTINATIONS } from '../../lib/probe/record';
import { count } from '../../lib/text';
import type { Picked } from '../editor/files';
import { TextEditor } from '../editor/TextEditor';
import type { Work } from '../state/use-work';
import { Checkbox, Select } from '../ui/Choice';
import { Labelled } from '../ui/Labelled';
import { OpenButton } from '../ui/OpenButton';
import { ProbeSql } from './ProbeSql';

interface Props extends Pick<Work<MeasureState>, 'state' | 'change'> {
  readonly files: readonly Picked[];
  readonly onFiles: (files: Picked[]) => void;
  /** The button that makes the recording, and its errors. */
  readonly finish: ReactNode;
}

const DESTINATIONS = MEASURED_DESTINATIONS.map(destinationOf);

function Step({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  return (
    <li className="space-y-2 pl-1 marker:text-base marker:font-semibold marker:text-soft">
      <h2 className="text-base font-semibold">{title}</h2>
      {children}
    </li>
  );
}

interface FieldProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder: string;
  readonly onChange: (value: string) => void;
}

function Field({ label, onChange, ...input }: FieldProps): ReactNode {
  return (
    <Labelled label={label}>
      {(id) => (
        <input
          id={id}
          className="field w-40"
          maxLength={200}
          spellCheck={false}
          {...input}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Labelled>
  );
}

function QuerySteps({ state, change, finish }: Props): ReactNode {
  const { to, schema, columns, values } = state;
  const { name } = destinationOf(to);
  return (
    <>
      <Step title="List the columns that arrived">
        <p className="text-soft">
          When the last sync has finished, run this query in {name} and save its whole result as CSV.
          {!queriesHaveRun(to) && ` We wrote both queries from the docs, and have not run them in ${name}.`}
        </p>
        <Field
          label="Schema, if the tool renamed it"
          placeholder="typeatlas_probe"
          value={schema}
          onChange={(next) => change({ schema: next })}
        />
        <ProbeSql step="columns" to={to} schema={schema} />
        <TextEditor
          label="The first result"
          language="text"
          className="h-24"
          placeholder="Paste or drop the result here"
          value={columns}
          onChange={(next, replaces) => change({ columns: next }, replaces)}
        />
      </Step>
      <Step title="Read the values that arrived">
        {columns.trim() ? (
          <>
            <p className="text-soft">Run this query too, and save its whole result as CSV.</p>
            <ProbeSql step="values" to={to} columns={columns} />
            <TextEditor
              label="The second result"
              language="text"
              className="h-24"
              placeholder="Paste or drop the result here"
              value={values}
              onChange={(next, replaces) => change({ values: next }, replaces)}
            />
            {finish}
          </>
        ) : (
          <p className="text-soft">The second query is written from the first result, so it appears here after that.</p>
        )}
      </Step>
    </>
  );
}

function FileStep({ state, files, onFiles, finish }: Props): ReactNode {
  const open = (opened: File[]): void => onFiles(opened.map((file) => [file.webkitRelativePath || file.name, file]));
  return (
    <Step title="Open the files that arrived">
      <p className="text-soft">
        {state.to === 'kafka'
          ? 'Save the messages of the probe’s topics with one value on each line, as JsonConverter prints it with its schema.'
          : 'The name of each Parquet file, or of a folder above it, must contain its table’s name.'}{' '}
        A file that you leave out is recorded as a table that did not arrive.
      </p>
      <div className="flex flex-wrap items-center gap-2">
        <OpenButton multiple onOpen={open} />
        <OpenButton folder label="Open a folder…" onOpen={open} />
        {files.length > 0 && <output className="text-soft">{count(files.length, 'file')}</output>}
      </div>
      {finish}
    </Step>
  );
}

/** What the user does to measure a pipeline, in order. */
export function Steps(props: Props): ReactNode {
  const { state, change } = props;
  const { to, name, version, risky, allowOtherTables } = state;
  return (
    <ol className="list-decimal space-y-8 pl-6">
      <Step title="Name your pipeline">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <Field label="Tool" placeholder="Such as Fivetran" value={name} onChange={(next) => change({ name: next })} />
          <Field
            label="Version"
            placeholder="Optional"
            value={version}
            onChange={(next) => change({ version: next })}
          />
          <Select label="Destination" value={to} options={DESTINATIONS} onChange={(next) => change({ to: next })} />
        </div>
      </Step>
      <Step title="Create the probe, and let the tool sync it">
        <p className="text-soft">
          Run this in a scratch Postgres database. It creates small tables of test values in the schema{' '}
          <code>typeatlas_probe</code>, and needs no superuser. Then replicate every table of that schema.
        </p>
        <Checkbox checked={risky} onChange={(next) => change({ risky: next })}>
          Add values that can stop a pipeline, such as NaN and infinite dates
        </Checkbox>
        <Checkbox checked={allowOtherTables} onChange={(next) => change({ allowOtherTables: next })}>
          Allow a database with other tables, where the probe could stall a live pipeline
        </Checkbox>
        <ProbeSql step="setup" risky={risky} allowOtherTables={allowOtherTables} />
      </Step>
      <Step title="Make changes, and let the tool sync again">
        <p className="text-soft">
          This step is optional, and measures CDC. It inserts, updates and deletes rows, and changes columns. Without
          it, the recording speaks for the first copy only.
        </p>
        <ProbeSql step="changes" />
      </Step>
      {FILE_DESTINATIONS.includes(to) ? <FileStep {...props} /> : <QuerySteps {...props} />}
      <Step title="Remove the probe">
        <p className="text-soft">
          Run this in Postgres when you are done. It removes nothing if another object depends on the probe.
        </p>
        <ProbeSql step="drop" />
      </Step>
    </ol>
  );
}
