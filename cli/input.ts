import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../lib/errors';
import { checkSize } from '../lib/limits';
import type { Problem, SchemaReading, SourceFile } from '../lib/model/catalog';
import { digestOf } from '../lib/model/digest';
import { belongsInFolder, isIgnored, schemaPathsIn } from '../lib/sources/postgres/ddl/migrations/folder';
import { orderMigrations } from '../lib/sources/postgres/ddl/migrations/order';
import { sourceHas, sourceOf } from '../lib/sources/registry';
import { decodeFile } from '../lib/text';
import type { Streams } from './terminal';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder, and a file is needed here',
  EEXIST: 'a file has that name',
  ENOTDIR: 'a part of the path is not a folder',
  EACCES: 'permission is denied',
};

export async function onFile<T>(verb: string, path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new InputError(`${path} cannot be ${verb}: ${REASONS[code] ?? code}.`) : error;
  }
}

export const nameOf = (path: string): string => (path === '-' ? 'standard input' : path);

/** `-` is standard input. `before` bytes of other input count toward the limit. */
export async function readBytes(path: string, { stdin }: Streams, before = 0): Promise<Uint8Array> {
  const what = before ? `With ${nameOf(path)}, the input` : nameOf(path);
  if (path !== '-') {
    return onFile('read', path, async () => {
      checkSize('inputBytes', before + (await stat(path)).size, what);
      return readFile(path);
    });
  }
  const chunks: Uint8Array[] = [];
  let size = before;
  for await (const chunk of stdin) {
    size += chunk.length;
    checkSize('inputBytes', size, what);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readText(path: string, streams: Streams): Promise<string> {
  return decodeFile(await readBytes(path, streams), nameOf(path));
}

export interface Sources {
  readonly files: readonly SourceFile[];
  /** Files that are not text. The others are still read. */
  readonly problems: readonly Problem[];
}

async function isFolder(path: string): Promise<boolean> {
  return path !== '-' && (await stat(path).catch(() => undefined))?.isDirectory() === true;
}

/** All the files in a folder and its subfolders. Links are followed, but no folder is entered twice. */
async function walk(folder: string, seen = new Set<string>()): Promise<string[]> {
  const real = await realpath(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  const found: string[][] = [];
  for (const name of await onFile('read', folder, () => readdir(folder))) {
    const path = join(folder, name);
    if (!isIgnored(name)) found.push((await isFolder(path)) ? await walk(path, seen) : [path]);
  }
  return found.flat();
}

/** The paths, with each folder replaced by the schema files in it. */
async function expandFolders(paths: readonly string[]): Promise<string[]> {
  const files: string[] = [];
  for (const path of paths) {
    if (!(await isFolder(path))) {
      files.push(path);
      continue;
    }
    for (const inside of schemaPathsIn(path, await walk(path))) {
      if (await belongsInFolder(inside, () => onFile('read', inside, () => readFile(inside, 'utf8'))))
        files.push(inside);
    }
  }
  return files;
}

/** Reads files and folders. */
export async function readSources(paths: readonly string[], streams: Streams): Promise<Sources> {
  const files: SourceFile[] = [];
  const problems: Problem[] = [];
  let size = 0;
  for (const path of await expandFolders(paths)) {
    const name = nameOf(path);
    const bytes = await readBytes(path, streams, size);
    size += bytes.length;
    try {
      files.push({ name, text: decodeFile(bytes, name) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The digest covers the whole file, so that accepting it does not accept a later version of it.
      const digest = digestOf(Buffer.from(bytes).toString('latin1'));
      problems.push({ file: name, line: 1, message: error.message, digest });
    }
  }
  return { files, problems };
}

/** The reader of a source system's DDL. */
export async function schemaReader(from: string): Promise<(files: readonly SourceFile[]) => SchemaReading> {
  const source = sourceOf(from);
  const read = await source.loadSchemaReader?.();
  if (read) return (files) => read(orderMigrations(files).run);
  if (!sourceHas(from, 'migrations'))
    throw new InputError(`${source.name} has no DDL. Ask about one of its types with: typeatlas type`);
  const { loadParser, readSchema } = await import('../lib/sources/postgres/ddl');
  await loadParser();
  return readSchema;
}

export async function readDdl({ files, problems }: Sources, from: string): Promise<SchemaReading> {
  if (!files.length) return { catalog: { from, tables: [], types: [] }, problems };
  const reading = (await schemaReader(from))(files);
  return { ...reading, problems: [...problems, ...reading.problems] };
}
