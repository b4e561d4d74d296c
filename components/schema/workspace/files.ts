import { packCatalog } from '../../../lib/links/catalog';
import { isSavedReview, readSavedReview, type SavedReview } from '../../../lib/links/saved-review';
import type { SourceFile } from '../../../lib/model/catalog';
import { EXAMPLES, isExample } from './examples';
import { replaceOwn, replaceReceived } from './replace';
import { filesStore, type ReceivedReview, type ReviewSetup, reviewsStore, viewStore } from './stores';

function savedReviewIn({ text }: SourceFile): SavedReview | undefined {
  try {
    return isSavedReview(text) ? readSavedReview(text) : undefined;
  } catch {
    // It stays among the files, where the reader says what is wrong with it.
    return undefined;
  }
}

function asReceived({
  route,
  choices,
  catalog,
  problems = [],
  openChanges = [],
  digests,
}: SavedReview): ReceivedReview {
  return {
    route,
    choices,
    catalog: JSON.stringify(packCatalog(catalog)),
    problems: [...problems],
    openChanges: [...openChanges],
    digests: digests && [...digests],
  };
}

/** The route and the decisions of a received review, to use on other DDL. */
export function setupOf({ route, toolSettings, choices, openChanges }: ReviewSetup): ReviewSetup {
  return { route, toolSettings, choices, openChanges };
}

/**
 * Takes the editor's files. `replaces` is given where the change overwrites some of them, and says how. The route, the
 * scope and the acceptances stay. A saved review is opened; together with DDL, its decisions apply to that.
 */
export function changeFiles(given: readonly SourceFile[], replaces?: string): void {
  const reviews = reviewsStore.get();
  const old = new Set(filesStore.get());
  const added = given.filter((file) => !old.has(file));
  const files = added.length ? given.filter((file) => !(old.has(file) && isExample(file))) : given;
  const [saved] = added.flatMap((file) => {
    const review = savedReviewIn(file);
    return review ? [{ file, review: asReceived(review) }] : [];
  });
  if (saved) {
    const before = `you opened ${saved.file.name}`;
    const ddl = files.filter((file) => file !== saved.file);
    if (added.length > 1) replaceOwn(setupOf(saved.review), ddl, before);
    else replaceReceived(saved.review, before);
  } else if (replaces) {
    // An audit's counts are about the database that the old files described.
    const staysSame = files.some((file) => old.has(file));
    replaceOwn(staysSame ? reviews.own : setupOf(reviews.own), files, replaces);
  } else filesStore.set(files);
}

export function openExample(): void {
  const { route, toolSettings } = reviewsStore.get().own;
  const example = EXAMPLES.get(route.from);
  replaceOwn({ route, toolSettings, choices: {} }, example ? [example] : [], 'the example');
  viewStore.set('findings');
}
