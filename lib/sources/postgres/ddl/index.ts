import type { SchemaReading, SourceFile } from '../../../model/catalog';
import { readWhole } from './input/read-files';
import { Reader } from './reader';

export { type PairOptions, type PairReading, readSchemaPair } from './pair';
export { loadParser } from './script/parser';

export interface ReadOptions {
  onProgress?(fraction: number): void;
}

/**
 * Reads files in order into one catalog, once `loadParser` has finished. Each may be SQL, psql's `\d` output, a list
 * of columns or the result of the catalog query. Only input over the size limit throws; all else is a problem.
 */
export function readSchema(files: readonly SourceFile[], { onProgress }: ReadOptions = {}): SchemaReading {
  return readWhole(new Reader(), files, onProgress);
}
