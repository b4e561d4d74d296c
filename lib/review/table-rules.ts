import type { Destination, TableDefinition } from '../destinations/destination';
import { hasColumn } from '../model/catalog';
import type { Cause, Evidence } from '../rules/cause';
import { count } from '../text';
import { sourceSteps, sqlOf } from '../tools/source-fixes';
import type { TableFinding, TablePlan } from '../tools/tool';
import type { Profile } from './profiles';
import type { ScopedTable } from './scope';

// The findings about a table that do not depend on the tool.

export const FAILS = { verdict: 'fails', reach: 'ordinary' } as const;
const PUBLICATIONS: Evidence = {
  kind: 'docs',
  label: 'PostgreSQL’s documentation of publications',
  url: 'https://www.postgresql.org/docs/current/sql-createpublication.html',
};
const FROM_KEYS: Evidence = { kind: 'assumption', label: 'It follows from the key by which the tool tells rows apart' };

const UNLOGGED: Cause = {
  ...FAILS,
  id: 'table.unlogged',
  title: 'An unlogged table cannot be streamed',
  message: 'Postgres writes no WAL for an unlogged table or partition, so its changes cannot be published.',
  fix: { text: 'Make it logged, or copy it by snapshot only.', cost: 'It is rewritten under an exclusive lock.' },
  evidence: PUBLICATIONS,
};

const HYPERTABLE: Cause = {
  id: 'table.hypertable',
  title: 'A hypertable’s changes come from its chunks',
  verdict: 'unknown',
  reach: 'ordinary',
  message:
    'TimescaleDB keeps a hypertable’s rows in chunks, so a publication of the hypertable alone misses the changes in new chunks.',
  fix: {
    text: 'Publish the schema _timescaledb_internal too, and check that the tool maps chunks to their hypertable. Or copy the table by snapshot only.',
  },
  evidence: {
    kind: 'docs',
    label: 'ClickPipes’ guide to TimescaleDB as a source',
    url: 'https://clickhouse.com/docs/integrations/clickpipes/postgres/source/timescale',
  },
  unconfirmed: 'We have not run any tool against TimescaleDB.',
};

export function hypertableFindings({ whole }: ScopedTable): TableFinding[] {
  return whole.hypertable ? [{ cause: HYPERTABLE }] : [];
}

export function refusedShape(definition: TableDefinition, to: Destination): TableFinding[] {
  const { maxColumns = Infinity, name, evidence } = to;
  const width = definition.columns.length;
  if (width > maxColumns) {
    const message = `With any that the tool adds, the table has ${count(width, 'column')}, and ${name} allows ${count(maxColumns, 'column')}.`;
    const fix = { text: 'Leave columns out, or split the table.' };
    return [{ cause: { ...FAILS, id: 'table.too-many-columns', title: 'Too many columns', message, fix, evidence } }];
  }
  const message = to.refusesTable?.(definition);
  if (message === undefined) return [];
  const fix = { text: 'Change the table in the source, or leave out what is in the way.' };
  return [
    { cause: { ...FAILS, id: 'table.refused', title: 'The destination refuses the table', message, fix, evidence } },
  ];
}

export function unloggedParts(scoped: ScopedTable): TableFinding[] {
  const steps = sourceSteps(scoped, new Set(['logged']));
  return steps.length ? [{ cause: UNLOGGED, needs: ['logged'], steps, sql: sqlOf(steps) }] : [];
}

export function keyFindings(
  { table, whole }: ScopedTable,
  { identity }: TablePlan,
  profiles: readonly Profile[],
  cdc: boolean,
): TableFinding[] {
  // Where the tool uses every column as the key, its own finding describes the harm.
  if (!whole.primaryKey.length && whole.replicaIdentity.kind !== 'index' && identity.length === table.columns.length)
    return [];
  const found: TableFinding[] = [];
  for (const name of identity) {
    const profile = profiles[table.columns.findIndex((column) => column.name === name)];
    if (!profile) {
      if (!hasColumn(whole, name)) continue;
      const message = `The key column ${name} is left out, so rows can no longer be told apart.`;
      const cause: Cause = {
        id: 'table.key-left-out',
        title: 'A key column is left out',
        verdict: cdc ? 'fails' : 'unknown',
        reach: 'ordinary',
        message,
        fix: { text: 'Replicate every column of the key.' },
        evidence: FROM_KEYS,
        unconfirmed: 'Whether the tool refuses the table at once, or goes on to merge rows, was not established.',
      };
      found.push({ cause });
      continue;
    }
    const { loss } = profile;
    if (!loss) continue;
    const cause: Cause = {
      id: 'table.key-merges',
      title: 'Two keys can become one',
      verdict: 'lossy',
      reach: loss.reach,
      message: `Rows whose keys arrive equal are taken for one row, and this key column can change: ${loss.message}`,
      fix: {
        ...loss.fix,
        text: `Keep the key’s values unchanged, or key the table on another column. ${loss.fix.text}`,
      },
      evidence: loss.evidence,
      unconfirmed: loss.unconfirmed,
    };
    found.push({ cause, columns: [name], example: loss.example });
  }
  return found;
}
