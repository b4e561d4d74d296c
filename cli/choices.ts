import { checkSettings, settingsOn } from '../lib/answers/routes';
import { InputError } from '../lib/errors';
import { isSavedReview, readSavedReview, type SavedReview } from '../lib/links/saved-review';
import type { Catalog, Problem } from '../lib/model/catalog';
import { accept, type Choices, findPlace, type Override, placeKey, reviewCatalog } from '../lib/review';
import { choose } from '../lib/suggest';
import type { Route } from '../lib/tools/tool';
import { nameOf, readDdl, readSources, readText } from './input';
import { type CommonOptions, routeOf, splitPair } from './options';
import type { Streams } from './terminal';

export interface ChoiceOptions extends CommonOptions {
  readonly review?: string;
  readonly only?: readonly string[];
  readonly leaveOut?: readonly string[];
  readonly snapshotOnly?: boolean;
  readonly override?: readonly string[];
  readonly accept?: readonly string[];
}

function withOverride(overrides: readonly Override[], text: string, catalog: Catalog, route: Route): Override[] {
  const form = 'TABLE.COLUMN:NAME=VALUE';
  const [target, value] = splitPair('--override', text, form);
  const at = target.lastIndexOf(':');
  const { column, ...table } = findPlace(catalog, at < 0 ? target : target.slice(0, at));
  if (at < 0 || column === undefined) throw new InputError(`--override takes ${form}, not "${text}".`);
  const own = settingsOn(route).filter(({ scope }) => scope === 'column');
  const name = choose(
    'column setting',
    target.slice(at + 1),
    own.map((setting) => setting.name),
  );
  const place = { ...table, column };
  const isSame = (other: Override): boolean => placeKey(other) === placeKey(place);
  const settings = checkSettings(route.tool, { ...overrides.find(isSame)?.settings, [name]: value });
  return [...overrides.filter((other) => !isSame(other)), { ...place, settings }];
}

/** `all` stands for every cause that the review has now. */
function withAcceptance(choices: Choices, text: string, catalog: Catalog, route: Route): Choices {
  const [given, reason] = splitPair('--accept', text, 'FINDING=REASON');
  if (!reason.trim()) throw new InputError(`--accept needs a reason after "${given}=".`);
  const { causes } = reviewCatalog(catalog, route, choices);
  const id = choose('finding', given, ['all', ...new Set(causes.map((cause) => cause.id))]);
  return causes
    .filter((cause) => id === 'all' || cause.id === id)
    .reduce((sofar, cause) => accept(sofar, cause, reason), choices);
}

/** The options, on top of a saved review's choices. */
export function choicesOf(options: ChoiceOptions, catalog: Catalog, route: Route, saved: Choices = {}): Choices {
  const { only, leaveOut = [], override = [], accept: accepted = [] } = options;
  const scoped: Choices = {
    ...saved,
    only: only?.map((text) => findPlace(catalog, text)) ?? saved.only,
    leftOut: [...(saved.leftOut ?? []), ...leaveOut.map((text) => findPlace(catalog, text))],
    snapshotOnly: options.snapshotOnly ?? saved.snapshotOnly,
    overrides: override.reduce((sofar, text) => withOverride(sofar, text, catalog, route), saved.overrides ?? []),
  };
  return accepted.reduce((sofar, text) => withAcceptance(sofar, text, catalog, route), scoped);
}

export async function savedReviewOf({ review }: ChoiceOptions, streams: Streams): Promise<SavedReview | undefined> {
  return review === undefined ? undefined : readSavedReview(await readText(review, streams), nameOf(review));
}

export interface Subject extends SavedReview {
  readonly problems: readonly Problem[];
}

/** A saved review brings its route and choices, and its schema too unless DDL is given with it. */
export async function subjectOf(paths: readonly string[], options: ChoiceOptions, streams: Streams): Promise<Subject> {
  const named = await savedReviewOf(options, streams);
  const sources = await readSources(paths, streams);
  const [listed, another] = sources.files.filter(({ text }) => isSavedReview(text));
  if (another || (listed && named)) throw new InputError('Give one saved review at a time.');
  const saved = listed ? readSavedReview(listed.text, listed.name) : named;
  const route = routeOf(options, saved?.route);
  const files = sources.files.filter((file) => file !== listed);
  const { catalog, problems } =
    saved && !files.length && !sources.problems.length
      ? { catalog: saved.catalog, problems: [] }
      : await readDdl({ ...sources, files }, route.from);
  return { route, catalog, problems, choices: choicesOf(options, catalog, route, saved?.choices) };
}
