import type { SourceFile } from '../../../../model/catalog';
import { afterDependencies, type History } from './history';
import { baseName, compareNatural, compareText, folderOf, groupFiles, pathOf, withoutExtension } from './paths';

// Most tools start a migration's name with a number or a time: golang-migrate, goose, dbmate, sqlx, Drizzle, Supabase,
// Atlas, postgrator, node-pg-migrate, sql-migrate, Play and yoyo. Prisma, Diesel and Hasura name a folder that way.

const OWN_FOLDER = /(?<=^|\/)(\d[^/]*)\/(?:migration|up)\.sql$/;
const VERSION = /^\d+(?=[-_. ]|$)/;
const DATE = /^20\d\d-?(?:0[1-9]|1[0-2])-?[0-3]\d(?:-?\d){0,10}(?=[-_. ]|$)/;
const DATE_DIGITS = 18;
/** golang-migrate, sqlx and postgrator read every version as one integer, even if it looks like a date. */
const INTEGER_VERSION = /\.(?:up|do)\./;
const CHECKPOINT = /^-- atlas:checkpoint\b/m;

/** The folder that holds a numbered migration, and the migration's name in it. */
function placeOf(path: string): { folder: string; name: string } {
  const own = OWN_FOLDER.exec(path);
  return own?.[1]
    ? { folder: path.slice(0, own.index), name: own[1] }
    : { folder: folderOf(path), name: baseName(path) };
}

const nameOf = (file: SourceFile): string => placeOf(pathOf(file)).name;

/** Dates are padded to one length, since the tools that write them compare them as text. */
function versionOf(file: SourceFile): string {
  const name = nameOf(file);
  const date = INTEGER_VERSION.test(name) ? undefined : DATE.exec(name)?.[0];
  return date?.replaceAll('-', '').padEnd(DATE_DIGITS, '0') ?? BigInt(VERSION.exec(name)?.[0] ?? 0).toString();
}

function byVersion(a: SourceFile, b: SourceFile): number {
  const [first, second] = [withoutExtension(nameOf(a)), withoutExtension(nameOf(b))];
  return compareNatural(versionOf(a), versionOf(b)) || compareNatural(first, second);
}

/** yoyo's `-- depends: 0001.create-users`. */
function dependenciesOf({ text }: SourceFile): string[] {
  return /^--\s*depends:(.*)/m.exec(text.slice(0, 2000))?.[1]?.match(/\S+/g) ?? [];
}

function historyOf(files: readonly SourceFile[]): History {
  const isPrisma = files.every((file) => pathOf(file).endsWith('/migration.sql'));
  const sorted = files.toSorted(isPrisma ? (a, b) => compareText(nameOf(a), nameOf(b)) : byVersion);
  const ordered = afterDependencies(sorted, (file) => withoutExtension(nameOf(file)), dependenciesOf);
  // Atlas starts an empty database from its latest checkpoint.
  const checkpoint = ordered.findLastIndex(({ text }) => CHECKPOINT.test(text.slice(0, 500)));
  const start = Math.max(0, checkpoint);
  return { run: ordered.slice(start), skipped: ordered.slice(0, start) };
}

function isNumbered(path: string): boolean {
  return VERSION.test(placeOf(path).name);
}

/** Each folder is a history of its own. */
export function numbered(files: readonly SourceFile[]): History[] {
  const folders = groupFiles(files, (path) => (isNumbered(path) ? placeOf(path).folder : undefined));
  return [...folders.values()].map(historyOf);
}
