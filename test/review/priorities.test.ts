import { PGlite } from '@electric-sql/pglite';
import { describe, expect, it } from 'vitest';
import { listRoutes, makeRoute } from '../../lib/answers/routes';
import {
  accept,
  applyAudit,
  auditQuery,
  effectText,
  leaveOutSensitive,
  placeName,
  placesOf,
  readAudit,
  reviewCatalog,
  withdraw,
} from '../../lib/review';
import { csvTable } from '../../lib/review/exports/escape';
import { BILLING } from '../support/billing-schema';
import { at, catalogOf, causeOf, peerdb, reviewOf, whereIs, whole } from './support';

const billing = catalogOf(BILLING);
const effect = (review, id) => review.effects.find((own) => own.id === id);
const cloudquery = makeRoute({ tool: 'cloudquery', to: 'snowflake' });

describe('effects on queries', () => {
  it('say which filter on NULL matches nothing, and in how many tables', () => {
    const withDeletedAt = BILLING.match(/deleted_at timestamp/g).length;
    const found = effect(reviewCatalog(billing, peerdb()), 'null-filters');
    expect(effectText(found)).toContain(
      `\`WHERE deleted_at IS NULL\` matches nothing in ${withDeletedAt} tables, because NULL arrives as 1970-01-01.`,
    );
  });

  it('go with the setting that cures them', () => {
    const ddl = 'CREATE TABLE t (id int PRIMARY KEY, deleted_at timestamp)';
    expect(effect(reviewOf(ddl), 'null-filters')).toBeDefined();
    expect(effect(reviewOf(ddl, peerdb('clickhouse', { PEERDB_NULLABLE: 'true' })), 'null-filters')).toBeUndefined();
  });

  it('show sums over old versions and deleted rows, except for a first copy alone', () => {
    const review = reviewCatalog(billing, peerdb());
    expect(effect(review, 'old-versions')).toMatchObject({
      query: 'SELECT sum(total) FROM invoices',
      fix: 'Query with FINAL.',
    });
    expect(effect(review, 'deleted-rows').fix).toBe('Filter on _peerdb_is_deleted.');
    const copy = reviewCatalog(billing, peerdb(), { snapshotOnly: true });
    expect([effect(copy, 'old-versions'), effect(copy, 'deleted-rows')]).toEqual([undefined, undefined]);
  });

  it('stay when their finding is accepted, and come last', () => {
    const open = reviewCatalog(billing, peerdb());
    const choices = accept({}, causeOf(open, 'peerdb.no-key'), 'Not needed');
    expect(open.effects[0].id).toBe('missing-tables');
    expect(reviewCatalog(billing, peerdb(), choices).effects.at(-1)).toMatchObject({
      id: 'missing-tables',
      accepted: true,
    });
  });

  it('quote names as SQL needs them', () => {
    const review = reviewOf('CREATE TABLE t (id int PRIMARY KEY, "deletedAt" timestamp)');
    expect(effect(review, 'null-filters').query).toBe('WHERE "deletedAt" IS NULL');
  });

  it('cover every loss and failure that needs a decision, on every route', () => {
    for (const route of listRoutes()) {
      const { causes, effects } = reviewCatalog(billing, route);
      const explained = new Set(effects.flatMap(({ findings }) => findings));
      const harmful = causes.filter(
        ({ tier, verdict, onColumns }) => tier === 'decide' && verdict !== 'unknown' && onColumns,
      );
      expect(
        harmful.map(({ id }) => id).filter((id) => !explained.has(id)),
        `${route.tool} ${route.to}`,
      ).toEqual([]);
      for (const own of effects) expect(effectText(own)).not.toMatch(/undefined|""/);
    }
  }, 120_000);
});

