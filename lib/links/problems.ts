import { array, object, optional, type output, string } from 'zod/mini';
import type { Problem } from '../model/catalog';
import { POSITION } from './catalog-types';

/** Where input could not be read. A problem's message can quote the input, so it is never stored. */
export const PACKED_PROBLEMS = array(object({ file: string(), line: POSITION, digest: optional(string()) }));
export type PackedProblems = output<typeof PACKED_PROBLEMS>;

export function packProblems(problems: readonly Problem[]): PackedProblems {
  return problems.map(({ file, line, digest }) => ({ file, line, digest }));
}

export function unpackProblems(packed: PackedProblems): Problem[] {
  return packed.map((problem) => ({ ...problem, message: 'This could not be read when the review was made.' }));
}
