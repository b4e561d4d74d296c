import { parseDumpTable, type RepeatedLines } from './dump-tables';
import { type Parsed, parseStatements } from './parser';
import { isIrrelevant, skim } from './skim';
import { afterInserts, nextStart, type Statement, splitStatements } from './split';

// A script is split and parsed in chunks of a few pages. That needs few calls of the parser, and little memory.

/** A statement that matters. */
interface Item {
  readonly start: number;
  readonly source: string;
  /** `command`: one of psql's. `open rows`: a COPY whose rows never end. */
  readonly parsed: Parsed | 'command' | 'open rows';
}

export interface Chunk {
  readonly end: number;
  readonly items: readonly Item[];
}

const CHUNK_CHARACTERS = 16 * 1024;

function parseItems(statements: readonly Statement[], repeats: RepeatedLines): Item[] {
  const known = statements.map((statement): Item['parsed'] | undefined => {
    if (statement.rows?.closed === false) return 'open rows';
    if (statement.text[0] === '\\') return 'command';
    const table = statement.mayBeBroken || statement.depth > 99 ? undefined : parseDumpTable(statement.text, repeats);
    return table ? [table] : skim(statement);
  });
  const trees = parseStatements(statements.filter((_, i) => !known[i]));
  let next = 0;
  return statements.map((statement, i) => ({
    start: statement.start,
    source: statement.text,
    parsed: known[i] ?? trees[next++] ?? [],
  }));
}

/** The next chunk from an offset on; undefined at the end of the text. */
export function nextChunk(text: string, from: number, repeats: RepeatedLines): Chunk | undefined {
  const start = nextStart(text, from);
  if (start >= text.length) return undefined;
  const rowsEnd = afterInserts(text, start, start + CHUNK_CHARACTERS);
  if (rowsEnd > start) return { end: rowsEnd, items: [] };
  const statements: Statement[] = [];
  let end = start;
  for (const statement of splitStatements(text, start)) {
    end = statement.rows ? statement.rows.end + 2 : statement.start + statement.text.length;
    if (statement.rows?.closed === false || !isIrrelevant(statement)) statements.push(statement);
    // After a statement that may be broken, the splitting may have to start again.
    if (statement.mayBeBroken || end - start >= CHUNK_CHARACTERS) break;
  }
  const terminator = /[;\r\n]/.test(text.charAt(end)) ? 1 : 0;
  return { end: end + terminator, items: parseItems(statements, repeats) };
}
