import { createHash } from 'node:crypto';
import { lstat, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { literal, object, record, regex, string } from 'zod/mini';
import { InputError } from '../lib/errors';
import type { ConfigurationFile } from '../lib/tools/configuration';
import { onFile } from './input';
import { isSameFile, saveBackup } from './output';
import { json } from './report';

// A plan's folder has a list of the files that we wrote, with their digests. Only those are ever replaced or removed.

const LIST = '.typeatlas-plan.json';
const LIST_SHAPE = object({ typeatlasPlan: literal(1), files: record(string().check(regex(/^\w[\w.-]*$/)), string()) });

export interface FolderOptions {
  /** The files that the command has read. */
  readonly inputs: readonly string[];
  readonly replaceEdited?: boolean;
}

/** Git may have changed the line ends, which is no edit. */
const digestOf = (content: Buffer | string): string =>
  createHash('sha256').update(content.toString().replaceAll('\r\n', '\n')).digest('hex');

/** Undefined where nothing is there, and null where a link or a folder is. */
async function contentOf(path: string): Promise<Buffer | null | undefined> {
  const found = await lstat(path).catch(() => undefined);
  return found && (found.isFile() ? onFile('read', path, () => readFile(path)) : null);
}

const notOurs = (path: string): InputError =>
  new InputError(
    `${path} was not written by typeatlas, so nothing was written. Move it, or give another folder to --out.`,
  );

async function writtenBefore(folder: string): Promise<Map<string, string>> {
  const path = join(folder, LIST);
  const content = await contentOf(path);
  if (content === undefined) return new Map();
  try {
    return new Map(Object.entries(LIST_SHAPE.parse(JSON.parse(String(content))).files));
  } catch {
    throw notOurs(path);
  }
}

/** Throws unless the file may be written. Gives its content if that has the user's edits. */
async function checkFile(
  path: string,
  text: string,
  written: string | undefined,
  { inputs, replaceEdited }: FolderOptions,
): Promise<Buffer | undefined> {
  const content = await contentOf(path);
  if (content === undefined) return undefined;
  for (const input of inputs) {
    if (await isSameFile(path, input))
      throw new InputError(
        `${path} is an input of this command, so nothing was written. Give another folder to --out.`,
      );
  }
  if (content && [written, digestOf(text)].includes(digestOf(content))) return undefined;
  if (!content || written === undefined) throw notOurs(path);
  if (replaceEdited) return content;
  throw new InputError(
    `${path} has been edited, so nothing was written. Give another folder to --out, or add --replace-edited, which keeps a copy.`,
  );
}

async function removeOldFile(path: string, digest: string): Promise<string[]> {
  const content = await contentOf(path);
  if (!content) return [];
  if (digestOf(content) !== digest)
    return [`${path} is not part of this plan. It was kept, because it has been edited.`];
  await onFile('removed', path, () => rm(path));
  return [`Removed ${path}, which belonged to the last plan.`];
}

/** Checks every file before it writes any. Gives remarks on the files that it moved, removed or left behind. */
export async function savePlan(
  folder: string,
  files: readonly ConfigurationFile[],
  options: FolderOptions,
): Promise<string[]> {
  const before = await writtenBefore(folder);
  const edited = new Map<string, Buffer>();
  for (const { name, text } of files) {
    const path = join(folder, name);
    const content = await checkFile(path, text, before.get(name), options);
    if (content) edited.set(path, content);
  }

  await onFile('made a folder', folder, () => mkdir(folder, { recursive: true }));
  const remarks: string[] = [];
  for (const [path, content] of edited) remarks.push(`Your edited ${path} is now ${await saveBackup(path, content)}.`);
  const digests = Object.fromEntries(files.map(({ name, text }) => [name, digestOf(text)]));
  for (const { name, text } of [...files, { name: LIST, text: json({ typeatlasPlan: 1, files: digests }) }]) {
    const path = join(folder, name);
    await onFile('written', path, () => writeFile(path, text));
  }
  for (const [name, digest] of before) {
    if (!Object.hasOwn(digests, name)) remarks.push(...(await removeOldFile(join(folder, name), digest)));
  }
  return remarks;
}
