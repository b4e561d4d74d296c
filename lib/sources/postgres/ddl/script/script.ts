import type { Node } from 'libpg-query';
import { dialectOfStatement, dialectOfTypes } from '../input/dialects';
import type { Reader } from '../reader';
import { dropAll } from '../statements/drop';
import { type Chunk, nextChunk } from './chunks';
import type { RepeatedLines } from './dump-tables';
import { endsEarly, isDump } from './dumps';
import { type Failure, failed, parseText } from './parser';
import { commandProblem, connectsTo, queryBefore } from './psql-commands';
import { lineFinder } from './split';

const MAX_FAILURES = 1000;

const NEXT_STATEMENT = /^(?:create|alter|drop)\s/i;
const LINE_OF_DDL = /(?<=\n)(?:create\s+(?:\w+\s+)?|alter\s+)(?:table|type|domain)\s/i;
const HAS_BODY = /^(?:do|create\s+(?:or\s+replace\s+)?(?:function|procedure))\b/i;

interface Script {
  readonly reader: Reader;
  readonly text: string;
  readonly lineAt: (offset: number) => number;
  /** In the DROPs that open a `pg_dump --clean`, which are meant for another database. */
  inCleanSection: boolean;
  failures: number;
  /** How many characters may still be split again after a syntax error. This limit keeps the work linear. */
  retryBudget: number;
  dialect?: { readonly line: number; readonly message: string };
}

function runStatement(script: Script, nodes: readonly Node[], start: number): void {
  const { reader } = script;
  for (const node of nodes) {
    script.inCleanSection &&= !Object.keys(node).some((tag) => tag.startsWith('Create'));
    const problem = reader.run(node, () => script.lineAt(start));
    if (problem && !script.inCleanSection) reader.report(script.lineAt(start), problem);
  }
}

function runCommand({ reader, text, lineAt }: Script, source: string, start: number): void {
  const command = source.startsWith('\\gexec') ? queryBefore(text, start) + source : source;
  const database = connectsTo(command);
  if (database !== undefined) reader.connect(database, lineAt(start));
  const problem = commandProblem(command);
  if (!problem) return;
  reader.startStatement(command);
  reader.report(lineAt(start), problem);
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
      script.retryBudget -= chunk.end - resume;
      if (script.retryBudget >= 0) return resume;
      reader.startStatement(text);
      reader.report(lineAt(resume), 'The rest was not read, after too many statements that are not closed.');
      return text.length;
    } else runStatement(script, parsed, start);
  }
  return chunk.end;
}

function runAll(script: Script, onProgress?: (offset: number) => void): void {
  const { text } = script;
  const repeats: RepeatedLines = { names: new Map(), endings: new Map() };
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
  const inDump = isDump(text);
  reader.isSnapshot ||= inDump;
  reader.inDump = inDump;
  const earlier = { problems: problems.length, tables: reader.tables, foreignType: dialectOfTypes(db) };
  const lineAt = lineFinder(text);
  const retryBudget = 4 * text.length + 20_000_000;
  const wasEmpty = db.tables().next().done === true;
  const script: Script = { reader, text, lineAt, inCleanSection: inDump && !earlier.tables, failures: 0, retryBudget };
  runAll(script, onProgress);
  reader.startStatement(text);
  if (endsEarly(text)) {
    reader.report(
      lineAt(text.trimEnd().length),
      'This dump ends early: pg_dump’s closing comment is not there, so tables or keys may be missing. Make the dump again.',
    );
  }
  if (inDump) return;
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
