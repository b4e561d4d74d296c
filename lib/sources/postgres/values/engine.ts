import type { Extension, PGlite } from '@electric-sql/pglite';
import { messageOf } from '../../../errors';
import type { LoadOptions } from './cast';
import { GEOMETRY_ROUTINES, ROUTINES } from './routines';

interface Download {
  readonly title: string;
  readonly load: () => Promise<Extension>;
  readonly routines?: string;
}

const EXTENSIONS: Readonly<Record<string, Download>> = {
  hstore: { title: 'hstore', load: async () => (await import('@electric-sql/pglite/contrib/hstore')).hstore },
  citext: { title: 'citext', load: async () => (await import('@electric-sql/pglite/contrib/citext')).citext },
  ltree: { title: 'ltree', load: async () => (await import('@electric-sql/pglite/contrib/ltree')).ltree },
  vector: { title: 'pgvector', load: async () => (await import('@electric-sql/pglite-pgvector')).vector },
  postgis: {
    title: 'PostGIS',
    load: async () => (await import('@electric-sql/pglite-postgis')).postgis,
    routines: GEOMETRY_ROUTINES,
  },
};

const SETTINGS = `
  set timezone = 'UTC'; set datestyle = 'ISO, MDY'; set intervalstyle = postgres; set bytea_output = hex;
  set extra_float_digits = 1; set lc_monetary = 'C'; set client_min_messages = error; set log_min_messages = panic;`;

/** A running Postgres. */
export interface Engine {
  readonly db: PGlite;
  readonly extensions: ReadonlyMap<string, Extension>;
  /** The schema that holds each type made so far, by its definition. */
  readonly schemas: Map<string, string>;
}

/** The engine broke under a query and must not be used again. */
export class Crash extends Error {}

/** The rows of a query that gives at least one. PGlite answers with none when its WebAssembly traps. */
export async function query<Row>(
  engine: Engine,
  sql: string,
  values: unknown[],
  onNotice?: () => void,
): Promise<Row[]> {
  const { rows } = await engine.db.query<Row>(sql, values, { onNotice }).catch((error: unknown) => {
    throw new Crash(messageOf(error));
  });
  if (!rows.length) throw new Crash('Postgres stopped without an answer.');
  return rows;
}

/** PGlite takes extensions only as it starts, so one more means a new engine on the data of the `previous`. */
export async function startEngine(
  wanted: readonly string[],
  previous?: Engine,
  { onLoad, loadFiles }: LoadOptions = {},
): Promise<Engine> {
  const missing = Object.entries(EXTENSIONS).filter(
    ([name]) => wanted.includes(name) && !previous?.extensions.has(name),
  );
  if (previous && !missing.length) return previous;
  const what = [...(previous ? [] : ['Postgres']), ...missing.map(([, { title }]) => title)].join(' and ');
  onLoad?.(what);
  let db: PGlite | undefined;
  try {
    const { PGlite } = await import('@electric-sql/pglite');
    const extensions = new Map(previous?.extensions);
    for (const [name, { load }] of missing) extensions.set(name, await load());
    const loadDataDir = await previous?.db.dumpDataDir('none');
    db = await PGlite.create({ ...(await loadFiles?.()), extensions: Object.fromEntries(extensions), loadDataDir });
    await db.exec(SETTINGS + (previous ? '' : ROUTINES));
    for (const [name, { routines = '' }] of missing) await db.exec(`create extension ${name}; ${routines}`);
    await previous?.db.close();
    return { db, extensions, schemas: previous?.schemas ?? new Map() };
  } catch (error) {
    await db?.close();
    throw new Error(`${what} could not be loaded (${messageOf(error)}). Check the connection and try again.`);
  }
}
