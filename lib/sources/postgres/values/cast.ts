import type { Reading } from '../../../model/reading';

// Apart from the engine, so that the library's declarations do not bring in PGlite's, which need Emscripten's.

export interface Refusal {
  readonly error: string;
}

/** A plain string is canonical text with nothing more to say. */
export type Cast = string | Omit<Reading, 'typed'> | Refusal;

export type OnLoad = (what: string) => void;
