import type { BigIntStats } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { InputError } from '../lib/errors';
import { onFile } from './input';

/** A kind of file that a flag writes. */
export interface OutputKind {
  /** "a saved review" */
  readonly name: string;
  /** Whether an existing file is of this kind, so that it may be replaced. */
  matches(content: Buffer): boolean;
}

const statOf = (path: string): Promise<BigIntStats | undefined> => stat(path, { bigint: true }).catch(() => undefined);

/** Also where one path is a link to the other, or another spelling of it. */
export async function isSameFile(path: string, other: string): Promise<boolean> {
  const [a, b] = await Promise.all([statOf(path), statOf(other)]);
  return !!a && a.ino === b?.ino && a.dev === b.dev;
}

/** Refuses a path that is one of `inputs`, or holds a file of another kind. Gives what writing there would replace. */
export async function checkOutput(
  path: string,
  kind: OutputKind,
  inputs: readonly string[],
): Promise<Buffer | undefined> {
  if (!(await statOf(path))?.isFile()) return undefined;
  const refusal = (why: string): InputError =>
    new InputError(`${path} is ${why}, so it was left alone. Give another name for the file to write.`);
  for (const input of inputs) if (await isSameFile(path, input)) throw refusal('an input of this command');
  const content = await onFile('read', path, () => readFile(path));
  // An empty file may have been made for us by mktemp. An empty migration is still the user's.
  const replaceable = content.length ? kind.matches(content) : !/\.sql$/i.test(path);
  if (!replaceable) throw refusal(`not ${kind.name}`);
  return content;
}

/** Every flag that writes a file does so through this. */
export async function saveOutput(
  path: string,
  kind: OutputKind,
  content: string | Uint8Array,
  inputs: readonly string[],
): Promise<void> {
  await checkOutput(path, kind, inputs);
  await onFile('written', path, () => writeFile(path, content));
}

/** Writes `content` beside `path` under a name that no file has yet, and gives that name. */
export async function saveBackup(path: string, content: Uint8Array): Promise<string> {
  let backup = `${path}.bak`;
  for (let number = 2; await statOf(backup); number++) backup = `${path}.${number}.bak`;
  await onFile('written', backup, () => writeFile(backup, content, { flag: 'wx' }));
  return backup;
}
