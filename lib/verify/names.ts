import type { QualifiedName } from '../model/types';
import type { ListedTable } from '../probe/queries';
import { remember } from '../remember';
import type { Route } from '../tools/tool';

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '') || name;

type Spelling = (name: string) => string;

/** From strict to loose. Clients and catalogs change the letter case of names. */
const IN_ANY_CASE: readonly Spelling[] = [(name) => name, (name) => name.toLowerCase()];
const LOOSELY: readonly Spelling[] = [...IN_ANY_CASE, lettersOf];

/** A recording does not say how its tool changes names, so there `unit_price` can be `unitPrice`. */
export const spellingsOn = ({ recording }: Route): readonly Spelling[] => (recording ? LOOSELY : IN_ANY_CASE);

/** For each wanted name, its place among the given names. A name that several fit equally has none. */
export function matchNames(
  wanted: readonly string[],
  given: readonly string[],
  spellings = LOOSELY,
): (number | undefined)[] {
  const places: (number | undefined)[] = wanted.map(() => undefined);
  for (const spell of spellings) {
    const taken = new Set(places);
    const free = new Map<string, number | undefined>();
    given.forEach((name, at) => {
      if (!taken.has(at)) free.set(spell(name), free.has(spell(name)) ? undefined : at);
    });
    wanted.forEach((name, at) => {
      if (places[at] !== undefined) return;
      places[at] = free.get(spell(name));
      free.delete(spell(name));
    });
  }
  return places;
}

const byLetters = remember((listed: readonly ListedTable[]) => {
  const groups = new Map<string, ListedTable[]>();
  for (const table of listed) groups.set(lettersOf(table.name), [...(groups.get(lettersOf(table.name)) ?? []), table]);
  return groups;
});

/** The destination's tables that can be the predicted one, narrowed to the best fits. */
export function findListed(
  listed: readonly ListedTable[],
  predicted: { readonly schema?: string; readonly name: string },
  source: QualifiedName,
  { recording }: Route,
): ListedTable[] {
  const groups = byLetters(listed);
  const inSchema = ({ schema }: ListedTable): boolean => schema.toLowerCase() === predicted.schema?.toLowerCase();
  const narrowed = (tables: ListedTable[], test: (table: ListedTable) => boolean): ListedTable[] =>
    tables.some(test) ? tables.filter(test) : tables;
  const alike = groups.get(lettersOf(predicted.name));
  const named = recording
    ? (alike ?? groups.get(lettersOf(source.schema + source.name)) ?? [])
    : (alike ?? []).filter(({ name }) => name.toLowerCase() === predicted.name.toLowerCase());
  // Where the predicted schema exists, a table of the same name in another schema is another table.
  const placed = listed.some(inSchema) ? named.filter(inSchema) : named;
  return narrowed(placed, ({ name }) => name === predicted.name);
}
