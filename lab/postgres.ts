import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { appendFile, chown, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EXTENSION_OF } from '../lib/sources/postgres/builtins';
import { freePort, outputOf } from './programs';

export interface Connection {
  readonly host: string;
  readonly port: number;
  readonly user: string;
  readonly password: string;
  readonly database: string;
}

export function urlOf({ host, port, user, password, database }: Connection): string {
  return `postgresql://${user}:${password}@${host}:${port}/${database}?sslmode=disable`;
}

const DEBIAN = '/usr/lib/postgresql';

/** In TYPEATLAS_POSTGRES_BIN, or else in Debian's folder for the newest server, or else on the PATH. */
function postgresProgram(name: string): string {
  const newest = existsSync(DEBIAN) ? Math.max(...readdirSync(DEBIAN).map(Number)) : undefined;
  return join(process.env.TYPEATLAS_POSTGRES_BIN ?? (newest ? `${DEBIAN}/${newest}/bin` : ''), name);
}

/** Runs statements, each in its own transaction, and gives their results as CSV. */
export function psql(connection: Connection, sql: string): Promise<string> {
  const { host, port, user, password, database } = connection;
  const place = ['--host', host, '--port', String(port), '--username', user, '--dbname', database];
  return outputOf(postgresProgram('psql'), ['--no-psqlrc', '--quiet', '--csv', '--set=ON_ERROR_STOP=1', ...place], {
    input: sql,
    env: { PGPASSWORD: password, PGCLIENTENCODING: 'UTF8' },
  });
}

export interface Server {
  readonly version: string;
  /** A new database with every extension of the matrix that the server has. It replaces one of the same name. */
  createDatabase(name: string): Promise<Connection>;
  stop(): Promise<void>;
}

/** Postgres refuses to run as root. */
async function serverAccount(): Promise<{ uid: number; gid: number } | undefined> {
  if (process.getuid?.() !== 0) return undefined;
  const id = async (flag: string): Promise<number> => Number(await outputOf('id', [flag, 'postgres']));
  return { uid: await id('-u'), gid: await id('-g') };
}

const configuration = (port: number): string => `
listen_addresses = '127.0.0.1'
port = ${port}
unix_socket_directories = ''
wal_level = logical
timezone = 'UTC'
fsync = off
autovacuum = off
jit = off
max_locks_per_transaction = 256
`;

const CREATE_EXTENSIONS = `SELECT format('CREATE EXTENSION %I', name) FROM pg_available_extensions
WHERE name = ANY ('{${[...new Set(EXTENSION_OF.values())]}}') \\gexec`;

/** Starts a throwaway server with logical replication on a free port of loopback. */
export async function startPostgres(): Promise<Server> {
  const account = await serverAccount();
  const folder = await mkdtemp(join(tmpdir(), 'typeatlas-postgres-'));
  const [data, passwordFile] = [join(folder, 'data'), join(folder, 'password')];
  const admin = {
    host: '127.0.0.1',
    port: await freePort(),
    user: 'postgres',
    password: randomUUID(),
    database: 'postgres',
  };
  const run = (program: string, ...args: string[]): Promise<string> =>
    outputOf(postgresProgram(program), ['--pgdata', data, ...args], { ...account, cwd: folder });

  await writeFile(passwordFile, admin.password);
  if (account) await chown(folder, account.uid, account.gid);
  await run(
    'initdb',
    '--no-sync',
    '--encoding=UTF8',
    '--locale=C',
    '--auth=scram-sha-256',
    '--username=postgres',
    `--pwfile=${passwordFile}`,
  );
  await appendFile(join(data, 'postgresql.conf'), configuration(admin.port));
  await run('pg_ctl', 'start', '--wait', '--log', join(folder, 'log'));
  const stop = async (): Promise<void> => {
    await run('pg_ctl', 'stop', '--mode=immediate');
    await rm(folder, { recursive: true });
  };
  await psql({ ...admin, database: 'template1' }, CREATE_EXTENSIONS).catch(async (error: unknown) => {
    await stop();
    throw error;
  });

  return {
    version: /\d[\d.]*/.exec(await psql(admin, 'SHOW server_version'))?.[0] ?? '',
    async createDatabase(database) {
      await psql(
        admin,
        `SELECT pg_terminate_backend(active_pid, 10000) FROM pg_replication_slots WHERE database = '${database}' AND active;
        DROP DATABASE IF EXISTS ${database} WITH (FORCE);
        CREATE DATABASE ${database};`,
      );
      return { ...admin, database };
    },
    stop,
  };
}
