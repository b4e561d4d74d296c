import { expect, test } from 'vitest';
import { listRoutes } from '../../lib/answers/routes';
import { compareRoutes } from '../../lib/review';
import { loadParser, readSchema } from '../../lib/sources/postgres/ddl';

await loadParser();

test.each(['snowflake', 'bigquery'])('tools that spell one %s type differently do not differ on it', (to) => {
  const { catalog } = readSchema([
    { name: 't.sql', text: 'CREATE TABLE t (id bigint PRIMARY KEY, code text, ok bool);' },
  ]);
  // In Snowflake these two really differ: dlt makes a NUMBER(19,0), and Airbyte loses empty strings.
  const routes = listRoutes({ to }).filter(({ tool }) => to === 'bigquery' || !['dlt', 'airbyte'].includes(tool));
  expect(compareRoutes(catalog, routes)).toMatchObject({ alike: 3, partings: [] });
});
