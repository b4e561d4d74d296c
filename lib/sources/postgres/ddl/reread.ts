import type { Catalog, Problem, SchemaReading, SourceFile } from '../../../model/catalog';
import { carryOver } from './carry-over';
import type { TypePool } from './database/to-catalog';
import type { Footprint } from './footprint';
import { orNoTables, readFiles, readWhole } from './input/read-files';
import { Outline } from './outline';
import { MAX_PROBLEMS, Reader } from './reader';
import { replay } from './replay';
import { ageCache, type ChunkCache } from './script/chunks';
import { Mentions, Slice } from './slice';

// Most statements concern one table. After an edit only these are run: the changed ones, those that all share (types,
// the search path), and those that have a name in common with any of them. Other tables are carried over.

interface Reading {
  readonly outline: Outline;
  /** One for each of the outline's statements. */
  readonly footprints: readonly Footprint[];
  readonly mentions: Mentions;
  readonly catalog: Catalog;
  readonly pool: TypePool;
}

/** What is kept of one reading for the next. */
export interface ParseCache extends ChunkCache {
  last?: Reading;
}

export function createParseCache(): ParseCache {
  return { current: new Map(), previous: new Map() };
}

/** A run can show that more statements hang together. Where this many runs do not settle it, all are run. */
const MOST_RUNS = 4;
const MOST_TYPES = 10_000;

type Footprints = readonly (Footprint | undefined)[];

/** Claims the types and facts that two versions of some statements declare differently. False if they differ in more than that. */
function reconcile(slice: Slice, before: Footprints, after: Footprints): boolean {
  const differ = (part: 'global' | 'declarations'): boolean => {
    const [old, fresh] = [before, after].map((footprints) => footprints.map((each) => each?.shared?.[part]).join(''));
    return old !== fresh;
  };
  if (differ('declarations')) {
    for (const each of [...before, ...after]) for (const name of each?.shared?.declared ?? []) slice.claim(name);
  }
  return !differ('global');
}

/** Undefined where the edit may reach beyond the names that it touches. */
function readChanges(outline: Outline, last: Reading): Reading | undefined {
  const { mentions, pool } = last;
  const [head, tail] = outline.unchangedFrom(last.outline);
  const { length } = outline.nodes;
  const removed = last.footprints.slice(head, last.footprints.length - tail);
  const earlier = (at: number): Footprint | undefined =>
    at < head ? last.footprints[at] : at < length - tail ? undefined : last.footprints.at(at - length);
  const slice = new Slice(mentions);
  for (const footprint of removed) slice.take(footprint);
  for (const footprint of mentions.shared) slice.take(footprint);
  for (let runs = 0; runs < MOST_RUNS; runs++) {
    const size = slice.close();
    const part = replay(outline, pool, (at) => {
      const footprint = earlier(at);
      return footprint && !slice.taken.has(footprint) ? footprint : undefined;
    });
    if (!part) return undefined;
    const { footprints, run, found } = part;
    let alike = reconcile(slice, removed, footprints.slice(head, length - tail));
    for (const at of run) {
      const [old, fresh] = [earlier(at), footprints[at]];
      if (old && (old.shared || fresh?.shared)) alike = reconcile(slice, [old], [fresh]) && alike;
    }
    const fresh = run.flatMap((at) => footprints[at] ?? []);
    for (const footprint of fresh) slice.follow(footprint);
    if (slice.close() > size) continue;
    if (!alike) return undefined;
    mentions.remove(slice.taken);
    for (const footprint of fresh) mentions.add(footprint);
    const catalog = carryOver(last.catalog, found, (name) => slice.claimed.has(name));
    return { outline, footprints, mentions, catalog, pool };
  }
  return undefined;
}

function readAll(outline: Outline, last: Reading | undefined): Reading | undefined {
  const pool = last?.pool ?? new Map();
  const all = replay(outline, pool);
  if (!all) return undefined;
  const { footprints, found } = all;
  const mentions = new Mentions();
  for (const footprint of footprints) mentions.add(footprint);
  return { outline, footprints, mentions, catalog: carryOver(last?.catalog, found, () => true), pool };
}

/** The problems in running the statements, each in its place among those in parsing them. */
function problemsOf({ outline, footprints }: Reading, inParsing: readonly Problem[]): Problem[] {
  const problems: Problem[] = [];
  let copied = 0;
  footprints.forEach(({ problem }, at) => {
    const place = problem && outline.placeOf(at);
    if (!place || place.muted) return;
    const { file, lineAt } = place.source;
    problems.push(...inParsing.slice(copied, place.reported), { file, line: lineAt(place.start), message: problem });
    copied = place.reported;
  });
  return problems.concat(inParsing.slice(copied));
}

/** Reads files with as little work as the last reading allows. */
export function reread(
  files: readonly SourceFile[],
  cache: ParseCache,
  onProgress?: (fraction: number) => void,
): SchemaReading {
  const last = cache.last && cache.last.pool.size < MOST_TYPES ? cache.last : undefined;
  cache.last = undefined;
  ageCache(cache);
  const outline = new Outline();
  const lister = new Reader(cache, outline);
  readFiles(lister, files, onProgress);
  if (!outline.tangled) cache.last = (last && readChanges(outline, last)) ?? readAll(outline, last);
  if (cache.last) {
    const problems = problemsOf(cache.last, lister.problems);
    if (problems.length <= MAX_PROBLEMS) return orNoTables({ catalog: cache.last.catalog, problems }, files);
  }
  ageCache(cache);
  return readWhole(new Reader(cache), files);
}
