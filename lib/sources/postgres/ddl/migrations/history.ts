import type { SourceFile } from '../../../../model/catalog';

/** The files that one migration tool would run together. */
export interface History {
  /** In the tool's order. */
  readonly run: readonly SourceFile[];
  /** What the tool would not run on an empty database, such as the migrations that a baseline replaces. */
  readonly skipped: readonly SourceFile[];
}

/** Finds the histories of one tool, or of tools that name their files alike. */
export type Convention = (files: readonly SourceFile[]) => History[];

/**
 * Moves each file after the files that it depends on, and otherwise keeps the order. `dependenciesOf` gives the names
 * that `nameOf` knows them by.
 */
export function afterDependencies(
  files: readonly SourceFile[],
  nameOf: (file: SourceFile) => string,
  dependenciesOf: (file: SourceFile) => readonly string[],
): SourceFile[] {
  const byName = new Map(files.map((file) => [nameOf(file), file]));
  const ordered = new Set<SourceFile>();
  const started = new Set<SourceFile>();
  // A chain of dependencies can be longer than the call stack allows, so this keeps its own stack.
  const pending = files.toReversed();
  for (let file = pending.at(-1); file; file = pending.at(-1)) {
    if (started.has(file)) {
      ordered.add(file);
      pending.pop();
      continue;
    }
    started.add(file);
    const dependencies = dependenciesOf(file).flatMap((name) => byName.get(name) ?? []);
    pending.push(...dependencies.filter((dependency) => !started.has(dependency)).reverse());
  }
  return [...ordered];
}
