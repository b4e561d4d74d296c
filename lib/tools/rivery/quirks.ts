import { whenLongerThan } from '../../rules/conditions';
import { ROUNDED } from '../../rules/hazard-rule';
import type { Entry, OwnQuirk } from '../../rules/quirks';
import { UNKNOWN } from '../../rules/rule';
import { POSTGIS } from '../../rules/type-pattern';
import { SHORT_PLACES } from '../../sources/rivery/types';
import { PAGE } from './evidence';

// Rivery publishes no value formats. These quirks mark the values for which the format decides what arrives.

const TRY_IT = { text: 'Load a few such rows first and compare, or cast the column to text in a custom query.' };

const NOT_A_RIVERY_TYPE: OwnQuirk = {
  if: ({ foreign }) => foreign !== undefined,
  id: 'fall-back',
  title: 'Falls back to STRING',
  verdict: 'reshaped',
  message: ({ foreign }) => `${foreign?.name} is not one of Rivery’s types, so it is loaded as a string.`,
  fix: { text: 'Cast or parse it in a view in the destination.' },
};

/** For the types that fall back to STRING. */
export const FALL_BACK_QUIRKS: readonly Entry[] = [
  NOT_A_RIVERY_TYPE,
  {
    // A driver decodes these, so Postgres's own text is only one of the spellings that could arrive.
    types: `array composite range multirange unknown bytea interval money hstore timetz ${POSTGIS}`,
    id: 'text-spelling',
    title: 'The text’s spelling is not published',
    message: 'The type falls back to STRING, and Rivery does not publish how it spells such a value.',
    becomes: UNKNOWN,
    fix: TRY_IT,
  },
];

export const QUIRKS: readonly Entry[] = [
  {
    // By its definition, a SHORTDECIMAL should have no tenth place.
    hazard: 'numeric-fraction',
    foreign: ['SHORTDECIMAL'],
    id: 'short-decimal',
    size: { precision: 38, scale: SHORT_PLACES },
    reach: 'edge',
    becomes: ROUNDED,
    fix: { text: 'Map the column as LONGDECIMAL.' },
    at: PAGE,
    unconfirmed:
      'The rounding is BigQuery’s. Rivery’s docs do not say whether it cuts the value or widens the column first.',
  },
  { hazard: 'float-nan', kinds: 'FLOAT', id: 'float-nan', becomes: UNKNOWN, fix: TRY_IT },
  {
    to: ['redshift'],
    // 65 characters of four bytes pass the limit.
    types: 'text citext varchar() varchar(65..) bpchar() bpchar(65..)',
    id: 'varchar-length',
    title: 'The VARCHAR’s length is not published',
    prominent: true,
    message: 'A bare VARCHAR in Redshift holds 256 bytes, and Rivery does not publish the length that it declares.',
    values: whenLongerThan(256, 'a value of more than 256 bytes', () => '😀'.repeat(65)),
    becomes: UNKNOWN,
    fix: { text: 'Check the column’s length in Rivery’s mapping before the first load.' },
  },
  {
    types: 'timestamptz',
    if: ({ to }) => to !== 'bigquery',
    id: 'zone-dropped',
    title: 'The column has no time zone',
    verdict: 'reshaped',
    message: 'The instant arrives in a TIMESTAMP, which holds a clock reading with no zone.',
    fix: { text: 'Check on one row that the reading is in UTC.' },
    unconfirmed: 'Rivery does not publish the zone that it writes timestamps in; UTC is shown.',
  },
];
