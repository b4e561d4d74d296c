import type { Evidence } from '../../rules/cause';
import type { Remark, TypeRow } from '../mapping';
import type { TypeTable } from '../mapping/type-table';
import { PAGE, POSTGRES_PAGE, REDSHIFT_PAGE, SNOWFLAKE_PAGE } from './evidence';

export const PAGES: Readonly<Record<string, Evidence>> = {
  bigquery: PAGE,
  snowflake: SNOWFLAKE_PAGE,
  redshift: REDSHIFT_PAGE,
  postgres: POSTGRES_PAGE,
};

/** For a cell: the destination's page gives no type. */
const NONE = undefined;

/** Each cell is as the destination's page prints it. */
const ROWS: readonly TypeRow[] = [
  { kinds: 'STRING', column: ['STRING', 'STRING', 'VARCHAR', NONE] },
  { kinds: 'INTEGER', column: ['INTERGER', 'NUMBER', 'BIGINT', NONE] },
  { kinds: 'FLOAT', column: ['FLOAT', 'FLOAT', 'FLOAT', NONE] },
  { kinds: 'BOOLEAN', column: ['BOOLEAN', 'BOOLEAN', 'BOOLEAN', NONE] },
  { kinds: 'TIMESTAMP', column: ['TIMESTAMP', 'TIMESTAMP', 'TIMESTAMP', NONE] },
  { kinds: 'DATE', column: ['DATE', 'DATE', 'DATE', NONE] },
  { kinds: 'TIME', column: ['TIME', 'TIME', NONE, NONE] },
  { kinds: 'RECORD', column: ['STRING', 'VARIANT', 'SUPER', 'JSON'] },
  { kinds: 'SHORTDECIMAL', column: ['NUMERIC', NONE, NONE, NONE] },
  { kinds: 'LONGDECIMAL', column: ['BIGNUMERIC', NONE, NONE, NONE] },
];

export const TYPES: TypeTable = { destinations: Object.keys(PAGES), types: ROWS };

/** The cells that the destination spells in another way. */
export const SPELLINGS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  bigquery: { INTERGER: 'INT64', FLOAT: 'FLOAT64', BOOLEAN: 'BOOL' },
  postgres: { JSON: 'json' },
};

/** What the pages leave open about a cell. */
export const DOUBTS: readonly Remark[] = [
  {
    to: ['snowflake'],
    kinds: 'TIMESTAMP',
    unconfirmed: 'Boomi’s edition of the docs pairs TIMESTAMP with DATE instead.',
  },
  { to: ['snowflake'], kinds: 'TIME', unconfirmed: 'Only one edition of its docs has a row for TIME.' },
  {
    to: ['snowflake'],
    kinds: 'SHORTDECIMAL LONGDECIMAL',
    unconfirmed:
      'One edition of Rivery’s Snowflake page pairs DECIMAL with NUMBER and NUMERIC with FLOAT, and none gives a scale.',
  },
  {
    to: ['redshift'],
    kinds: 'STRING INTEGER FLOAT',
    unconfirmed: 'Rivery’s Redshift page lists several types for this one, and does not say which it creates.',
  },
  {
    to: ['redshift'],
    kinds: 'RECORD',
    unconfirmed: 'The column is SUPER only once you switch its mapping in Rivery from Object to JSON.',
  },
  { to: ['postgres'], kinds: 'RECORD', unconfirmed: 'Its docs speak of a JSON type, which may be json or jsonb.' },
];

/** The destinations whose pages say that an unsupported type becomes a string. */
export const FALLS_BACK = ['bigquery', 'snowflake'];

/** The Rivery names that a destination's page maps itself, though the BigQuery page does not. */
export const ALSO_NAMED: Readonly<Record<string, readonly string[]>> = {
  snowflake: ['OBJECT', 'VARIANT'],
  redshift: ['JSON'],
};
