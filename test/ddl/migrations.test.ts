import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { readSources } from '../../cli/input';
import { loadParser, readSchema } from '../../lib/sources/postgres/ddl';
import { orderMigrations } from '../../lib/sources/postgres/ddl/migrations/order';
import { read, summarize } from './server';

beforeAll(() => loadParser());

const toFiles = (texts) => Object.entries(texts).map(([name, text]) => ({ name, text }));
const order = (files) => orderMigrations(files).run.map(({ name }) => name);
const named = (names) =>
  names
    .split(' ')
    .filter(Boolean)
    .map((name) => ({ name, text: '' }));
const columns = ({ catalog }) => summarize(catalog).tables.map((table) => `${table.name}(${table.columns.join(', ')})`);
const messages = ({ problems }) => problems.map(({ line, message }) => `${line}: ${message}`);

describe('files are read in their tool’s order', () => {
  test.each([
    [
      'Flyway',
      'beforeMigrate.sql V1__a.sql V1.1__b.sql V1_2__c.sql V1.10__d.sql V002__e.sql V10__f.sql R__a.sql R__a_b.sql afterMigrate.sql',
      'U2__e.sql U1_2__c.sql afterMigrateError.sql beforeClean.sql',
    ],
    ['Flyway, in subfolders', 'z/V1__a.sql a/V2__b.sql z/V3__c.sql', ''],
    ['Flyway, with a baseline', 'B2__base.sql V3__c.sql', 'V1__a.sql V2.0__b.sql B1__old.sql'],
    ['Flyway, on Windows', 'db\\V2__a.sql db\\V10__b.sql', 'db\\U2__a.sql'],
    ['golang-migrate', '1_a.up.sql 2_b.up.sql 20_c.up.sql 20240101_d.up.sql 20230101000000_e.up.sql', '2_b.down.sql'],
    ['goose', '1_a.sql 2_scale_down.sql 00003_c.sql 20_d.sql 20240101120000_e.sql', ''],
    ['Supabase', '20231231120000_a.sql 20240101_b.sql 20240101090000_c.sql', ''],
    ['postgrator', '001.do.sql 2.do.x.sql 010.do.y.sql', '001.undo.sql 2.undo.x.sql'],
    ['templates', '2_a.up.sql.tmpl 10_b.up.sql', '2_a.down.sql.tmpl'],
    ['Play', '1.sql 2.sql 10.sql', ''],
    ['yoyo', '0001.a.sql 0002.b.sql', '0001.a.rollback.sql'],
    ['db-migrate', '20240101000000-a-up.sql 20240102000000-b-up.sql', '20240101000000-a-down.sql'],
    ['up and down folders', 'up/2_a.sql up/10_b.sql', 'down/2_a.sql'],
    ['Prisma', 'm/0_init/migration.sql m/20240101000000_a/migration.sql m/3_b/migration.sql', 'm/0_init/down.sql'],
    [
      'Diesel',
      '00000000000000_setup/up.sql 2019-12-01-000000-0000_a/up.sql 20200101000000_b/up.sql 2020-02-01-000000_c/up.sql',
      '20200101000000_b/down.sql',
    ],
  ])('%s', (_, run, skipped) => {
    const all = named(`${run} ${skipped}`);
    const shell = all.toSorted((a, b) => (a.name < b.name ? -1 : 1));
    for (const given of [all, all.toReversed(), shell]) expect(order(given).join(' ')).toBe(run);
  });

  test.each([
    ['z.sql b10.sql b2.sql a.sql', 'z.sql b10.sql b2.sql a.sql'],
    ['dump.sql V10__b.sql V2__a.sql next.sql', 'dump.sql V2__a.sql V10__b.sql next.sql'],
    ['dumps/2024.sql m/10_b.sql m/2_a.sql', 'dumps/2024.sql m/2_a.sql m/10_b.sql'],
    ['b/V2__x.sql b/V1__x.sql a/V1__y.sql', 'b/V1__x.sql b/V2__x.sql a/V1__y.sql'],
    ['2.down.sql 1.down.sql', '2.down.sql 1.down.sql'],
  ])('other files keep their place: %s', (given, run) => {
    expect(order(named(given)).join(' ')).toBe(run);
  });

  const empty = (names) => Object.fromEntries(names.split(' ').map((name) => [name, '']));
  test.each([
    [
      'yoyo’s dependencies',
      { '1.a.sql': '-- depends: 3.c\n', '2.b.sql': '', '3.c.sql': '-- depends: 2.b' },
      '2.b.sql 3.c.sql 1.a.sql',
    ],
    ['Atlas’s checkpoint', { '1_a.sql': '', '2_b.sql': '-- atlas:checkpoint\n', '3_c.sql': '' }, '2_b.sql 3_c.sql'],
    [
      'Drizzle’s journal',
      {
        ...empty('d/0001_a.sql d/0001_b.sql d/0002_new.sql'),
        'd/meta/_journal.json': JSON.stringify({ entries: [{ tag: '0001_b' }, { tag: '0001_a' }] }, null, 2),
      },
      'd/0001_b.sql d/0001_a.sql d/0002_new.sql',
    ],
    [
      'Sqitch’s plan',
      {
        ...empty('deploy/a.sql deploy/users.sql deploy/users@v1.sql revert/a.sql verify/users.sql'),
        'sqitch.plan': '%project=p\n\nusers 2024 me # x\na [users] 2024 me\n@v1 2024 me\nusers [users@v1] 2024 me\n',
      },
      'deploy/users@v1.sql deploy/a.sql deploy/users.sql',
    ],
    [
      'Sqitch’s scripts alone',
      { 'deploy/a.sql': '-- Deploy p:a to pg\n-- requires: z\n', 'deploy/z.sql': '-- Deploy p:z to pg\n' },
      'deploy/z.sql deploy/a.sql',
    ],
    [
      'a Liquibase changelog in XML',
      {
        ...empty('db/a.sql db/all/1.sql db/all/10.sql db/all/2.sql db/old.sql db/undo-a.sql db/z.sql'),
        'db/master.xml': `<databaseChangeLog><include file="classpath:db/z.sql"/><!-- <include file="old.sql"/> -->
          <changeSet id="1"><sqlFile relativeToChangelogFile="true" path="a.sql"/><rollback><sqlFile path="undo-a.sql"/></rollback>
          </changeSet><includeAll path="db/all/"/></databaseChangeLog>`,
      },
      'db/master.xml db/z.sql db/a.sql db/all/1.sql db/all/10.sql db/all/2.sql',
    ],
    [
      'a Liquibase changelog in YAML',
      {
        ...empty('a.sql z.sql'),
        'log.yaml': 'databaseChangeLog:\n  - include:\n      file: z.sql\n  - include: { file: "a.sql" }\n',
      },
      'log.yaml z.sql a.sql',
    ],
  ])('%s', (_, texts, run) => {
    expect(order(toFiles(texts)).join(' ')).toBe(run);
  });
});

