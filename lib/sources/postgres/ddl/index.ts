import type { SchemaReading, SourceFile } from '../../../model/catalog';
import { readWhole } from './input/read-files';
import { Reader } from './reader';
import { type ParseCache, reread } from './reread';

export { type PairOptions, type PairReading, readSchemaPair } from './pair';
export { createParseCache, type ParseCache } from './reread';
export { loadParser } from './script/parser';

export interface ReadOptions {
  readonly cache?: ParseCache;
  onProgress?(fraction: number): void;
}

/**
 * Reads files in order into one catalog, once `loadParser` has finished. Each may be SQL, psql's `\d` output, a list
 * of columns or the result of the catalog query. Only input over the size limit throws; all else is a problem.
 */
export function readSchema(files: readonly SourceFile[], { cache, onProgress }: ReadOptions = {}): SchemaReading {
  return cache ? reread(files, cache, onProgress) : readWhole(new Reader(), files, onProgress);
}
