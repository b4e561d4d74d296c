import { parseDumpTable, type Repeats } from './dump-tables';
import { type Parsed, parseStatements } from './parser';
import { isIrrelevant, skim } from './skim';
import { afterInserts, nextStart, type Statement, splitStatements } from './split';

// A script is split and parsed in chunks of a few pages. After an edit, a chunk whose text is unchanged is used again.

/** A statement that matters, placed from the start of its chunk. */
interface Item {
  readonly offset: number;
  readonly length: number;
  /** `command`: one of psql's. `open rows`: a COPY whose rows never end. */
  readonly parsed: Parsed | 'command' | 'open rows';
}

export interface Chunk {
  readonly start: number;
  readonly end: number;
  readonly items: readonly Item[];
}

type Chunks = Map<string, { readonly text: string; readonly items: readonly Item[] }>;

/** The chunks of the last two readings, by how they open. */
export interface ChunkCache {
  current: Chunks;
  previous: Chunks;
}

/** Starts a reading: what the last one did not use is forgotten. */
export function ageCache(cache: ChunkCache): void {
  cache.previous = cache.current;
  cache.current = new Map();
}

const CHUNK_CHARACTERS = 16 * 1024;
const KEY_CHARACTERS = 160;

function parseItems(statements: readonly Statement[], start: number, repeats: Repeats): Item[] {
  const known = statements.map((statement): Item['parsed'] | undefined => {
    if (statement.rows?.closed === false) return 'open rows';
    if (statement.text[0] === '\\') return 'command';
    const table = statement.doubtful || statement.depth > 99 ? undefined : parseDumpTable(statement.text, repeats);
    return table ? [table] : skim(statement);
  });
  const trees = parseStatements(statements.filter((_, i) => !known[i]));
  let next = 0;
  return statements.map((statement, i) => ({
    offset: statement.start - start,
    length: statement.text.length,
    parsed: known[i] ?? trees[next++] ?? [],
  }));
}

/** The next chunk from an offset on; undefined at the end of the text. */
export function nextChunk(text: string, from: number, repeats: Repeats, cache?: ChunkCache): Chunk | undefined {
  const keyAt = (at: number): string => text.slice(at, at + KEY_CHARACTERS);
  const keep = (chunk: Chunk): Chunk => {
    // The text is cut from this script again, so that the cache holds on to no earlier one.
    cache?.current.set(keyAt(chunk.start), { text: text.slice(chunk.start, chunk.end), items: chunk.items });
    return chunk;
  };
  const knownAt = (at: number): Chunk | undefined => {
    const known = cache?.previous.size ? cache.previous.get(keyAt(at)) : undefined;
    const end = at + (known?.text.length ?? 0);
    return known && text.slice(at, end) === known.text ? { start: at, end, items: known.items } : undefined;
  };
  const start = nextStart(text, from);
  if (start >= text.length) return undefined;
  const known = knownAt(start);
  if (known) return keep(known);
  const rowsEnd = afterInserts(text, start, start + CHUNK_CHARACTERS);
  if (rowsEnd > start) return keep({ start, end: rowsEnd, items: [] });
  const statements: Statement[] = [];
  let end = start;
  for (const statement of splitStatements(text, start)) {
    if (statement.start > start && knownAt(statement.start)) break;
    end = statement.rows ? statement.rows.end + 2 : statement.start + statement.text.length;
    if (statement.rows?.closed === false || !isIrrelevant(statement)) statements.push(statement);
    // After a doubtful statement the splitting may have to start again.
    if (statement.doubtful || end - start >= CHUNK_CHARACTERS) break;
  }
  const items = parseItems(statements, start, repeats);
  // The character after the last statement is what ends it. Without one, more text could lengthen the statement.
  return /[;\r\n]/.test(text.charAt(end)) ? keep({ start, end: end + 1, items }) : { start, end, items };
}
