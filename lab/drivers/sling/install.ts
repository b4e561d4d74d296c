import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { outputOf, pythonWith } from '../../programs';

export interface Installation {
  readonly program: string;
  readonly duckdbVersion: string;
  readonly env: Readonly<Record<string, string>>;
}

/**
 * Sling writes DuckDB and Parquet through DuckDB's command line, which fetches the rows from Sling over HTTP on
 * loopback. Sling would download that program, and DuckDB its HTTP extension, so both are installed here beforehand.
 */
export async function installSling(): Promise<Installation> {
  const python = await pythonWith('sling', fileURLToPath(new URL('requirements.txt', import.meta.url)));
  const home = dirname(dirname(python));
  const packages = (await outputOf(python, ['-c', 'import site; print(site.getsitepackages()[0])'])).trim();
  const env = {
    HOME: home,
    DUCKDB_PATH: join(home, 'bin', 'duckdb'),
    DUCKDB_USE_INSTALLED_EXTENSIONS: 'true',
    SLING_DISABLE_TELEMETRY: 'true',
    SLING_LOGGING: 'NO_COLOR',
  };
  // DuckDB checks its makers' signature on the extension.
  const extension = join(packages, 'duckdb_extension_httpfs/extensions/v1.4.4/httpfs.duckdb_extension');
  const version = await outputOf(env.DUCKDB_PATH, ['-csv', '-noheader'], {
    input: `INSTALL '${extension}'; LOAD httpfs; SELECT ltrim(version(), 'v');`,
    env,
  });
  return { program: join(packages, 'sling_linux_amd64/bin/sling-linux-amd64'), duckdbVersion: version.trim(), env };
}
