import { InputError } from '../../lib/errors';
import { checkSize } from '../../lib/limits';
import type { SourceFile } from '../../lib/model/catalog';
import { decodeFile } from '../../lib/text';

/** A file that is yet to be read, with its path where it came in a folder. */
export type Picked = readonly [name: string, file: File];

const collator = new Intl.Collator('en', { numeric: true });

/** As migrations run: V2 before V10, and V1 before V1.1 and V1_1. */
export function byFileName(a: SourceFile, b: SourceFile): number {
  const key = ({ name }: SourceFile): string => name.replace('__', ' ');
  return collator.compare(key(a), key(b));
}

async function walk(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    if (!/\.(?:sql|ddl|pgsql|psql)$/i.test(entry.name)) return [];
    return [
      [entry.fullPath.slice(1), await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends))],
    ];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!batch.length) return found;
    found.push(...(await Promise.all(batch.map(walk))).flat());
  }
}

/** Of a dropped folder, the SQL files. It must be called while the event is being handled. */
export async function droppedFiles({ items }: DataTransfer): Promise<Picked[]> {
  const found = [...items].map(async (item): Promise<Picked[]> => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (!entry?.isDirectory) return file ? [[file.name, file]] : [];
    const inside = await walk(entry);
    if (!inside.length) throw new InputError(`The folder ${entry.name} has no .sql files.`);
    return inside;
  });
  return (await Promise.all(found)).flat();
}

/** A file that is no text is refused by itself, and the others are still read. */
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
