import type { SourceFile } from '../../../../model/catalog';
import { flyway } from './flyway';
import type { Convention, History } from './history';
import { liquibase } from './liquibase';
import { numbered } from './numbered';
import { drizzle, sqitch, sqitchWithoutPlan } from './plans';
import { undoFiles } from './undo';

/** A file belongs to the first convention that takes it. A stated order outranks what the names suggest. */
const CONVENTIONS: readonly Convention[] = [liquibase, sqitch, drizzle, sqitchWithoutPlan, flyway, numbered];

export interface MigrationOrder {
  /** The files to read, in order. */
  readonly run: readonly SourceFile[];
  /** Undo files, plans, and migrations that a baseline replaces. */
  readonly skipped: readonly SourceFile[];
  /** The history of each file that has its place from a migration tool. */
  readonly histories: ReadonlyMap<SourceFile, History>;
}

/**
 * Puts files that follow a migration tool's convention in that tool's order. They trade places only with each other, so
 * every other file stays where it was given.
 */
export function orderMigrations(files: readonly SourceFile[]): MigrationOrder {
  const undo = undoFiles(files);
  // Someone who gives only undo files wants to see what they do.
  if (undo.length === files.length) return { run: files, skipped: [], histories: new Map() };
  const skipped = new Set(undo);
  const unclaimed = new Set(files.filter((file) => !skipped.has(file)));
  const histories = new Map<SourceFile, History>();
  const inOrder = new Map<History | undefined, Iterator<SourceFile, undefined>>();
  for (const convention of CONVENTIONS) {
    for (const history of convention([...unclaimed])) {
      const own = history.run.filter((file) => unclaimed.delete(file));
      for (const file of own) histories.set(file, history);
      for (const file of history.skipped) if (unclaimed.delete(file)) skipped.add(file);
      inOrder.set(history, own.values());
    }
  }
  const run = files
    .filter((file) => !skipped.has(file))
    .map((file) => inOrder.get(histories.get(file))?.next().value ?? file);
  return { run, skipped: files.filter((file) => skipped.has(file)), histories };
}
