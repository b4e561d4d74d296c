// A billing application's schema, as a Rails team would have it after some years: over 100 tables, most of them with
// timestamps, many with soft deletes, a few without a key, and a partitioned log that pg_partman maintains.

const STAMPS = 'created_at timestamp NOT NULL, updated_at timestamp NOT NULL';
const MONEY = 'amount numeric(12,2) NOT NULL, currency char(3) NOT NULL';

const CORE = {
  accounts: 'name text NOT NULL, status account_status NOT NULL, tax_id text, settings jsonb, deleted_at timestamp',
  users: `account_id bigint NOT NULL, email citext NOT NULL, first_name text, last_name text, password_digest text,
    password_changed_at timestamp, otp_secret text, reset_password_token text, last_sign_in_ip inet,
    email_verified boolean NOT NULL, date_of_birth date, deleted_at timestamp`,
  api_keys: 'account_id bigint NOT NULL, api_key text NOT NULL, token_type text, expires_at timestamp',
  invoices: `account_id bigint NOT NULL, number text NOT NULL, status invoice_status NOT NULL, total numeric(12,2) NOT NULL,
    discount numeric(12,2), due_on date, paid_at timestamp, memo text, deleted_at timestamp`,
  subscriptions: `account_id bigint NOT NULL, plan_id bigint NOT NULL, starts_at timestamp NOT NULL,
    ends_at timestamp NOT NULL, canceled_at timestamp, billing_period interval NOT NULL, deleted_at timestamp`,
  payments: `invoice_id bigint NOT NULL, ${MONEY}, fee numeric(12,4), idempotency_key uuid NOT NULL, response jsonb`,
  bank_accounts: 'account_id bigint NOT NULL, iban text, holder_name text, deleted_at timestamp',
  addresses: 'account_id bigint NOT NULL, street text, city text, postal_code text, country char(2) NOT NULL',
  exchange_rates:
    'base char(3) NOT NULL, quote char(3) NOT NULL, rate numeric NOT NULL, valid_until timestamptz NOT NULL',
  ledger_balances: 'account_id bigint NOT NULL, balance numeric(38,6) NOT NULL, lifetime_total numeric NOT NULL',
  webhook_endpoints: 'account_id bigint NOT NULL, url text NOT NULL, signing_secret text NOT NULL, events text[]',
  webhook_deliveries:
    'endpoint_id bigint NOT NULL, payload jsonb NOT NULL, response_body text, attempts integer NOT NULL',
};

const SUBJECTS = `plan price coupon credit_note refund dispute payout quote order contract wallet tax_rate meter
  entitlement dunning_campaign add_on`.split(/\s+/);

const PARTS = {
  s: `account_id bigint NOT NULL, public_id uuid NOT NULL, name varchar(120) NOT NULL, ${MONEY}, metadata jsonb, deleted_at timestamp`,
  _items: `parent_id bigint NOT NULL, quantity integer NOT NULL, unit_price numeric(12,4) NOT NULL, description text, deleted_at timestamp`,
  _versions: 'parent_id bigint NOT NULL, valid_from timestamptz NOT NULL, valid_to timestamptz, changes jsonb NOT NULL',
  _events: 'parent_id bigint NOT NULL, public_id uuid NOT NULL, kind varchar(40) NOT NULL, actor_id bigint',
  _notes: 'parent_id bigint NOT NULL, author_id bigint NOT NULL, body text NOT NULL, pinned boolean NOT NULL',
  _adjustments: `parent_id bigint NOT NULL, ${MONEY}, reason varchar(80), approved_at timestamp`,
  _settings: 'parent_id bigint NOT NULL, enabled boolean NOT NULL, grace_days integer, locale varchar(10)',
};

const table = (name, columns) => `CREATE TABLE ${name} (id bigint PRIMARY KEY, ${STAMPS}, ${columns});`;

export const BILLING = `
CREATE EXTENSION citext;
CREATE TYPE account_status AS ENUM ('trial', 'active', 'past_due', 'closed');
CREATE TYPE invoice_status AS ENUM ('draft', 'open', 'paid', 'void');
${Object.entries(CORE)
  .map(([name, columns]) => table(name, columns))
  .join('\n')}
${SUBJECTS.flatMap((subject) => Object.entries(PARTS).map(([part, columns]) => table(subject + part, columns))).join('\n')}
CREATE TABLE schema_migrations (version varchar(255) NOT NULL);
CREATE UNIQUE INDEX unique_schema_migrations ON schema_migrations (version);
CREATE TABLE coupons_plans (coupon_id bigint NOT NULL, plan_id bigint NOT NULL, UNIQUE (coupon_id, plan_id));
CREATE TABLE import_errors (line integer, message varchar(200));
CREATE TABLE usage_records (id bigint, recorded_at timestamptz, units numeric(20,6) NOT NULL, PRIMARY KEY (id, recorded_at))
  PARTITION BY RANGE (recorded_at);
CREATE TABLE usage_records_p2026 PARTITION OF usage_records FOR VALUES FROM ('2026-01-01') TO ('2027-01-01');
CREATE SCHEMA partman;
CREATE TABLE partman.part_config (parent_table text PRIMARY KEY, retention text);
CREATE TABLE partman.maintenance_log (ran_at timestamptz, outcome varchar(20));
`;