test.each([
  [
    'Play',
    '# Users\n\n# --- !Ups\nCREATE TABLE t (a int);\nDO $$ BEGIN ALTER TABLE t ADD b int;; END $$\n# !Downs\nDROP TABLE t;',
  ],
  ['a pair of headings', '-- ==== UP ====\nCREATE TABLE t (a int, b int)\n-- ==== DOWN ====\nDROP TABLE t;'],
  ['node-pg-migrate', '-- Up Migration: t\nCREATE TABLE t (a int, b int);\n--- Down migration: t\nDROP TABLE t;'],
  ['a comment that only looks like one', 'CREATE TABLE t (a int);\n-- down\nALTER TABLE t ADD b int;'],
  ['Drizzle', 'CREATE TABLE t (a int)\n--> statement-breakpoint\nALTER TABLE t ADD b int'],
  ['goose', '-- +goose StatementBegin\nCREATE TABLE t (a int)\n-- +goose StatementEnd\nALTER TABLE t ADD b int'],
  [
    'Flyway’s placeholders',
    `CREATE TABLE \${flyway:defaultSchema}.t (a int); GRANT ALL ON t TO \${user}_ro; COMMENT ON TABLE t IS '\${x}';
     ALTER TABLE "\${flyway:defaultSchema}".t ADD b int`,
  ],
  [
    'Liquibase',
    `--liquibase formatted sql\r\n--property name:table value:t\r\n--changeset me:1\r\nCREATE TABLE \${table} (a int)\r\n--rollback DROP TABLE t;\r
--changeset me:2 dbms:oracle,h2\nALTER TABLE t ADD c NUMBER(1)\n-- changeset me:3 endDelimiter:/ dbms:!h2\nALTER TABLE t ADD x int\n/
ALTER TABLE t DROP x\n/\n--changeset me:4 ignore:true\nDROP TABLE t\n--changeset me:5\nALTER TABLE t ADD b int\n/* liquibase rollback\nDROP TABLE t\n*/`,
  ],
])('a script is read as its tool would run it: %s', (_, text) => {
  const reading = read(text);
  expect([columns(reading), messages(reading)]).toEqual([['t(a integer, b integer)'], []]);
});

test('an unknown placeholder stays in the name, and lines keep their numbers', () => {
  const reading = read(
    `--changeset a:1\nCREATE TABLE \${app}.t (a int)\n--changeset a:2 dbms:h2\nx\n--changeset a:3\nCREAT x`,
  );
  expect(reading.catalog.tables).toMatchObject([{ schema: `\${app}`, name: 't' }]);
  expect(messages(reading)).toEqual(['6: syntax error at or near "CREAT"']);
});

test.each([
  [{ '2_fill.go': 'package migrations' }, 'is a program'],
  [{ 'log.xml': '<databaseChangeLog><changeSet><addColumn tableName="t"/></changeSet>' }, 'describes itself'],
  [{ 'log.xml': '<databaseChangeLog><include file="gone.sql"/>' }, 'gone.sql'],
  [
    { 'a.sql': '--changeset a:1\n--preconditions onFail:MARK_RAN\n--precondition-sql-check x\nDROP TABLE t' },
    'precondition',
  ],
])('what a tool would run and we cannot read is listed: %j', (texts, message) => {
  const reading = readSchema(toFiles({ '1_t.sql': 'CREATE TABLE t (a int)', ...texts }));
  expect(messages(reading)).toEqual([expect.stringContaining(message)]);
});

test('a folder gives its schema files, from subfolders too', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'typeatlas-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const wanted = ['2_a.sql', '3_fill.go', '4_grant.sh', '5_c.sql.j2', '10_b.SQL', 'meta/_journal.json', 'sub/c.sql'];
  const others = ['README.md', 'pom.xml', 'meta/0000_snapshot.json', '.git/x.sql', 'node_modules/x/y.sql', 'docs/a.md'];
  for (const name of [...others, ...wanted]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), '');
  }
  symlinkSync(folder, join(folder, 'sub/loop'), 'junction');
  const { files } = await readSources([folder], {});
  expect(files.map(({ name }) => relative(folder, name).replace('\\', '/'))).toEqual(wanted);
  await expect(readSources([join(folder, 'docs')], {})).rejects.toThrow('has no .sql files');
});
