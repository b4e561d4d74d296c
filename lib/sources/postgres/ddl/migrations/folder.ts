import { InputError } from '../../../../errors';
import { CHANGELOG_FILE, isChangelog } from './liquibase';
import { baseName, compareNatural, SQL_FILE, withoutTemplateSuffix } from './paths';
import { isPlanFile } from './plans';

// Which files of a folder are read, on the command line and in the page alike.

/** A migration that is written as a program. It is taken, so that the reader can say that it was not read. */
const PROGRAM =
  /^(?:\d+|V[\d._]+_)[-_.].*(?<!\.d|[._]test|\.spec|\.Designer)\.(?:go|py|rb|[cm]?[jt]s|java|kt|scala|groovy|clj|exs|php|cs|rs|sh)$/;

export function isProgram(path: string): boolean {
  return PROGRAM.test(baseName(path));
}

/** Hidden files and installed packages are no part of a schema. */
export function isIgnored(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

/** Chooses among the paths of all the files in a folder, and sorts them by name. `belongsInFolder` has the last word. */
export function schemaPathsIn(folder: string, paths: readonly string[]): string[] {
  const names = new Set(paths.map(baseName));
  // db-migrate's programs only run the SQL file of their name.
  const runsSqlFile = (path: string): boolean => names.has(baseName(path).replace(/\.js$/, '-up.sql'));
  const isMigration = (path: string): boolean =>
    SQL_FILE.test(withoutTemplateSuffix(path)) || (isProgram(path) && !(path.endsWith('.js') && runsSqlFile(path)));
  if (!paths.some(isMigration)) {
    throw new InputError(`The folder ${folder} has no .sql files. Give the output of pg_dump --schema-only instead.`);
  }
  return paths
    .filter((path) => isMigration(path) || isPlanFile(path) || CHANGELOG_FILE.test(path))
    .sort(compareNatural);
}

/** Only its text shows whether an XML, YAML or JSON file is a Liquibase changelog. */
export async function belongsInFolder(name: string, readText: () => Promise<string>): Promise<boolean> {
  return !CHANGELOG_FILE.test(name) || isChangelog({ name, text: await readText() });
}
