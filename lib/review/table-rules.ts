import type { Destination, TableDefinition } from '../destinations/destination';
import { hasColumn } from '../model/catalog';
import type { Cause, Evidence } from '../rules/cause';
import { sqlTable } from '../sources/postgres/quote';
import { count } from '../text';
import type { TableFinding, TablePlan } from '../tools/tool';
import type { Profile } from './profiles';
import type { ScopedTable } from './scope';

// The rules about tables that hold whichever tool makes them.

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

export function unloggedParts({ whole, partitions }: ScopedTable): TableFinding[] {
  if (!whole.unlogged && !partitions.length) return [];
  const unlogged = [whole, ...partitions].filter((table) => table.unlogged);
  const sql = unlogged.map((table) => `ALTER TABLE ${sqlTable(table)} SET LOGGED;`).join('\n');
  return sql ? [{ cause: UNLOGGED, sql }] : [];
}

export function keyFindings(
  { table, whole }: ScopedTable,
  { identity }: TablePlan,
  profiles: readonly Profile[],
  cdc: boolean,
): TableFinding[] {
  // Where every column stands in for a key, the tool's own finding says what that does.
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
      fix: { ...loss.fix, text: `Keep the key’s values whole, or key the table on another column. ${loss.fix.text}` },
      evidence: loss.evidence,
      unconfirmed: loss.unconfirmed,
    };
    found.push({ cause, columns: [name], example: loss.example });
  }
  return found;
}
