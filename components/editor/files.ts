import { InputError } from '../../lib/errors';
import { checkSize } from '../../lib/limits';
import type { SourceFile } from '../../lib/model/catalog';
import { belongsInFolder, isIgnored, schemaPathsIn } from '../../lib/sources/postgres/ddl/migrations/folder';
import { decodeFile } from '../../lib/text';

/** A file that is yet to be read, with its path where it came in a folder. */
export type Picked = readonly [name: string, file: File];

const fileOf = (entry: FileSystemEntry): Promise<File> =>
  new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends));

/** All the files in a folder and its subfolders. */
async function walk(entry: FileSystemEntry): Promise<FileSystemEntry[]> {
  if (entry.isFile) return [entry];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!batch.length) return found;
    found.push(...(await Promise.all(batch.filter(({ name }) => !isIgnored(name)).map(walk))).flat());
  }
}

async function schemaFilesIn(folder: FileSystemEntry): Promise<Picked[]> {
  const entries = new Map((await walk(folder)).map((entry) => [entry.fullPath.slice(1), entry]));
  const picked: Picked[] = [];
  for (const name of schemaPathsIn(folder.name, [...entries.keys()])) {
    const file = await fileOf(entries.get(name) as FileSystemEntry);
    if (await belongsInFolder(name, () => file.text())) picked.push([name, file]);
  }
  return picked;
}

/** The dropped files, and the schema files in dropped folders. Call it while the event is being handled. */
export async function droppedFiles({ items }: DataTransfer): Promise<Picked[]> {
  const found = [...items].map(async (item): Promise<Picked[]> => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (!entry?.isDirectory) return file ? [[file.name, file]] : [];
    return schemaFilesIn(entry);
  });
  return (await Promise.all(found)).flat();
}

/** A file that is not text is refused by itself, and the others are still read. */
export async function readPicked(picked: readonly Picked[]): Promise<{ files: SourceFile[]; refusals: string[] }> {
  const size = picked.reduce((sum, [, file]) => sum + file.size, 0);
  checkSize('inputBytes', size, picked.length === 1 ? `${picked[0]?.[0]}` : 'The size of these files');
  const files: SourceFile[] = [];
  const refusals: string[] = [];
  for (const [name, file] of picked) {
    try {
      files.push({ name, text: decodeFile(new Uint8Array(await file.arrayBuffer()), name) });
    } catch (error) {
      refusals.push(error instanceof InputError ? error.message : `${name} could not be read.`);
    }
  }
  return { files, refusals };
}
