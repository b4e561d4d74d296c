import { InputError } from '../errors';
import type { Catalog, Table } from '../model/catalog';
import { quoteIdent } from '../sources/postgres/quote';
import { nearest } from '../suggest';
import { type Place, placeName } from './choices';

const spellings = (name: string): string[] => [name, quoteIdent(name), `"${name}"`];

function matchesIn({ schema, name: table, columns }: Table, text: string): Place[] {
  const own = spellings(table);
  const starts = [...own, ...spellings(schema).flatMap((first) => own.map((last) => `${first}.${last}`))];
  if (starts.includes(text)) return [{ schema, table }];
  const rests = starts.filter((start) => text.startsWith(`${start}.`)).map((start) => text.slice(start.length + 1));
  const found = rests.length && columns.find(({ name }) => spellings(name).some((each) => rests.includes(each)));
  return found ? [{ schema, table, column: found.name }] : [];
}

/**
 * The table or column that a user names: `orders`, `billing.orders`, `orders.total`, with or without SQL's quotes.
 * A table goes before a column of the same spelling, and `public` before other schemas.
 */
export function findPlace({ tables }: Catalog, text: string): Place {
  let matches = tables.flatMap((table) => matchesIn(table, text));
  for (const prefer of [({ column }: Place) => column === undefined, ({ schema }: Place) => schema === 'public']) {
    if (matches.some(prefer)) matches = matches.filter(prefer);
  }
  const [found, rival] = matches;
  if (found && rival)
    throw new InputError(`"${text}" could be ${placeName(found)} or ${placeName(rival)}: name its schema too.`);
  if (found) return found;
  const names = tables.flatMap(({ schema, name: table, columns }) => [
    placeName({ schema, table }),
    ...(text.includes('.') ? columns.map(({ name }) => placeName({ schema, table, column: name })) : []),
  ]);
  const near = nearest(text, names);
  throw new InputError(`The schema has no table or column "${text}".${near ? ` Did you mean "${near}"?` : ''}`);
}
