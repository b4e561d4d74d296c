import { PACKED_CATALOG, packCatalog, unpackCatalog } from '../../lib/links/catalog';
import { CHOICES } from '../../lib/links/choices';
import type { Catalog } from '../../lib/model/catalog';
import { remember } from '../../lib/remember';
import type { Choices } from '../../lib/review/choices';
import { createSessionStore } from './session-store';
import { useStore } from './store';

const NONE = packCatalog({ from: 'postgres', tables: [], types: [] });
const catalogOf = remember(unpackCatalog);

// Kept over a reload by itself, since the schema is read again only when its own screen is opened.
const store = createSessionStore('schema.catalog', NONE, (saved) => {
  const packed = PACKED_CATALOG.parse(saved);
  catalogOf(packed);
  return packed;
});

/** Offers the Schema screen's tables and types to the other screens. */
export function offerCatalog(packed = NONE): void {
  if (packed !== store.get()) store.set(packed);
}

/** What the Schema screen has now: the same object until it changes, and without tables when it has nothing. */
export function useCurrentCatalog(): Catalog {
  return catalogOf(useStore(store));
}

const choicesStore = createSessionStore<Choices>('schema.overrides', {}, CHOICES.parse);

/** Offers those of the Schema screen's choices that change what arrives for a value. */
export function offerChoices({ overrides, snapshotOnly }: Choices): void {
  const offered = choicesStore.get();
  if (overrides !== offered.overrides || snapshotOnly !== offered.snapshotOnly)
    choicesStore.set({ overrides, snapshotOnly });
}

export function useCurrentChoices(): Choices {
  return useStore(choicesStore);
}
