import { readFile, stat } from 'node:fs/promises';
import { InputError } from '../lib/errors';
import { checkSize } from '../lib/limits';
import type { Problem, SchemaReading, SourceFile } from '../lib/model/catalog';
import { sourceHas, sourceOf } from '../lib/sources/registry';
import { decodeFile } from '../lib/text';
import type { Streams } from './terminal';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder; name the files in it, as in migrations/*.sql',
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
  /** Files that are no text. The others are still read. */
  readonly problems: readonly Problem[];
}

export async function readSources(paths: readonly string[], streams: Streams): Promise<Sources> {
  const files: SourceFile[] = [];
  const problems: Problem[] = [];
  let size = 0;
  for (const path of paths) {
    const name = nameOf(path);
    const bytes = await readBytes(path, streams, size);
    size += bytes.length;
    try {
      files.push({ name, text: decodeFile(bytes, name) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push({ file: name, line: 1, message: error.message });
    }
  }
  return { files, problems };
}

/** The reader of a source system's DDL. */
export async function schemaReader(from: string): Promise<(files: readonly SourceFile[]) => SchemaReading> {
  const source = sourceOf(from);
  if (source.loadSchemaReader) return source.loadSchemaReader();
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
