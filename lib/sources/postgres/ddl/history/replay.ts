import type { Catalog, SchemaPair, Table } from '../../../../model/catalog';
import { keyOf } from '../../../../model/types';
import { sameData } from '../../../../same-data';
import type { Reader } from '../reader';
import { fold } from '../statements/fold';
import { isContext, type LoggedStatement } from './statement-log';
import { historyOf, renamesOf } from './to-history';
import { Tracker } from './tracker';

/** Logged statements that ran in one session, which is one file. */
export type Session = readonly LoggedStatement[];
export type StatementFilter = (statement: LoggedStatement) => boolean;

/** Runs `migrate` on the reader's database, and says what it changed. */
export function track(reader: Reader, migrate: () => void, before = reader.finish().catalog): SchemaPair {
  const { db } = reader;
  const tracker = new Tracker(db);
  db.tracker = tracker;
  migrate();
  const renames = renamesOf(db, (table) => tracker.origins.get(table));
  return { before, after: reader.finish().catalog, renames, history: historyOf(db, tracker) };
}

/** Runs the chosen statements again, each in its context. False if one fails that did not fail when it was logged. */
export function replay(reader: Reader, sessions: readonly Session[], isChosen: StatementFilter): boolean {
  const { db } = reader;
  let works = true;
  for (const session of sessions) {
    for (const statement of session) {
      const { node, digest, file, line, failed } = statement;
      if (isContext(node)) fold(db, node);
      else if (isChosen(statement)) {
        if (db.tracker) db.tracker.statement = { digest, file, line };
        if (fold(db, node) !== undefined && !failed) works = false;
      }
    }
    reader.endSession();
  }
  return works;
}

/** Leaves out the tables that did not change. Partitions and their parents are kept together. */
function changedPart(pair: SchemaPair): SchemaPair {
  const { before, after, history = [] } = pair;
  const old = new Map(before.tables.map((table) => [keyOf(table), table]));
  const unchanged = new Set(after.tables.filter((table) => sameData(table, old.get(keyOf(table)))).map(keyOf));
  for (const table of history) unchanged.delete(keyOf(table));
  const isChanged = (table: Table): boolean => !unchanged.has(keyOf(table));
  const isPartitioning = ({ partitionKey, partitionOf }: Table): boolean => Boolean(partitionKey ?? partitionOf);
  const withPartitions = [...before.tables, ...after.tables].some((table) => isPartitioning(table) && isChanged(table));
  const part = (catalog: Catalog): Catalog => ({
    ...catalog,
    tables: catalog.tables.filter((table) => isChanged(table) || (withPartitions && isPartitioning(table))),
  });
  return { ...pair, before: part(before), after: part(after) };
}

/** What each file with new statements changed, where there are several. `open` gives the database before them. */
export function replayFileByFile(
  open: () => Reader,
  sessions: readonly Session[],
  isNew: StatementFilter,
): SchemaPair[] | undefined {
  const hasNew = (session: Session): boolean =>
    session.some((statement) => !isContext(statement.node) && isNew(statement));
  if (sessions.filter(hasNew).length < 2) return undefined;
  const reader = open();
  let catalog: Catalog | undefined;
  return sessions.flatMap((session) => {
    const run = (): boolean => replay(reader, [session], isNew);
    if (!hasNew(session)) {
      run();
      return [];
    }
    const step = track(reader, run, catalog);
    catalog = step.after;
    return [changedPart(step)];
  });
}
