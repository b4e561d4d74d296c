import { checkSettings, settingsOn } from '../lib/answers/routes';
import { InputError } from '../lib/errors';
import { readSavedReview, type SavedReview } from '../lib/links/saved-review';
import type { Catalog } from '../lib/model/catalog';
import {
  type Choices,
  findPlace,
  findScopeEntries,
  leaveOutSensitive,
  type Override,
  placeKey,
  type Scope,
  SENSITIVE_KINDS,
  scopeOf,
  sensitiveColumns,
  uniquePlaces,
} from '../lib/review';
import { choose } from '../lib/suggest';
import type { Route } from '../lib/tools/tool';
import { nameOf, readText } from './input';
import { type CommonOptions, splitPair } from './options';
import type { Streams } from './terminal';

export interface ChoiceOptions extends CommonOptions {
  readonly review?: string;
  readonly only?: readonly string[];
  readonly leaveOut?: readonly string[];
  readonly leaveOutLikely?: readonly string[];
  readonly publication?: string;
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

/** `--only` and `--publication` each replace what a saved review replicates. */
function replicatedBy({ only, publication }: ChoiceOptions, catalog: Catalog): Scope {
  if (only && publication !== undefined)
    throw new InputError('Give --only or --publication, not both. To narrow a publication, use --leave-out.');
  const replaced = { only: undefined, onlyPatterns: undefined, publication: undefined, included: undefined };
  if (only) {
    const { places, patterns } = findScopeEntries(catalog, only);
    return {
      ...replaced,
      only: places.length ? places : undefined,
      onlyPatterns: patterns.length ? patterns : undefined,
    };
  }
  if (publication === undefined) return {};
  const names = catalog.publications?.map(({ name }) => name) ?? [];
  if (!names.length)
    throw new InputError(
      'The input has no CREATE PUBLICATION. pg_dump leaves them out when it is given --schema or --table.',
    );
  return { ...replaced, publication: choose('publication', publication, names) };
}

/** The options, on top of a saved review's choices. */
export function choicesOf(options: ChoiceOptions, catalog: Catalog, route: Route, saved: Choices = {}): Choices {
  const { leaveOut = [], leaveOutLikely = [], override = [] } = options;
  const { places, patterns } = findScopeEntries(catalog, leaveOut);
  const leftOutPatterns = uniquePlaces([...(saved.leftOutPatterns ?? []), ...patterns]);
  const choices = {
    ...saved,
    ...replicatedBy(options, catalog),
    leftOut: uniquePlaces([...(saved.leftOut ?? []), ...places]),
    leftOutPatterns: leftOutPatterns.length ? leftOutPatterns : undefined,
    snapshotOnly: options.snapshotOnly ?? saved.snapshotOnly,
    overrides: override.reduce((sofar, text) => withOverride(sofar, text, catalog, route), saved.overrides ?? []),
  };
  if (!leaveOutLikely.length) return choices;
  const kinds = leaveOutLikely.map((kind) => choose('kind of column', kind, SENSITIVE_KINDS));
  const sensitive = sensitiveColumns(scopeOf(catalog, choices)).filter(({ kind }) => kinds.includes(kind));
  return leaveOutSensitive(choices, sensitive);
}

export async function savedReviewOf({ review }: ChoiceOptions, streams: Streams): Promise<SavedReview | undefined> {
  return review === undefined ? undefined : readSavedReview(await readText(review, streams), nameOf(review));
}
