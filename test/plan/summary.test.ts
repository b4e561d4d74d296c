import { describe, expect, test } from 'vitest';
import { listRoutes, makeRoute } from '../../lib/answers/routes';
import { accept, reviewCatalog } from '../../lib/review';
import { sqlName } from '../../lib/sources/postgres/quote';
import { at, catalogOf, HOSTILE, peerdb } from '../review/support';
import { BILLING } from '../support/billing-schema';
import { AWKWARD, planOf } from './support';

const PLAIN = 'CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL);';
const HEADINGS = ['Conditions', 'Steps', 'Effects on queries', 'Credentials and personal data', 'Not assessed'];

describe('readiness', () => {
  test.each([
    ['Ready.', PLAIN, peerdb()],
    [
      'Ready.',
      'CREATE TABLE t (code int NOT NULL UNIQUE); CREATE TABLE u (id int PRIMARY KEY, b bytea NOT NULL)',
      peerdb(),
    ],
    ['Ready with conditions.', PLAIN, peerdb('snowflake')],
    ['Ready with conditions.', `${PLAIN} CREATE TABLE keyless (n int NOT NULL)`, peerdb()],
    ['Ready with conditions.', 'CREATE TABLE t (id int PRIMARY KEY, n int)', peerdb()],
    ['Blocked.', 'CREATE TABLE keyless (n int)', peerdb()],
    ['Blocked.', `${PLAIN} CREATE TABLE "a.b" (id int PRIMARY KEY)`, peerdb()],
  ])('%s %s', async (word, schema, route) => {
    expect((await planOf(schema, route)).file('plan.md')).toContain(`\n**${word}**`);
  });

  test('rows that the user may not expect to be copied are conditions', async () => {
    const schema = `${PLAIN} CREATE TABLE child () INHERITS (t); CREATE PUBLICATION p FOR TABLE ONLY t WHERE (id > 5)`;
    const page = (await planOf(schema, peerdb(), { leftOut: [at('child')] })).file('plan.md');
    expect(page).toMatch(
      /1\. \*\*Another publication filters.*2\. \*\*A copy of a table can include the rows of a child/s,
    );
  });

  test('input that was not read blocks the plan, until it is accepted', async () => {
    const problems = [{ file: 'a.sql', line: 3, message: 'no', digest: 'd' }];
    expect((await planOf(PLAIN, peerdb(), {}, { problems })).file('plan.md')).toMatch(/Blocked.*`a.sql:3`/s);
    const acceptedUnread = [{ digest: 'd', file: 'a.sql', line: 3, reason: 'only a trigger' }];
    expect((await planOf(PLAIN, peerdb(), { acceptedUnread }, { problems })).file('plan.md')).toMatch(
      /Ready\..*only a trigger/s,
    );
  });

  test('without a table to replicate, there is no configuration that a tool could read as “all tables”', async () => {
    const { files } = await planOf('CREATE TABLE keyless (n int)');
    expect(files.map(({ name }) => name)).toEqual(['plan.md', 'source.sql', 'checklist.md', 'views.sql']);
  });
});

test('it names the worst effect and the credentials of a billing schema', async () => {
  const page = (await planOf(BILLING)).file('plan.md');
  for (const heading of HEADINGS) expect(page).toContain(`## ${heading}\n`);
  expect(page).toContain('`WHERE deleted_at IS NULL`');
  expect(page).toMatch(/Likely credentials.*password/);
});

function acceptingSome(schema, route, reason) {
  const { causes } = reviewCatalog(catalogOf(schema), route);
  return causes.filter((_, index) => index % 2).reduce((choices, cause) => accept(choices, cause, reason), {});
}

test.each(listRoutes())('$tool into $to fits in two pages with the longest names and reasons', async (route) => {
  const long = (start) => sqlName(start.padEnd(63, '<'));
  const types = ['numeric', 'jsonb', 'date', 'interval', 'money', 'int[]', 'undeclared', 'timetz', 'point', 'text'];
  const columns = types.map(
    (type, index) => `${long(`password_${index}_`)} ${type}, ${long(`email_${index}_`)} ${type}`,
  );
  const tables = ['a', 'b', 'c', 'd'].map(
    (name) => `CREATE TABLE ${long('s')}.${long(name)} (id int PRIMARY KEY, ${columns});`,
  );
  const schema = `${AWKWARD} CREATE SCHEMA ${long('s')}; ${tables.join('')}`;
  const page = (await planOf(schema, route, acceptingSome(schema, route, '\u202e<表'.repeat(5000)))).file('plan.md');
  expect(Buffer.byteLength(page)).toBeLessThanOrEqual(9000);
  expect(page).toMatch(/## Conditions\n\n1\. .*## Steps.*## Accepted\n\n- .*## Not assessed/s);
});

test('names and reasons stay text in Markdown', async () => {
  const route = makeRoute({ tool: 'artie', to: 'snowflake' });
  const reason = '<img src=x> [link](https://example.com)\n# Ready';
  const { file } = await planOf(HOSTILE, route, {
    ...acceptingSome(HOSTILE, route, reason),
    leftOut: [at('hostile', 'line\nbreak')],
  });
  expect(file('plan.md')).toContain('&lt;img src=x&gt; \\[link\\](https\\://example.com)\\\\n\\# Ready');
  for (const name of ['plan.md', 'checklist.md'])
    expect(file(name)).not.toMatch(/<script|<img|^# Ready|^break|[^\P{Cc}\n]/mu);
});
