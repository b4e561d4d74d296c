import { beforeAll, describe, expect, test } from 'vitest';
import { loadParser } from '../../lib/sources/postgres/ddl';
import { formatType } from '../../lib/sources/postgres/format-type';
import { hasShared, needsShared, readShared } from '../support/shared';
import { read } from './server';

beforeAll(() => loadParser());

describe.skipIf(!hasShared)(needsShared('third-party schemas'), () => {
  test.each(['every-type', 'migrations', 'northwind', 'chinook', 'pagila'])(
    "%s equals the server's catalog",
    (name) => {
      const { catalog, problems } = read(readShared(`corpus/${name}.sql`));
      const rows = catalog.tables.flatMap(({ schema, name, columns, primaryKey }) =>
        columns.map((c) =>
          [schema, name, c.name, formatType(c.type), c.notNull, primaryKey.indexOf(c.name) + 1].join('\t'),
        ),
      );
      expect(problems).toEqual([]);
      expect(rows).toEqual(readShared(`corpus/${name}.tsv`).trim().split('\n').slice(1));
    },
  );

  test("Chinook for Oracle is told from Postgres's", () => {
    const { problems } = read(readShared('corpus/chinook-oracle.sql'));
    expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining('--from oracle')]);
  });
});
