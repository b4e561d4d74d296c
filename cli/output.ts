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

const statOf = (path: string) => stat(path, { bigint: true }).catch(() => undefined);

/**
 * Refuses a path that is one of `inputs`, also by a link or another spelling, or that holds a file of another kind.
 * Gives the content that writing to the path would replace.
 */
export async function checkOutput(
  path: string,
  kind: OutputKind,
  inputs: readonly string[],
): Promise<Buffer | undefined> {
  const target = await statOf(path);
  if (!target?.isFile()) return undefined;
  const refusal = (why: string): InputError =>
    new InputError(`${path} is ${why}, so it was left alone. Give another name for the file to write.`);
  for (const input of await Promise.all(inputs.map(statOf))) {
    if (input?.ino === target.ino && input.dev === target.dev) throw refusal('an input of this command');
  }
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
