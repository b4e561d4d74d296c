import { storeInBigQuery } from '../../destinations/bigquery';
import { textColumn } from '../../destinations/columns/text';
import { refusesInfinity } from '../../destinations/columns/times';
import { storeInPostgres } from '../../destinations/postgres';
import { redshift } from '../../destinations/redshift';
import { storeInSnowflake } from '../../destinations/snowflake';
import { plainPrinter } from '../../model/plain';
import type { PgType } from '../../model/types';
import type { Evidence } from '../../rules/cause';
import { chain, print, type Step } from '../../rules/rule';
import type { Kind } from '../../sources/rivery/types';
import { PAGE, POSTGRES_PAGE, REDSHIFT_PAGE, SNOWFLAKE_PAGE } from './evidence';

export interface Cell {
  /** As the destination accepts it; null where the page leaves it open. */
  readonly type: string | null;
  readonly asPrinted?: string;
  /** Where `type` is null, why. */
  readonly unconfirmed?: string;
}

export interface Target {
  readonly page: Evidence;
  readonly cells: Readonly<Partial<Record<Kind, Cell>>>;
  /** The page says that an unsupported type becomes a string. */
  readonly fallsBack?: boolean;
  /** The Rivery names that its page maps itself, though the BigQuery page does not. */
  readonly alsoNames?: readonly string[];
  readonly store: (column: string, source: PgType) => Step;
}

const cell = (asPrinted: string, type = asPrinted, unconfirmed?: string): Cell => ({ type, asPrinted, unconfirmed });

const SNOWFLAKE_DECIMAL: Cell = {
  type: null,
  unconfirmed:
    'One edition of Rivery’s Snowflake page pairs DECIMAL with NUMBER and NUMERIC with FLOAT, and none gives a scale.',
};
const ONE_OF_SEVERAL = 'Rivery’s Redshift page lists several types for this one, and does not say which it creates.';

const TARGETS: Readonly<Record<string, Target>> = {
  bigquery: {
    page: PAGE,
    fallsBack: true,
    store: storeInBigQuery,
    cells: {
      STRING: cell('STRING'),
      INTEGER: cell('INTERGER', 'INT64'),
      FLOAT: cell('FLOAT', 'FLOAT64'),
      BOOLEAN: cell('BOOLEAN', 'BOOL'),
      TIMESTAMP: cell('TIMESTAMP'),
      DATE: cell('DATE'),
      TIME: cell('TIME'),
      RECORD: cell('STRING'),
      SHORTDECIMAL: cell('NUMERIC'),
      LONGDECIMAL: cell('BIGNUMERIC'),
    },
  },
  snowflake: {
    page: SNOWFLAKE_PAGE,
    fallsBack: true,
    alsoNames: ['OBJECT', 'VARIANT'],
    store: storeInSnowflake,
    cells: {
      STRING: cell('STRING'),
      INTEGER: cell('NUMBER'),
      FLOAT: cell('FLOAT'),
      BOOLEAN: cell('BOOLEAN'),
      TIMESTAMP: cell('TIMESTAMP', 'TIMESTAMP', 'Boomi’s edition of the page pairs TIMESTAMP with DATE instead.'),
      DATE: cell('DATE'),
      TIME: cell('TIME', 'TIME', 'Only one edition of the page has a row for TIME.'),
      RECORD: cell('VARIANT'),
      SHORTDECIMAL: SNOWFLAKE_DECIMAL,
      LONGDECIMAL: SNOWFLAKE_DECIMAL,
    },
  },
  redshift: {
    page: REDSHIFT_PAGE,
    alsoNames: ['JSON'],
    store: (column, source) =>
      column === 'VARCHAR'
        ? textColumn(redshift, source)
        : chain(/^(?:DATE|TIMESTAMP)$/.test(column) && refusesInfinity(redshift), print(plainPrinter(source))),
    cells: {
      STRING: cell('VARCHAR', 'VARCHAR', ONE_OF_SEVERAL),
      INTEGER: cell('BIGINT', 'BIGINT', ONE_OF_SEVERAL),
      FLOAT: cell('FLOAT', 'FLOAT', ONE_OF_SEVERAL),
      BOOLEAN: cell('BOOLEAN'),
      TIMESTAMP: cell('TIMESTAMP'),
      DATE: cell('DATE'),
      RECORD: cell(
        'SUPER',
        'SUPER',
        'The column is SUPER only once you switch its mapping in Rivery from Object to JSON.',
      ),
    },
  },
  postgres: {
    page: POSTGRES_PAGE,
    store: storeInPostgres,
    cells: { RECORD: cell('JSON', 'json', 'The page speaks of a JSON type, which may be json or jsonb.') },
  },
};

export function targetOf(to: string): Target {
  const target = TARGETS[to];
  if (!target) throw new Error(`Rivery has no route to ${to}.`);
  return target;
}
