import type { ChangeActions } from '../../tools/change-rules';
import type { Route, StoredRows } from '../../tools/tool';
import { contextOf, ruleFor } from '../changes/context';
import type { Review } from '../model';

// What a route does with deletes and schema changes, in a word or two each.

export type Deletes = 'removed' | 'marked' | 'not replicated' | 'unknown' | 'gone from the next copy';

function deletesIn({ updates, deletes }: StoredRows): Deletes {
  if (typeof updates === 'object' && 'copy' in updates) return 'gone from the next copy';
  if (typeof deletes === 'object') return 'marked';
  return deletes === 'ignored' ? 'not replicated' : deletes;
}

/** What happens to deleted rows in the tables that arrive, the commonest first. */
export function deletesOf({ tables }: Review): Deletes[] {
  const arriving = tables.filter(({ refused }) => !refused);
  const counts = new Map<Deletes, number>();
  for (const { rows } of arriving.length ? arriving : tables)
    counts.set(deletesIn(rows), (counts.get(deletesIn(rows)) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([deletes]) => deletes);
}

const EVENTS = { add: 'addColumn', drop: 'dropColumn', rename: 'renameColumn', retype: 'retypeColumn' } as const;
export const COLUMN_CHANGES = Object.keys(EVENTS) as readonly (keyof typeof EVENTS)[];
/** What the destination's table does when a column changes in the source. */
export type SchemaChanges = Readonly<Record<string, string>>;

const WORDS: Readonly<Record<ChangeActions[(typeof EVENTS)[keyof typeof EVENTS]] | 'unknown', string>> = {
  adds: 'follows',
  drops: 'follows',
  renames: 'follows',
  alters: 'follows',
  ignores: 'ignores',
  keeps: 'ignores',
  'drop-and-add': 'new column',
  'adds-column': 'new column',
  stops: 'stops',
  recreates: 'reloads',
  unknown: 'unknown',
};

export function schemaChangesOf(route: Route): SchemaChanges {
  const context = contextOf(route);
  return Object.fromEntries(
    COLUMN_CHANGES.map((change) => [change, WORDS[ruleFor(context, EVENTS[change])?.does ?? 'unknown']]),
  );
}
