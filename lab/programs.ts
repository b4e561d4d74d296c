import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

/** Where the lab installs tools. */
export const LAB_HOME = process.env.TYPEATLAS_LAB_HOME ?? join(homedir(), '.cache', 'typeatlas-lab');

export interface ProgramOptions extends Pick<SpawnOptions, 'cwd' | 'uid' | 'gid' | 'timeout'> {
  readonly input?: string;
  /** Added to the lab's own environment. */
  readonly env?: Readonly<Record<string, string>>;
}

export interface Exit {
  /** Null where a signal ended the program, as it does at the timeout. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/**
 * The common switch against telemetry, and two against cloud detection: Snowflake's Go driver asks the clouds' metadata
 * services where it runs as soon as a program that links it starts.
 */
const STAY_ON_LOOPBACK = {
  DO_NOT_TRACK: '1',
  SNOWFLAKE_DISABLE_PLATFORM_DETECTION: 'true',
  AWS_EC2_METADATA_DISABLED: 'true',
};

/** The environment of a program that the lab starts. */
export function environmentWith(variables?: ProgramOptions['env']): NodeJS.ProcessEnv {
  return { ...process.env, TZ: 'UTC', ...STAY_ON_LOOPBACK, ...variables };
}

/** Runs a program to its end, in UTC. */
export async function runProgram(
  program: string,
  args: readonly string[],
  options: ProgramOptions = {},
): Promise<Exit> {
  const { input = '', env, ...rest } = options;
  const child = spawn(program, args, { ...rest, env: environmentWith(env) });
  // A program that fails early does not read its input. Its status says why.
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}

/** The output of a program that must succeed. */
export async function outputOf(program: string, args: readonly string[], options?: ProgramOptions): Promise<string> {
  const { status, stdout, stderr } = await runProgram(program, args, options);
  if (status !== 0) throw new Error(`${program} failed:\n${(stderr || stdout).slice(-4000)}`);
  return stdout;
}

/** Installs pinned packages in a Python environment of their own, once, and gives the path of its `python`. */
export async function pythonWith(name: string, requirementsFile: string): Promise<string> {
  const folder = join(LAB_HOME, name);
  const python = join(folder, 'bin', 'python');
  const installed = join(folder, 'installed.txt');
  const wanted = await readFile(requirementsFile, 'utf8');
  if (existsSync(installed) && (await readFile(installed, 'utf8')) === wanted) return python;
  console.error(`Installing ${name} in ${folder}`);
  await mkdir(LAB_HOME, { recursive: true });
  await outputOf('python3', ['-m', 'venv', '--clear', folder]);
  await outputOf(python, ['-m', 'pip', 'install', '--quiet', '--no-compile', '--requirement', requirementsFile]);
  await writeFile(installed, wanted);
  return python;
}

/** Installs the jars that a pom.xml needs, once, and gives their folder. It has the version as `NAME.version`. */
export async function jarsFrom(pom: string, name: string, version: string): Promise<string> {
  const folder = join(LAB_HOME, `${name}-${version}`);
  const installed = join(folder, 'installed.txt');
  if (existsSync(installed)) return folder;
  console.error(`Installing ${name} in ${folder}`);
  const properties = [`-D${name}.version=${version}`, `-DoutputDirectory=${folder}`];
  await outputOf('mvn', ['--batch-mode', '--file', pom, ...properties, 'dependency:copy-dependencies']);
  await writeFile(installed, version);
  return folder;
}

/** A port on loopback that nothing listens on. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
