import { deploymentPlan } from '../../lib/plan';
import { catalogOf, peerdb } from '../review/support';

/** The plan, with `file(name)` for a file's text. */
export async function planOf(schema, route = peerdb(), choices = {}, more = {}) {
  const plan = await deploymentPlan({ catalog: catalogOf(schema), route, choices, ...more });
  return { ...plan, file: (name) => plan.files.find((file) => file.name === name)?.text };
}

/** Every kind of table that a publication can trip over. Each has a column `n` to update. */
export const AWKWARD = `
CREATE TABLE keyed (id int PRIMARY KEY, n int);
CREATE TABLE large (id int PRIMARY KEY, body jsonb, n int);
CREATE TABLE keyless (n int);
CREATE TABLE keyless_large (body text, n int);
CREATE TABLE coded (code int NOT NULL UNIQUE, n int);
CREATE TABLE coded_large (code int NOT NULL UNIQUE, body text, n int);
CREATE TABLE nullable_code (code int UNIQUE, n int);
CREATE TABLE deferred (id int PRIMARY KEY DEFERRABLE, n int);
CREATE TABLE nothing (id int PRIMARY KEY, n int);
ALTER TABLE nothing REPLICA IDENTITY NOTHING;
CREATE TABLE nothing_keyless (n int);
ALTER TABLE nothing_keyless REPLICA IDENTITY NOTHING;
CREATE TABLE indexed (code int NOT NULL CONSTRAINT indexed_code UNIQUE, body text, n int);
ALTER TABLE indexed REPLICA IDENTITY USING INDEX indexed_code;
CREATE TABLE whole_row (code int NOT NULL UNIQUE, n int);
ALTER TABLE whole_row REPLICA IDENTITY FULL;
CREATE UNLOGGED TABLE scratch (id int PRIMARY KEY, n int);
CREATE TABLE computed (id int PRIMARY KEY, body text, n int, twice int GENERATED ALWAYS AS (n * 2) STORED);
CREATE TABLE parent (id int PRIMARY KEY, n int);
CREATE TABLE child () INHERITS (parent);
CREATE TABLE events (id int PRIMARY KEY, body text, n int) PARTITION BY RANGE (id);
CREATE TABLE events_old PARTITION OF events FOR VALUES FROM (0) TO (10);
CREATE TABLE events_new PARTITION OF events DEFAULT PARTITION BY HASH (id);
CREATE TABLE events_new_0 PARTITION OF events_new FOR VALUES WITH (MODULUS 1, REMAINDER 0);
ALTER TABLE events_old REPLICA IDENTITY NOTHING;
CREATE TABLE logs (id int NOT NULL, n int) PARTITION BY RANGE (id);
ALTER TABLE logs REPLICA IDENTITY FULL;
CREATE TABLE logs_all PARTITION OF logs DEFAULT;
CREATE TABLE readings (id int NOT NULL UNIQUE, n int) PARTITION BY RANGE (id);
CREATE TABLE readings_all PARTITION OF readings DEFAULT;
CREATE TABLE listed (id int PRIMARY KEY, body text, n int);
CREATE PUBLICATION theirs FOR TABLE listed (id, n), whole_row WHERE (n > 0);
`;
