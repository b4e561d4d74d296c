import type { Setting } from '../tool';

/** These plugins follow only the changes that they hold to be safe. */
export const STRICT = ['postgres', 'snowflake', 'clickhouse', 'duckdb'];

export const SETTINGS: readonly Setting[] = [
  {
    name: 'migrate_mode',
    description: 'With forced, a schema change that cannot be applied drops the table. With safe, it stops the sync.',
    choices: ['safe', 'forced'],
    default: 'safe',
    to: STRICT,
    scope: 'table',
  },
];
