import type { Node } from 'libpg-query';
import { dialectOfStatement, dialectOfTypes } from '../input/dialects';
import { mentionsDdl } from '../procedural/calls';
import type { Reader } from '../reader';
import { dropAll } from '../statements/drop';
import { type Chunk, nextChunk } from './chunks';
import type { Repeats } from './dump-tables';
import { type Failure, failed, parseText } from './parser';
import { lineFinder } from './split';

const MAX_FAILURES = 1000;

/** Rails and Supabase strip the comments from their dumps. */
const DUMP_HEADER =
  /^-- PostgreSQL database (?:cluster )?dump|^SELECT pg_catalog.set_config\('search_path', '', false/m;
const NEXT_STATEMENT = /^(?:create|alter|drop)\s/i;
const LINE_OF_DDL = /(?<=\n)(?:create\s+(?:\w+\s+)?|alter\s+)(?:table|type|domain)\s/i;
const HAS_BODY = /^(?:do|create\s+(?:or\s+replace\s+)?(?:function|procedure))\b/i;
const CONNECT = /^\\c(?:onnect)?\s+(?:-reuse-previous=\S+\s+)?(?:"(?:dbname='(.*)'|(.*?))"|([^\s;]+))/;

interface Script {
  readonly reader: Reader;
  readonly text: string;
  readonly lineAt: (offset: number) => number;
  /** In the DROPs that open a `pg_dump --clean`, which are meant for another database. */
  cleaning: boolean;
  failures: number;
  /** How much text may still be split again after a failure. It keeps the work linear. */
  allowance: number;
  dialect?: { readonly line: number; readonly message: string };
}

function runStatement(script: Script, nodes: readonly Node[], start: number): void {
  const { reader } = script;
  for (const node of nodes) {
    script.cleaning &&= !Object.keys(node).some((tag) => tag.startsWith('Create'));
    const problem = reader.run(node, () => script.lineAt(start));
    if (problem && !script.cleaning) reader.report(script.lineAt(start), problem);
  }
}

function runCommand({ reader, text, lineAt }: Script, command: string, start: number): void {
  const connect = CONNECT.exec(command);
  const name = connect?.[1] ?? connect?.[2] ?? connect?.[3];
  if (name !== undefined && name !== '-') reader.connect(name, lineAt(start));
  else if (/^\\(?:ir?|include(?:_relative)?)\s/.test(command)) {
    reader.report(
      lineAt(start),
      `The file that ${command.trim().slice(0, 200)} includes was not read: add it as well.`,
    );
  } else if (command.startsWith('\\gexec')) {
    const before = text.slice(Math.max(0, start - 2000), start);
    if (!mentionsDdl(before.slice(before.toLowerCase().lastIndexOf('select')))) return;
    reader.report(lineAt(start), 'The statements that \\gexec runs were not read: they are known only by running it.');
  }
}

/** Reports a statement that cannot be parsed. Gives the offset of a statement that it has swallowed, if any. */
function recover(script: Script, text: string, start: number, { message, offset }: Failure): number | undefined {
  const { reader } = script;
  const line = script.lineAt(start + Math.min(offset, text.trimEnd().length));
  const dialect = dialectOfStatement(text);
  script.failures++;
  if (dialect) script.dialect ??= { line, message: dialect };
  const head = offset > 0 && NEXT_STATEMENT.test(text.slice(offset, offset + 7)) && parseText(text.slice(0, offset));
  if (head && !failed(head) && !dialect) {
    reader.report(line, `${message}: the statement before it lacks its semicolon.`);
    runStatement(script, head, start);
    return start + offset;
  }
  reader.report(line, dialect ? `${message}. ${dialect}` : message);
  const next = HAS_BODY.test(text) && !message.startsWith('unterminated') ? -1 : text.search(LINE_OF_DDL);
  return next > 0 ? start + next : undefined;
}

/** Gives the offset to go on from, which is inside the chunk where a broken statement has swallowed others. */
function runChunk(script: Script, chunk: Chunk): number {
  const { reader, text, lineAt } = script;
  for (const { start, source, parsed } of chunk.items) {
    // Where the rest of the file is not read, the problem stands for the whole file.
    reader.startStatement(parsed === 'open rows' ? text : source);
    if (parsed === 'command') runCommand(script, source, start);
    else if (parsed === 'open rows') {
      reader.report(
        lineAt(start),
        'The rows of this COPY do not end with a line of \\., so nothing after it was read.',
      );
    } else if (failed(parsed)) {
      const resume = recover(script, source, start, parsed);
      if (script.failures >= MAX_FAILURES) {
        reader.startStatement(text);
        reader.report(lineAt(start), 'The rest was not read, after 1,000 statements that are not SQL.');
        return text.length;
      }
      if (resume === undefined) continue;
      script.allowance -= chunk.end - resume;
      if (script.allowance >= 0) return resume;
      reader.startStatement(text);
      reader.report(lineAt(resume), 'The rest was not read, after too many statements that are not closed.');
      return text.length;
    } else runStatement(script, parsed, start);
  }
  return chunk.end;
}

function runAll(script: Script, onProgress?: (offset: number) => void): void {
  const { text } = script;
  const repeats: Repeats = { names: new Map(), endings: new Map() };
  let reported = 0;
  for (let chunk = nextChunk(text, 0, repeats); chunk; ) {
    const next = runChunk(script, chunk);
    if (next - reported > text.length / 100) {
      reported = Math.min(next, text.length);
      onProgress?.(reported);
    }
    chunk = nextChunk(text, next, repeats);
  }
}

/** Reads a file of SQL. Another system's DDL gets one problem that says so, in place of one for each statement. */
export function readScript(reader: Reader, text: string, onProgress?: (offset: number) => void): void {
  const { db, problems } = reader;
  const isDump = DUMP_HEADER.test(text.slice(0, 2000));
  reader.isSnapshot ||= isDump;
  reader.inDump = isDump;
  const earlier = { problems: problems.length, tables: reader.tables, foreignType: dialectOfTypes(db) };
  const lineAt = lineFinder(text);
  const allowance = 4 * text.length + 20_000_000;
  const wasEmpty = db.tables().next().done === true;
  const script: Script = { reader, text, lineAt, cleaning: isDump && !earlier.tables, failures: 0, allowance };
  runAll(script, onProgress);
  reader.startStatement(text);
  if (isDump) return;
  const foreignType = earlier.foreignType ? undefined : dialectOfTypes(db);
  if (script.dialect && script.failures > reader.tables - earlier.tables) {
    const first = problems.slice(earlier.problems).find(({ line }) => line === script.dialect?.line);
    problems.length = earlier.problems;
    reader.report(script.dialect.line, script.failures === 1 && first ? first.message : script.dialect.message);
    if (wasEmpty) dropAll(db, new Set([...db.tables()].map(({ rowType }) => rowType)), true);
  } else if (foreignType) {
    const word = new RegExp(String.raw`\b${foreignType.type.replace(/\W/g, '.')}\b`, 'i');
    if (script.failures) problems.length = earlier.problems;
    reader.report(lineAt(Math.max(0, text.search(word))), foreignType.message);
  }
}
