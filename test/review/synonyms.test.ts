import { expect, test } from 'vitest';
import { listRoutes } from '../../lib/answers/routes';
import { compareRoutes } from '../../lib/review';
import { loadParser, readSchema } from '../../lib/sources/postgres/ddl';

await loadParser();

test.each(['snowflake', 'bigquery'])('tools that spell one %s type differently do not part on it', (to) => {
  const { catalog } = readSchema([
    { name: 't.sql', text: 'CREATE TABLE t (id bigint PRIMARY KEY, code varchar(9), ok bool);' },
  ]);
  expect(compareRoutes(catalog, listRoutes({ to }))).toMatchObject({ alike: 3, partings: [] });
});
