import { beforeAll, expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { reviewCatalog } from '../../lib/review';
import { forgetProfiles } from '../../lib/review/profiles';
import { loadParser, readSchema } from '../../lib/sources/postgres/ddl';

beforeAll(() => loadParser());

const schema = (label, notNull) => `CREATE TYPE mood AS ENUM ('${label}'); CREATE DOMAIN day AS date ${notNull};
  CREATE TABLE t (id timestamp PRIMARY KEY, at timestamp NOT NULL, m mood[], d day, total numeric)`;
const total = { schema: 'public', table: 't', column: 'total' };

test('a review does not depend on the reviews before it', () => {
  const cases = [schema('ok', ''), schema('with, a comma', 'NOT NULL')].flatMap((text) =>
    [{}, { PEERDB_NULLABLE: 'true' }].flatMap((settings) =>
      [{}, { snapshotOnly: true }, { overrides: [{ ...total, settings: { destination_type: 'String' } }] }].map(
        (choices) => () =>
          reviewCatalog(readSchema([{ name: 'a.sql', text }]).catalog, makeRoute({ settings }), choices),
      ),
    ),
  );
  const inSequence = cases.map((review) => review());
  for (const [at, review] of cases.entries()) {
    forgetProfiles();
    expect(inSequence[at]).toEqual(review());
  }
});