describe('numbers and dates as text', () => {
  const ddl = 'CREATE TABLE t (id int PRIMARY KEY, total numeric(12,2), due date, token uuid)';

  it('are a finding of their own, which stays in view', () => {
    const review = reviewOf(ddl, cloudquery);
    expect(whereIs(review, 'number-or-date-as-text')).toEqual(['t.total', 't.due']);
    expect(whereIs(review, 'stored-as-text')).toEqual(['t.token']);
    expect(causeOf(review, 'number-or-date-as-text').tier).toBe('watch');
    expect(effect(review, 'numbers-as-text').query).toBe('ORDER BY total');
  });

  it('are covered by an acceptance of stored-as-text in the places that it lists', () => {
    const choices = { accepted: [{ cause: 'stored-as-text', reason: 'Known', places: [at('t', 'total')] }] };
    const cause = causeOf(reviewOf(ddl, cloudquery, choices), 'number-or-date-as-text');
    expect(placesOf(cause).map(({ accepted }) => accepted)).toEqual(['Known', undefined]);
    expect(withdraw(choices, cause).accepted).toEqual([]);
  });
});

describe('the order', () => {
  const DATES =
    'CREATE TABLE t (id int PRIMARY KEY, created_at timestamp NOT NULL, at timestamp NOT NULL, "endsAt" timestamp NOT NULL)';

  it('puts an end date before the date of creation, and hides neither', () => {
    expect(whereIs(reviewOf(DATES), 'peerdb.after-2299')).toEqual(['t.endsAt', 't.at', 't.created_at']);
  });

  it('lets an audit outrank the names', async () => {
    const db = new PGlite();
    await db.exec(`${DATES}; INSERT INTO t VALUES (1, '9999-12-31', '2026-01-01', '2026-01-01')`);
    const catalog = catalogOf(DATES);
    const { fields, rows } = (await db.exec(whole(auditQuery(catalog, peerdb())))).findLast(
      (result) => result.rows.length,
    );
    await db.close();
    const csv = csvTable(
      fields.map(({ name }) => name),
      rows.map(Object.values),
    );
    const review = applyAudit(reviewOf(DATES), readAudit(csv, catalog, peerdb()).audit);
    expect(whereIs(review, 'peerdb.after-2299')[0]).toBe('t.created_at');
    expect(review.effects[0]).toMatchObject({ likelihood: 'certain', count: { rows: 1 } });
    expect(review.effects[0].query).toContain('created_at');
  }, 120_000);

  it('puts a failure that needs a huge number after a loss of the first day, and says how huge', () => {
    // procopy's Parquet decimal is DECIMAL(38,9), which leaves 29 digits before the point.
    const review = reviewOf('CREATE TABLE t (big numeric(38,2), rate numeric(20,12))', makeRoute({ tool: 'procopy' }));
    const titles = review.causes.filter(({ tier }) => tier === 'decide').map(({ title }) => title);
    expect(titles).toEqual([
      expect.stringContaining('(more than 9 decimal places)'),
      expect.stringContaining('(from 10^29)'),
    ]);
  });
});

describe('sensitive columns', () => {
  const kindOf = (column, table = 't') =>
    reviewOf(`CREATE TABLE ${table} (id int PRIMARY KEY, ${column})`).sensitive[0]?.kind;

  it.each([
    ['password_digest text', 'credentials'],
    ['encrypted_password varchar(128)', 'credentials'],
    ['"apiKey" uuid', 'credentials'],
    ['client_secret bytea', 'credentials'],
    ['email text', 'personal'],
    ['date_of_birth date', 'personal'],
    ['tax_id text', 'personal'],
    ['last_sign_in_ip inet', 'personal'],
    ['password_changed_at timestamp', undefined],
    ['email_verified boolean', undefined],
    ['token_type text', undefined],
    ['total_tokens integer', undefined],
    ['tax_id bigint', undefined],
    ['address_id uuid', undefined],
    ['idempotency_key text', undefined],
    ['key text', undefined],
    ['zip_file text', undefined],
  ])('%s: %s', (column, kind) => expect(kindOf(column)).toBe(kind));

  it('takes a plain name for a credential in a table of them', () => {
    expect(kindOf('key text', 'api_keys')).toBe('credentials');
  });

  it('are left out, except where a key needs them', () => {
    const ddl = 'CREATE TABLE sessions (token text PRIMARY KEY, secret text)';
    const review = reviewOf(ddl, peerdb(), leaveOutSensitive({}, reviewOf(ddl).sensitive));
    expect(review.choices.leftOut.map(placeName)).toEqual(['sessions.secret']);
    expect(review.sensitive).toMatchObject([{ column: 'token', inKey: true }]);
  });
});
