import type { SchemaReading, SourceFile } from '../../../model/catalog';
import { StatementLog } from './history/statement-log';
import { readWhole } from './input/read-files';
import { Reader } from './reader';

export {
  type Baseline,
  type PairOptions,
  type PairReading,
  readSchemaPair,
  readSince,
  type SinceReading,
} from './pair';
export { loadParser } from './script/parser';

export interface ReadOptions {
  /** Also give the digests of the statements and of the problems, as a saved review needs them. */
  readonly digests?: boolean;
  onProgress?(fraction: number): void;
}

/**
 * Reads files in order into one catalog, once `loadParser` has finished. Each may be SQL, psql's `\d` output, a list
 * of columns or the result of the catalog query. Only input over the size limit throws; all else is a problem.
 */
export function readSchema(files: readonly SourceFile[], { digests, onProgress }: ReadOptions = {}): SchemaReading {
  return readWhole(new Reader(digests ? new StatementLog() : undefined), files, onProgress);
}
