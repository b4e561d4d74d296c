import type { Reading } from '../../../model/reading';

// These types are kept apart from the engine, so that the library's declarations do not bring in PGlite's, which need Emscripten's.

export interface Refusal {
  readonly error: string;
}

/** A plain string is canonical text with nothing more to say. */
export type Cast = string | Omit<Reading, 'typed'> | Refusal;

/** PGlite's compiled WebAssembly modules and its data file, under the names of its options. */
export interface EngineFiles {
  readonly pgliteWasmModule: object;
  readonly initdbWasmModule: object;
  readonly fsBundle: Blob;
}

export interface LoadOptions {
  /** Is told what is about to be loaded: "Postgres", "PostGIS". */
  readonly onLoad?: (what: string) => void;
  /** Without this, PGlite finds its files by itself. */
  readonly loadFiles?: () => Promise<EngineFiles>;
}
