import { vector } from '@electric-sql/pglite-pgvector';
import { postgis } from '@electric-sql/pglite-postgis';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { InputError } from '../../lib/errors';
import { BUILTINS } from '../../lib/sources/postgres/builtins';
import { loadParser } from '../../lib/sources/postgres/ddl';
import { formatType } from '../../lib/sources/postgres/format-type';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { attempt, read, serverSummary, startServer, summarize } from './server';

const SETUP = `CREATE SCHEMA app; CREATE EXTENSION postgis; CREATE EXTENSION vector; CREATE EXTENSION hstore SCHEMA app;
  CREATE TYPE mood AS ENUM ('a'); CREATE TYPE app."Mood" AS ENUM ('b'); CREATE TYPE public.money AS (cents int);
  CREATE DOMAIN "user" AS text; CREATE DOMAIN "my array" AS int[]; CREATE DOMAIN größe AS int; CREATE DOMAIN ${'n'.repeat(63)} AS int;`;

const SPELLINGS =
  `int | INTEGER | pg_catalog.int4 | "int4" | smallint | bigint | serial | bigserial | serial2 | "serial" | serial[]
  | serial(3) | int(11) | real | float | float(1) | float(24) | float(25) | float(53) | float(54) | float(0) | double   precision
  | numeric | numeric(10) | decimal( 10 , 2 ) | dec(3,5) | numeric(5,-2) | numeric(5, - 2) | numeric(1000,1000) | numeric(1001)
  | numeric(0) | numeric(5,1001) | numeric(1,2,3) | numeric(a) | numeric('7') | numeric(010) | numeric(1_0) | numeric() | boolean | bool(1)
  | char | character(3) | char varying | character varying (9) | nchar(2) | nchar varying(2) | national character varying(4)
  | national char | varchar | VARCHAR(0) | varchar(10485760) | varchar(10485761) | varchar(1,2) | bpchar | bpchar(4) | "char"
  | "char"(2) | pg_catalog.char | "varchar"(3) | text(5) | bit | bit(3) | "bit" | pg_catalog.bit | bit varying | bit varying(4) | varbit(2) | bit(0)
  | time | time(0) | time(7) | timetz(2) | time(3)with time zone | time without time zone | timestamp (3) with time zone
  | TIMESTAMP WITHOUT TIME ZONE | timestamptz(9) | timestamp(-1) | timestamp with time zone(3) | "timestamp"(2) | date(1)
  | interval | interval(2) | interval(7) | interval year | interval month | interval day | interval hour | interval minute
  | interval second | interval second(3) | interval year to month | interval day to hour | interval day to minute
  | interval day to second(0) | interval hour to minute | interval hour to second | interval minute to second(9)
  | interval year(2) | interval month to day | int[] | int[3][4] | int [ ] | int array | int ARRAY[2] | _int4 | _varchar(5)
  | varchar(5)[] | numeric(4,1) array | timestamp(1) with time zone[] | interval day[] | "char"[] | bit[] | int4range[]
  | int4range(1) | mood | MOOD[] | _mood | public.mood | mood(1) | app."Mood" | app . "Mood"[] | money | public.money
  | public.money[] | "user" | "my array" | "my array"[] | GRößE | ${'n'.repeat(70)} | app.hstore | app.hstore[] | app.hstore(1)
  | vector | vector(3) | vector(0) | vector(16001) | halfvec(2)[] | sparsevec(100000) | public.vector(2)
  | geometry | geometry(point) | geometry(POINTZ,4326) | geometry('MultiPolygon', 3857) | geometry(Geometry) | geometry(geometry,4326)
  | geometry(GeometryZ) | geometry(point,0) | geometry(point,-1) | geometry(point,-5) | geometry(tinz) | geometry(blob) | geometry(4326)
  | geometry(point,998999) | geometry(point,4326,1) | geometry(pointzm)[] | geography | geography(point) | geography(geometry)
  | geography(LineStringM,4269) | geography(point,0) | geography(CircularString) | geography(tin)`.split(/\s+\| /);

let db;
beforeAll(async () => {
  [db] = await Promise.all([startServer({ postgis, vector }), loadParser()]);
  await db.exec(SETUP);
});
afterAll(() => db.close());

function parsed(spelling, declared) {
  try {
    return formatType(parseType(spelling, declared));
  } catch (error) {
    if (error instanceof InputError) return 'refused';
    throw error;
  }
}

test('every spelling prints as the server prints it, or is refused as the server refuses it', async () => {
  const declared = read(SETUP).catalog.types;
  const [server, byName, inDdl] = [{}, {}, {}];
  for (const spelling of [...SPELLINGS, ...[...BUILTINS.keys()].map((name) => `"${name}"`)]) {
    const sql = `CREATE TABLE t (c ${spelling})`;
    await db.exec('DROP TABLE IF EXISTS t');
    const printed =
      "SELECT format_type(atttypid, atttypmod) AS type FROM pg_attribute WHERE attrelid = 't'::regclass AND attnum = 1";
    server[spelling] = (await attempt(db, sql)) ? 'refused' : (await db.query(printed)).rows[0].type;
    byName[spelling] = parsed(spelling, declared);
    const { catalog, problems } = read(SETUP + sql);
    inDdl[spelling] = problems.length ? 'refused' : formatType(catalog.tables[0].columns[0].type);
  }
  expect.soft(byName).toEqual(server);
  expect.soft(inDdl).toEqual(server);
});

test('the built-in types are those of the server, but for its internal ones', async () => {
  const { rows } = await db.query(`SELECT typname FROM pg_type WHERE typnamespace = 'pg_catalog'::regnamespace
    AND typtype IN ('b', 'r', 'm') AND typname !~ '^_|^gtsvector|^pg_(brin|dep|mcv|nd|node)'`);
  expect([...BUILTINS.keys()].sort()).toEqual(rows.map(({ typname }) => typname).sort());
});

test("PostGIS's functions add and drop columns", async () => {
  const sql = `CREATE TABLE shapes (id int); CREATE TABLE app.places (id int);
    SELECT AddGeometryColumn('shapes', 'a', 4326, 'POINT', 2), AddGeometryColumn('shapes', 'b', -1, 'LINESTRINGM', 3);
    SELECT AddGeometryColumn('app', 'places', 'c', 3857, 'MULTIPOLYGON', 3);
    SELECT AddGeometryColumn('', 'shapes', 'd', '4326', 'GEOMETRY', 4);
    SELECT AddGeometryColumn('public', 'shapes', 'e', 4326, 'POINT', 2, false);
    SELECT DropGeometryColumn('shapes', 'a');`;
  await db.exec(`DROP TABLE IF EXISTS t; ${sql}`);
  expect(summarize(read(SETUP + sql).catalog)).toEqual(await serverSummary(db));
});

test('an undeclared name is unknown, with its modifiers', () => {
  expect(parseType('app.Thing(3, x)[]')).toEqual({
    kind: 'array',
    element: { kind: 'unknown', schema: 'app', name: 'thing', modifiers: ['3', 'x'] },
  });
  expect(parseType('constructor')).toEqual({ kind: 'unknown', schema: 'public', name: 'constructor' });
});
