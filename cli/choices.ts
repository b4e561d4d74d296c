import { checkSettings, settingsOn } from '../lib/answers/routes';
import { InputError } from '../lib/errors';
import { readSavedReview, type SavedReview } from '../lib/links/saved-review';
import type { Catalog } from '../lib/model/catalog';
import { type Choices, findPlace, type Override, placeKey } from '../lib/review';
import { choose } from '../lib/suggest';
import type { Route } from '../lib/tools/tool';
import { nameOf, readText } from './input';
import { type CommonOptions, splitPair } from './options';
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

/** The options, on top of a saved review's choices. */
export function choicesOf(options: ChoiceOptions, catalog: Catalog, route: Route, saved: Choices = {}): Choices {
  const { only, leaveOut = [], override = [] } = options;
  return {
    ...saved,
    only: only?.map((text) => findPlace(catalog, text)) ?? saved.only,
    leftOut: [...(saved.leftOut ?? []), ...leaveOut.map((text) => findPlace(catalog, text))],
    snapshotOnly: options.snapshotOnly ?? saved.snapshotOnly,
    overrides: override.reduce((sofar, text) => withOverride(sofar, text, catalog, route), saved.overrides ?? []),
  };
}

export async function savedReviewOf({ review }: ChoiceOptions, streams: Streams): Promise<SavedReview | undefined> {
  return review === undefined ? undefined : readSavedReview(await readText(review, streams), nameOf(review));
}
