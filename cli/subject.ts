import { InputError } from '../lib/errors';
import { isSavedReview, readSavedReview, type SavedReview } from '../lib/links/saved-review';
import type { Problem } from '../lib/model/catalog';
import { changesSince, type ReadingSince, renameAcceptances, type SinceReview } from '../lib/review';
import { sourceHas } from '../lib/sources/registry';
import { withAcceptances } from './accept';
import { type ChoiceOptions, choicesOf, savedReviewOf } from './choices';
import { readDdl, readSources, type Sources } from './input';
import { routeOf } from './options';
import type { Streams } from './terminal';

/** The saved review that a command started from. */
export interface Baseline extends SinceReview {
  readonly file: string;
  /** DDL was given with it. Without DDL, the saved review's own schema is the subject. */
  readonly hasDdl: boolean;
}

/** A schema with its route and choices, from DDL, a saved review, or both. */
export interface Subject extends Omit<SavedReview, 'openChanges'> {
  /** All input that could not be read, accepted or not. */
  readonly problems: readonly Problem[];
  /** The input gave problems and nothing else, so it is probably the wrong input. */
  readonly nothingRead: boolean;
  readonly baseline?: Baseline;
}

interface Reading extends ReadingSince, Pick<Subject, 'problems' | 'digests'> {
  /** Only new files were given, and none of their statements could be read. */
  readonly addsNothing?: boolean;
}

const hasInput = ({ files, problems }: Sources): boolean => files.length + problems.length > 0;

/** Reads the DDL as what follows the saved review, if there is one. */
async function readSubject(sources: Sources, from: string, saved?: SavedReview): Promise<Reading> {
  if (saved && !hasInput(sources)) {
    const { catalog, problems = [], digests } = saved;
    return { before: catalog, after: catalog, renames: [], problems, digests, rewritesChecked: true };
  }
  if (!sourceHas(from, 'migrations') || !sources.files.length) {
    const { catalog, problems } = await readDdl(sources, from);
    return { before: saved?.catalog ?? catalog, after: catalog, renames: [], problems, rewritesChecked: false };
  }
  const { loadParser, readSchema, readSince } = await import('../lib/sources/postgres/ddl');
  await loadParser();
  if (!saved) {
    const { catalog, problems, digests } = readSchema(sources.files, { digests: true });
    const all = [...sources.problems, ...problems];
    return { before: catalog, after: catalog, renames: [], problems: all, digests, rewritesChecked: true };
  }
  const reading = readSince(sources.files, saved);
  const problems = [...sources.problems, ...reading.problems];
  if (!reading.isMigration) return { ...reading, problems };
  // Only new files were given, so the old ones' problems come from the saved review.
  const notNew = new Set([...(saved.digests ?? []), ...problems.map(({ digest }) => digest)]);
  const addsNothing = problems.length > 0 && reading.digests.every((digest) => notNew.has(digest));
  return { ...reading, problems: [...(saved.problems ?? []), ...problems], addsNothing };
}

/** A saved review brings its route and choices, and its schema too unless DDL is given with it. */
export async function subjectOf(paths: readonly string[], options: ChoiceOptions, streams: Streams): Promise<Subject> {
  const named = await savedReviewOf(options, streams);
  const all = await readSources(paths, streams);
  const [listed, another] = all.files.filter(({ text }) => isSavedReview(text));
  if (another || (listed && named)) throw new InputError('Give one saved review at a time.');
  const saved = listed ? readSavedReview(listed.text, listed.name) : named;
  const route = routeOf(options, saved?.route);
  const sources = { ...all, files: all.files.filter((file) => file !== listed) };
  const reading = await readSubject(sources, route.from, saved);
  const { after: catalog, problems, digests } = reading;
  const choices = choicesOf(options, catalog, route, saved && renameAcceptances(saved.choices, reading.renames));
  const baseline = saved && {
    ...changesSince(saved, reading, route, choices),
    file: listed?.name ?? options.review ?? '',
    hasDdl: hasInput(sources),
  };
  const nothingRead = reading.addsNothing || (!catalog.tables.length && problems.length > 0);
  return withAcceptances({ route, catalog, choices, problems, digests, nothingRead, baseline }, options.accept ?? []);
}
