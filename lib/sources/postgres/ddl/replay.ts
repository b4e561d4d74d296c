import { Database } from './database/database';
import { type Found, type TypePool, toCatalog } from './database/to-catalog';
import { type Footprint, SEARCH_PATH, Watch } from './footprint';
import { dialectOfTypes } from './input/dialects';
import type { Outline } from './outline';
import { fold } from './statements/fold';
import { endSession } from './statements/session';

export interface Replay {
  /** One for each statement. */
  readonly footprints: readonly Footprint[];
  /** The positions of the statements that were run. */
  readonly run: readonly number[];
  readonly found: Found;
}

/**
 * Runs an outline's statements in an empty database, but for those whose footprint is `spared`. Undefined where the script
 * turns out to be another system's, or nests too deeply, which a plain reading has to explain.
 */
export function replay(
  { nodes }: Outline,
  pool: TypePool,
  spared: (at: number) => Footprint | undefined = () => undefined,
): Replay | undefined {
  const watch = new Watch();
  const db = new Database(watch);
  const run: number[] = [];
  let foreign = false;
  watch.take(undefined);
  const footprints = nodes.map((node, at) => {
    const known = spared(at);
    if (known) return known;
    run.push(at);
    const { defaultPath, sessionPath, localPath } = db;
    const problem = node && fold(db, node);
    if (!node) {
      foreign ||= dialectOfTypes(db) !== undefined;
      endSession(db);
    }
    if (db.defaultPath !== defaultPath || db.sessionPath !== sessionPath || db.localPath !== localPath) {
      watch.declare(SEARCH_PATH, JSON.stringify([db.defaultPath, db.sessionPath, db.localPath]));
    }
    return watch.take(problem);
  });
  const found = toCatalog(db, pool);
  return foreign || found.tooDeep !== undefined ? undefined : { footprints, run, found };
}
