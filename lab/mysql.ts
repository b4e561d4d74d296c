import { randomUUID } from 'node:crypto';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import type { Connection, Server } from './postgres';
import { freePort, outputOf } from './programs';

/** In TYPEATLAS_MYSQL_BIN, or else on the PATH. */
const mysqlProgram = (name: string): string => join(process.env.TYPEATLAS_MYSQL_BIN ?? '', name);

/** Runs statements, and gives their results with tabs between the columns. */
export function mysql({ host, port, user, password, database }: Connection, sql: string): Promise<string> {
  const place = [`--host=${host}`, `--port=${port}`, `--user=${user}`, `--database=${database}`];
  return outputOf(mysqlProgram('mysql'), ['--no-defaults', '--batch', '--default-character-set=utf8mb4', ...place], {
    input: sql,
    env: { MYSQL_PWD: password },
  });
}

/** Starts a throwaway server on a free port of loopback. It has MySQL's default character set and strict mode. */
export async function startMysql(): Promise<Omit<Server, 'version'>> {
  const folder = await mkdtemp(join(tmpdir(), 'typeatlas-mysql-'));
  const admin = { host: '127.0.0.1', port: await freePort(), user: 'root', password: randomUUID(), database: 'mysql' };
  const run = (...args: string[]): Promise<string> =>
    outputOf(mysqlProgram('mysqld'), [
      '--no-defaults',
      `--user=${userInfo().username}`,
      `--datadir=${join(folder, 'data')}`,
      `--log-error=${join(folder, 'log')}`,
      ...args,
    ]);

  const [setPassword, pidFile] = [join(folder, 'password.sql'), join(folder, 'pid')];
  await writeFile(setPassword, `ALTER USER root@localhost IDENTIFIED BY '${admin.password}';`);
  await run('--initialize-insecure', `--init-file=${setPassword}`);
  await run(
    '--daemonize',
    `--pid-file=${pidFile}`,
    `--bind-address=${admin.host}`,
    `--port=${admin.port}`,
    `--socket=${join(folder, 'socket')}`,
    '--mysqlx=OFF',
    '--skip-log-bin',
    '--innodb-flush-method=nosync',
  );

  return {
    async createDatabase(database) {
      await mysql(admin, `DROP DATABASE IF EXISTS ${database}; CREATE DATABASE ${database};`);
      return { ...admin, database };
    },
    async stop() {
      // Its data is thrown away, so it need not shut down in order.
      process.kill(Number(await readFile(pidFile, 'utf8')), 'SIGKILL');
      await rm(folder, { recursive: true, maxRetries: 10 });
    },
  };
}
