import { makeRoute } from '../../lib/answers/routes';
import { placeName, placesOf, reviewCatalog, reviewChanges } from '../../lib/review';
import { loadParser, readSchema, readSchemaPair } from '../../lib/sources/postgres/ddl';
import { sqlName } from '../../lib/sources/postgres/quote';

await loadParser();

export function catalogOf(text) {
  const { catalog, problems } = readSchema([{ name: 'schema.sql', text }]);
  if (problems.length) throw new Error(problems[0].message);
  return catalog;
}

export const peerdb = (to = 'clickhouse', settings = {}) => makeRoute({ tool: 'peerdb', to, settings });
export const reviewOf = (text, route = peerdb(), choices = {}) => reviewCatalog(catalogOf(text), route, choices);
export const sqlFile = (text, name = 'input.sql') => [{ name, text }];
export const changesAfter = (schema, migration, route = peerdb(), choices = {}) =>
  reviewChanges(readSchemaPair(sqlFile(schema), sqlFile(migration)), route, choices).changes;
export const causeOf = (review, id) => review.causes.find((cause) => cause.id === id);
export const whereIs = (review, id) =>
  review.causes.filter((cause) => cause.id === id).flatMap((cause) => placesOf(cause).map(placeName));
export const whole = (pieces) => [...pieces].join('');
export const at = (table, column) => ({ schema: 'public', table, ...(column && { column }) });

export const HOSTILE_NAMES = [
  'a"b',
  "it's",
  'back`tick',
  'line\nbreak',
  'return\rDROP TABLE x; --',
  'end */ comment',
  'pipe|name',
  '<script>alert(1)</script>',
  '\u001b[31mred\u009b0m',
  '=1+1',
  'back\\slash\\',
  '$audit$ $$ :var %',
  'select',
  '__proto__',
  'größe 表',
];

/** Each hostile name as a column, and as a table in a hostile schema. */
export const HOSTILE = `
CREATE SCHEMA "odd ""schema""";
CREATE TYPE "mood'; --" AS ENUM ('it''s', 'a\\b');
CREATE TABLE hostile (id int PRIMARY KEY, mood "mood'; --", ${HOSTILE_NAMES.map((name) => `${sqlName(name)} numeric`)});
${HOSTILE_NAMES.map((name) => `CREATE TABLE "odd ""schema""".${sqlName(name)} (${sqlName(name)} int PRIMARY KEY, n numeric);`).join('\n')}
`;
