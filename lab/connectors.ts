import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ArrivedTable } from '../lib/destinations/read-back/arrived';
import { chdbPython } from './destinations';
import type { Request, Run, Stops } from './driver';
import { outputOf } from './programs';

const SERVE_CHDB = fileURLToPath(new URL('clickhouse/serve_chdb.py', import.meta.url));

/** A tool's connectors, in a program that is built elsewhere. docs/lab.md says what that program must do. */
export interface Connectors {
  readonly version: string;
  /** `mock` is the address of a server that stands in for the destination. */
  run(step: 'snapshot' | 'changes', run: Run, mock?: string): Promise<Stops>;
}

/** `rootCause` cuts one of the tool's errors down to what a recording keeps. */
export async function openConnectors(request: Request, rootCause: (message: string) => string): Promise<Connectors> {
  if (!request.program) throw new Error('This tool needs --program PATH. docs/lab.md says what that program must do.');
  const program = resolve(request.program);
  return {
    version: (await outputOf(program, ['--version'])).trim(),
    async run(step, { to, source, targetDatabase, targetPath, schema, tables, settings, folder }, mock) {
      const clickhouse = to === 'clickhouse' ? [await chdbPython(), SERVE_CHDB, targetPath] : undefined;
      const job = { step, to, source, targetDatabase, targetPath, clickhouse, mock, schema, tables, settings, folder };
      const stops = JSON.parse(await outputOf(program, [], { input: JSON.stringify(job), cwd: folder })) as Stops;
      return Object.fromEntries(Object.entries(stops).map(([table, message]) => [table, rootCause(message)]));
    },
  };
}

interface SentTable {
  readonly name: string;
  readonly columns: readonly { readonly name: string; readonly type: string }[];
  readonly rows: readonly (readonly (string | null)[])[];
}

/** What the program has noted at `targetPath` for a destination that cannot run. */
export async function readSent({ targetPath }: Run): Promise<ArrivedTable[]> {
  const tables = JSON.parse(await readFile(targetPath, 'utf8')) as SentTable[];
  return tables.map(({ name, columns, rows }) => ({
    name,
    rows: rows.map((row) => new Map(columns.map(({ name, type }, at) => [name, { type, text: row[at] ?? null }]))),
  }));
}
