import { type ReactNode, useMemo, useState } from 'react';
import { unpackCatalog } from '../../../lib/links/catalog';
import type { Catalog, Column, Table } from '../../../lib/model/catalog';
import { keyOf } from '../../../lib/model/types';
import { type ScopedTable, scopeOf } from '../../../lib/review/scope';
import { isExtensionTable } from '../../../lib/sources/postgres/extension-tables';
import { formatType } from '../../../lib/sources/postgres/format-type';
import { count } from '../../../lib/text';
import { aboutTool } from '../../../lib/tools/registry';
import { Checkbox, Segmented } from '../../ui/Choice';
import {
  placeOfTable,
  tableName,
  withAllTables,
  withColumns,
  withIncluded,
  withLeftOut,
  withTables,
} from '../workspace/choices';
import type { Workspace } from '../workspace/workspace';
import { PickList } from './PickList';
import { ScopeRules } from './ScopeRules';

const MODES = [
  { id: 'cdc', name: 'Snapshot and CDC' },
  { id: 'snapshot', name: 'Snapshot only' },
] as const;

const LIST = 'h-72 lg:h-auto lg:min-h-24 lg:grow lg:basis-0';
const columnName = ({ name }: Column): string => name;

interface PartsProps {
  readonly catalog: Catalog;
  readonly table: Table;
  /** Absent where the table is left out. */
  readonly scoped?: ScopedTable;
  readonly workspace: Workspace;
}

function TableParts({ catalog, table, scoped, workspace: { subject, change } }: PartsProps): ReactNode {
  const names = new Set(scoped?.table.columns.map(columnName));
  const partitions = scoped ? [...scoped.partitions, ...scoped.skipped].sort((a, b) => (a.name < b.name ? -1 : 1)) : [];
  const skipped = new Set(scoped?.skipped);
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <h2 className="truncate font-semibold">Columns of {tableName(table)}</h2>
      <PickList
        what="columns"
        items={table.columns}
        nameOf={columnName}
        isPicked={({ name }) => names.has(name)}
        detail={({ name, type }) => (
          <code className="max-w-1/2 truncate text-xs text-soft">
            {table.primaryKey.includes(name) && 'key · '}
            {formatType(type)}
          </code>
        )}
        onPick={(columns, picked) => {
          const next = new Set(names);
          for (const { name } of columns) next[picked ? 'add' : 'delete'](name);
          const wanted = picked
            ? [placeOfTable(table), ...columns.map(({ name }) => ({ ...placeOfTable(table), column: name }))]
            : [];
          change({ choices: withIncluded(catalog, withColumns(subject.choices, table, next), wanted) });
        }}
        className={LIST}
      />
      {partitions.length > 0 && (
        <PickList
          what="partitions"
          items={partitions}
          nameOf={tableName}
          isPicked={(partition) => !skipped.has(partition)}
          onPick={(own, picked) => {
            const places = own.map(placeOfTable);
            change({
              choices: withIncluded(catalog, withLeftOut(subject.choices, places, !picked), picked ? places : []),
            });
          }}
          className={LIST}
        />
      )}
    </div>
  );
}

export function ScopeView(workspace: Workspace): ReactNode {
  const { subject, change } = workspace;
  const { route, choices } = subject;
  const catalog = useMemo(() => unpackCatalog(JSON.parse(subject.catalog)), [subject.catalog]);
  const scope = useMemo(() => new Map(scopeOf(catalog, choices).map((each) => [each.whole, each])), [catalog, choices]);
  const [withExtensions, setWithExtensions] = useState(false);
  const ofExtensions = useMemo(
    () => new Set(catalog.tables.filter((table) => isExtensionTable(table) && !table.partitionOf)),
    [catalog],
  );
  const tables = useMemo(() => {
    const roots = new Set(scopeOf(catalog, {}).map(({ whole }) => whole));
    // A saved review may replicate a partition without its parent.
    return catalog.tables.filter(
      (table) => roots.has(table) || scope.has(table) || (withExtensions && ofExtensions.has(table)),
    );
  }, [catalog, scope, withExtensions, ofExtensions]);
  const [chosen, setChosen] = useState<string>();
  const current = tables.find((table) => keyOf(table) === chosen) ?? tables[0];
  const tool = aboutTool(route.tool);

  const pick = (picked: readonly Table[], on: boolean): void => {
    const next = (picked.length === tables.length ? withAllTables : withTables)(choices, picked, on);
    const did = `${on ? 'Picked' : 'Left out'} ${count(picked.length, 'table')}.`;
    change(
      { choices: withIncluded(catalog, next, on ? picked.map(placeOfTable) : []) },
      picked.length > 1 ? did : undefined,
    );
  };

  return (
    <div className="@container flex grow flex-col gap-3 p-4">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        {tool.streams && (
          <Segmented
            label="What is replicated"
            value={choices.snapshotOnly ? 'snapshot' : 'cdc'}
            options={MODES}
            onChange={(mode) => change({ choices: { ...choices, snapshotOnly: mode === 'snapshot' || undefined } })}
          />
        )}
        <p className="text-soft">What you leave out raises no findings.</p>
      </div>
      <ScopeRules catalog={catalog} workspace={workspace} />
      <div className="grid grow gap-4 @xl:grid-cols-2">
        <div className="flex min-w-0 flex-col gap-2">
          <h2 className="font-semibold">
            Tables{' '}
            <span className="ml-1 font-normal text-soft">
              {scope.size.toLocaleString('en-US')} of {tables.length.toLocaleString('en-US')}
            </span>
          </h2>
          <PickList
            what="tables"
            items={tables}
            nameOf={tableName}
            isPicked={(table) => scope.has(table)}
            detail={(table, tabIndex) => {
              const kept = scope.get(table)?.table.columns.length ?? table.columns.length;
              return (
                <button
                  type="button"
                  tabIndex={tabIndex}
                  aria-current={table === current}
                  className="link min-h-6 shrink-0 text-xs"
                  onClick={() => setChosen(keyOf(table))}
                >
                  {kept < table.columns.length && `${kept} of `}
                  {count(table.columns.length, 'column')}
                  <span className="sr-only"> of {tableName(table)}</span>
                </button>
              );
            }}
            onPick={pick}
            className={LIST}
          />
          {ofExtensions.size > 0 && (
            <Checkbox checked={withExtensions} onChange={setWithExtensions}>
              Show the {count(ofExtensions.size, 'table')} that extensions keep for themselves
            </Checkbox>
          )}
        </div>
        {current && (
          <TableParts
            key={keyOf(current)}
            catalog={catalog}
            table={current}
            scoped={scope.get(current)}
            workspace={workspace}
          />
        )}
      </div>
    </div>
  );
}
