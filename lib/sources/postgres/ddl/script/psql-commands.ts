import { mentionsDdl } from '../procedural/code';

const CONNECT = /^\\c(?:onnect)?\s+(?:-reuse-previous=\S+\s+)?(?:"(?:dbname='(.*)'|(.*?))"|([^\s;]+))/;

/** The database that a `\connect` goes to. */
export function connectsTo(command: string): string | undefined {
  const connect = CONNECT.exec(command);
  const name = connect?.[1] ?? connect?.[2] ?? connect?.[3];
  return name === '-' ? undefined : name;
}

/** The query whose results a `\gexec` at this offset runs. */
export function queryBefore(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - 2000), offset);
  return before.slice(before.toLowerCase().lastIndexOf('select'));
}

/** Why one of psql's commands leaves the schema in doubt, if it does. A `\gexec` comes with its query in front. */
export function commandProblem(command: string): string | undefined {
  if (/^\\(?:ir?|include(?:_relative)?)\s/.test(command)) {
    return `The file that ${command.trim().slice(0, 200)} includes was not read: add it as well.`;
  }
  if (/^\\if\b/.test(command)) {
    return 'The statements from this \\if to its \\endif were not read: which of them run is known only by running psql.';
  }
  if (!mentionsDdl(command)) return undefined;
  if (/^\\q/.test(command)) return 'The statements after this \\quit were not read, since psql stops here.';
  if (command.startsWith('\\')) return undefined;
  return 'The statements that \\gexec runs were not read: they are known only by running it.';
}
