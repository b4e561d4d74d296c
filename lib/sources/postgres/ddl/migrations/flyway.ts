import type { SourceFile } from '../../../../model/catalog';
import type { History } from './history';
import { baseName, compareNatural, compareText, folderOf, groupFiles, pathOf, withoutExtension } from './paths';

const VERSIONED = /^([VB])(\d+(?:[._]\d+)*)__/i;
const REPEATABLE = /^R__/;
const BEFORE = /^(?:afterConnect|beforeMigrate|beforeEachMigrate)(?:__|\.)/;
const AFTER = /^(?:afterEachMigrate|afterMigrate|afterMigrateApplied)(?:__|\.)/;
const BETWEEN = /^(?:afterVersioned|beforeRepeatables)(?:__|\.)/;
/** Callbacks for failures, and for commands other than `migrate`. */
const NOT_RUN = /^(?:before|after)(?:Each)?(?:Undo|Clean|Info|Repair|Baseline|\w{0,20}Error)/;

const nameOf = (file: SourceFile): string => baseName(pathOf(file));

/** Dots and underscores both separate the parts of a version, and 1.0 is the same as 1. */
function versionOf(file: SourceFile): string {
  const parts = (VERSIONED.exec(nameOf(file))?.[2] ?? '').split(/[._]/).map(BigInt);
  while (parts.length > 1 && parts.at(-1) === 0n) parts.pop();
  return parts.join('.');
}

const byVersion = (a: SourceFile, b: SourceFile): number => compareNatural(versionOf(a), versionOf(b));
const descriptionOf = (file: SourceFile): string => withoutExtension(nameOf(file)).replaceAll('_', ' ');

function historyOf(files: readonly SourceFile[]): History {
  const named = (pattern: RegExp): SourceFile[] =>
    files.filter((file) => pattern.test(nameOf(file))).sort((a, b) => compareText(descriptionOf(a), descriptionOf(b)));
  // An empty database starts from the latest baseline migration, in place of all the versions up to it.
  const baseline = named(/^B\d/i).sort(byVersion).slice(-1);
  const versioned = named(/^V\d/i).filter((file) => baseline.every((start) => byVersion(file, start) > 0));
  const run = new Set([
    ...named(BEFORE),
    ...baseline,
    ...versioned.sort(byVersion),
    ...named(BETWEEN),
    ...named(REPEATABLE),
    ...named(AFTER),
  ]);
  return { run: [...run], skipped: files.filter((file) => !run.has(file)) };
}

/** Flyway orders the files of all its folders together. Folders that repeat a version must be separate projects. */
export function flyway(files: readonly SourceFile[]): History[] {
  const patterns = [VERSIONED, REPEATABLE, BEFORE, BETWEEN, AFTER, NOT_RUN];
  const own = files.filter((file) => patterns.some((pattern) => pattern.test(nameOf(file))));
  const folders = [...groupFiles(own, folderOf).values()];
  const versions = folders.flatMap((folder) => [
    ...new Set(folder.filter((file) => /^V/i.test(nameOf(file))).map(versionOf)),
  ]);
  return (new Set(versions).size === versions.length ? [own] : folders).map(historyOf);
}
