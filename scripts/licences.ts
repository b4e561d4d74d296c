import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn } from './files';

/** Compiled into the WebAssembly files of PGlite and libpg-query, whose packages carry only their own licences. */
const COMPILED_IN = `PostgreSQL, with citext, hstore and ltree
  PostgreSQL Licence. Copyright (c) The PostgreSQL Global Development Group, and The Regents of the University of California.
  https://www.postgresql.org/about/licence/

PostGIS 3.6.2
  GNU General Public License, version 2 or later: https://www.gnu.org/licenses/old-licenses/gpl-2.0.html
  It comes with no warranty, and this site serves it unchanged, as @electric-sql/pglite-postgis built it.
  Its source code: https://postgis.net/development/source_code/
  How it was built: https://github.com/electric-sql/pglite

GEOS, which PostGIS includes
  GNU Lesser General Public License, version 2.1: https://www.gnu.org/licenses/old-licenses/lgpl-2.1.html
  Its source code: https://libgeos.org/

PROJ and its data, which PostGIS includes
  MIT licence: https://proj.org/about.html

pgvector
  PostgreSQL Licence: https://github.com/pgvector/pgvector

libpg_query
  BSD 3-Clause licence: https://github.com/pganalyze/libpg_query`;

const BUNDLED_FOLDERS = ['app', 'components', 'lib'];
/** The build uses these too, and their code or styles end up in the site. */
const GENERATORS = ['next', 'react-dom', 'tailwindcss'];

interface Manifest {
  readonly version: string;
  readonly license?: string;
  readonly dependencies?: Readonly<Record<string, string>>;
}

const folderOf = (name: string): string => join('node_modules', name);
const manifestOf = (name: string): Manifest => JSON.parse(readFileSync(join(folderOf(name), 'package.json'), 'utf8'));

/** The packages that the page's code imports, and those that they depend on. */
function bundledPackages(): string[] {
  const code = BUNDLED_FOLDERS.flatMap((folder) =>
    filesIn(folder).flatMap((file) => (/\.tsx?$/.test(file) ? [readFileSync(join(folder, file), 'utf8')] : [])),
  );
  const imported = code.flatMap((text) => [...text.matchAll(/(?:from |import\()'((?:@[\w-]+\/)?\w[\w-]*)/g)]);
  const names = new Set([...GENERATORS, ...imported.map(([, name = '']) => name)]);
  for (const name of names) {
    if (!existsSync(folderOf(name)) || name.startsWith('@types/')) names.delete(name);
    else for (const dependency of Object.keys(manifestOf(name).dependencies ?? {})) names.add(dependency);
  }
  return [...names].sort();
}

function noticeOf(name: string): string {
  const { version, license = 'see its package' } = manifestOf(name);
  const files = readdirSync(folderOf(name)).filter((file) => /^(?:licen[cs]e|notice|copying)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folderOf(name), file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** The notices of all the software that the exported site carries. */
export function licenceNotices(): string {
  const parts = ['This site includes the following software.', COMPILED_IN, ...bundledPackages().map(noticeOf)];
  return `${parts.join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
}
