import { InputError } from '../errors';
import type { Catalog, Table } from '../model/catalog';
import { OPERATIONS, type Publication } from '../model/publication';
import { isExtensionTable } from '../sources/postgres/extension-tables';
import { type Place, type PlacePattern, placeKey, placeName, type Scope } from './choices';
import { findPlace } from './find-place';

// The parts of a scope that are rules, and so cover later tables too: patterns and publications.

/** Not a regular expression, which many stars would make slow. */
function matchesName(pattern: string, name: string): boolean {
  if (!pattern.includes('*')) return pattern === name;
  const [first = '', ...pieces] = pattern.split('*');
  const last = pieces.pop() ?? '';
  if (!name.startsWith(first)) return false;
  let from = first.length;
  for (const piece of pieces) {
    const at = name.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return name.length - last.length >= from && name.endsWith(last);
}

function matchesIn(table: Table, pattern: PlacePattern): Place[] {
  if (!matchesName(pattern.schema, table.schema) || !matchesName(pattern.table, table.name)) return [];
  const place = { schema: table.schema, table: table.name };
  const { column } = pattern;
  if (column === undefined) return [place];
  return table.columns.filter(({ name }) => matchesName(column, name)).map(({ name }) => ({ ...place, column: name }));
}

export function placesMatching({ tables }: Pick<Catalog, 'tables'>, patterns: readonly PlacePattern[]): Place[] {
  return patterns.flatMap((pattern) => tables.flatMap((table) => matchesIn(table, pattern)));
}

/** As it can be typed again: `partman.*`, `*.*.password`. */
export function patternText({ schema, table, column }: PlacePattern): string {
  const parts = column === undefined ? [schema, table] : [schema, table, column];
  return parts.map((part) => (/[."]/.test(part) ? `"${part.replaceAll('"', '""')}"` : part)).join('.');
}

/** Two names are `schema.table` if any table matches that, and otherwise `table.column`. */
function findPattern(catalog: Catalog, text: string): PlacePattern {
  const [first = '', second, third, ...rest] = [...text.matchAll(/(?:^|\.)(?:"((?:[^"]|"")*)"|([^.]*))/g)].map(
    ([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare,
  );
  const readings: PlacePattern[] =
    second === undefined
      ? [{ schema: '*', table: first }]
      : [
          { schema: first, table: second, ...(third !== undefined && { column: third }) },
          ...(third === undefined ? [{ schema: '*', table: first, column: second }] : []),
        ];
  const found = !rest.length && readings.find((pattern) => placesMatching(catalog, [pattern]).length);
  if (found) return found;
  throw new InputError(
    `No table or column matches "${text}". Write TABLE, SCHEMA.TABLE, TABLE.COLUMN or SCHEMA.TABLE.COLUMN, with * for any characters.`,
  );
}

/** What a user typed for a scope. A text with a star is a pattern, unless something has that very name. */
export function findScopeEntries(
  catalog: Catalog,
  texts: readonly string[],
): { places: Place[]; patterns: PlacePattern[] } {
  const starred = (texts.some((text) => text.includes('*')) ? catalog.tables : [])
    .flatMap(({ schema, name, columns }) => [schema, name, ...columns.map((column) => column.name)])
    .filter((name) => name.includes('*'));
  const isName = (text: string): boolean =>
    !starred.reduce((left, name) => left.replaceAll(name, ''), text).includes('*');
  return {
    places: texts.filter(isName).map((text) => findPlace(catalog, text)),
    patterns: texts.filter((text) => !isName(text)).map((text) => findPattern(catalog, text)),
  };
}

export function chosenPublication({ publications }: Catalog, { publication }: Scope): Publication | undefined {
  return publications?.find(({ name }) => name === publication);
}

function publishedPlaces({ tables }: Catalog, publication: Publication): Place[] {
  const schemas = new Set(publication.schemas);
  return [
    ...tables.filter(({ schema }) => schemas.has(schema)).map(({ schema, name }) => ({ schema, table: name })),
    ...publication.tables.flatMap(({ schema, name: table, columns }): Place[] =>
      columns ? columns.map((column) => ({ schema, table, column })) : [{ schema, table }],
    ),
  ];
}

/** An extension's own tables are picked only by a pattern that names their schema. */
function pickedByPatterns({ tables }: Catalog, patterns: readonly PlacePattern[]): Place[] {
  const own = tables.filter((table) => !isExtensionTable(table));
  return patterns.flatMap((pattern) => placesMatching({ tables: pattern.schema === '*' ? own : tables }, [pattern]));
}

/** A scope as lists of today's tables and columns. Without `only`, all tables are replicated. */
export function listScope(catalog: Catalog, scope: Scope): { only?: Place[]; leftOut: Place[] } {
  const { only, onlyPatterns = [], leftOut = [], leftOutPatterns = [], included = [] } = scope;
  const publication = chosenPublication(catalog, scope);
  const isLimited = publication ? !publication.allTables : only !== undefined || onlyPatterns.length > 0;
  const exceptions = new Set(included.map(placeKey));
  const published = publication ? publishedPlaces(catalog, publication) : [];
  return {
    only: isLimited
      ? [...(only ?? []), ...pickedByPatterns(catalog, onlyPatterns), ...published, ...included]
      : undefined,
    leftOut: [
      ...leftOut,
      ...placesMatching(catalog, leftOutPatterns).filter((place) => !exceptions.has(placeKey(place))),
    ],
  };
}

/** Which publication the scope follows, and what that one does not send. */
export function publicationNotes(catalog: Catalog, scope: Scope): string[] | undefined {
  if (scope.publication === undefined) return undefined;
  const publication = chosenPublication(catalog, scope);
  if (!publication) return [`The input has no publication ${scope.publication}, so it does not limit the scope.`];
  const unsent = OPERATIONS.filter((operation) => !publication.operations.includes(operation));
  const filtered = publication.tables
    .filter(({ hasRowFilter }) => hasRowFilter)
    .map(({ schema, name }) => placeName({ schema, table: name }));
  return [
    `The scope is the publication ${publication.name}.`,
    unsent.length > 0 && `It does not publish these operations: ${unsent.join(', ').toUpperCase()}.`,
    filtered.length > 0 &&
      `It filters the rows of ${filtered.join(', ')}. The review and the audit cover all their rows.`,
    !!publication.incomplete && 'The input does not define all of it, so the real publication may have other tables.',
  ].filter((note) => note !== false);
}
