import { whenHolding, whenTextIs } from '../../../destinations/columns/holding';
import { lengthLimit } from '../../../destinations/columns/text';
import { MYSQL_TEXT_BYTES } from '../../../destinations/mysql';
import { destinationOf } from '../../../destinations/registry';
import { packBits } from '../../../encodings/debezium';
import { underlying } from '../../../model/types';
import type { Context } from '../../../rules/context';
import { BASE64 } from '../../../rules/hazard-rule';
import { whenMatches } from '../../../rules/hazards/hazard';
import type { Entry, OwnQuirk } from '../../../rules/quirks';
import { REFUSED, type Step } from '../../../rules/rule';
import { FILES } from '../evidence';
import { STAGED } from '../targets';
import { LONG_VALUES, sentText } from './text-columns';

const NULL_TOKEN = '__artie_null_value';

const BACKSLASHES = {
  id: 'backslash',
  title: 'Backslashes are sent doubled',
  values: ({ type }) => whenHolding(type, '\\', 'a\\b'),
  becomes: (value) => value.replaceAll('\\', '\\\\'),
  at: ({ to }) => (to === 'bigquery' ? FILES.bigquery : FILES.staging),
} satisfies Partial<OwnQuirk>;

const STRINGS: readonly Entry[] = [
  LONG_VALUES,
  {
    id: 'null-token',
    to: STAGED,
    title: 'Artie’s own word for NULL loads as NULL',
    message: `The text ${NULL_TOKEN} stands for NULL in the staging files, so it should load as NULL.`,
    values: ({ type }) => whenTextIs(type, NULL_TOKEN),
    becomes: null,
    fix: { text: 'Keep that text out of the source.' },
    unconfirmed: 'It is inferred from the options of the load.',
    at: FILES.snowflake,
  },
  {
    ...BACKSLASHES,
    // BigQuery's Storage Write API and Redshift's CSV format have no escapes, so nothing undoes the doubling there.
    to: ['bigquery', 'redshift'],
    verdict: 'reshaped',
    prominent: true,
    message: 'Each backslash is sent doubled, and {destination} stores both.',
    fix: { text: 'Replace each pair of backslashes with one in a view.' },
  },
  {
    ...BACKSLASHES,
    to: STAGED,
    verdict: 'unknown',
    message: 'Each backslash is sent doubled, and we don’t know whether {destination} stores one or two.',
    fix: { text: 'Replicate a row with a backslash and look at what is stored.' },
    unconfirmed: 'The value shown is the one that is sent.',
  },
];

function base64InMysql(context: Context): Step {
  const column = { destination: destinationOf(context.to), type: context.column, source: underlying(context.type) };
  return lengthLimit({ ...column, sql: sentText(context) }, { size: MYSQL_TEXT_BYTES, unit: 'byte' });
}

const BYTES: readonly Entry[] = [
  {
    hazard: 'bytes-encoded',
    id: 'base64',
    becomes: BASE64,
    fix: ({ to }) =>
      to === 'postgres' || to === 'databricks'
        ? { text: 'Have Artie write the bytes themselves.', setting: { name: 'writeRawBinaryValues', value: 'true' } }
        : { text: 'Decode it in a view in the destination.' },
  },
  LONG_VALUES,
  { to: ['mysql'], into: /^TEXT$/, step: base64InMysql },
];

const BITS: readonly Entry[] = [
  { hazard: 'bit-as-boolean', kinds: 'bool', becomes: (value) => String(value === '1'), last: true },
  {
    id: 'empty-bits-stop',
    types: 'varbit',
    title: 'An empty bit string stops the load',
    message: 'Artie’s Reader reads the bits as a number, and stops if there are none.',
    values: whenMatches('', '^$'),
    becomes: REFUSED,
  },
  { hazard: 'bits-leading-zeros', id: 'bits-length' },
  { hazard: 'bits-as-base64', id: 'bits', becomes: packBits },
];

export const TEXTS: readonly Entry[] = [
  { types: 'bytea', kinds: 'string', quirks: BYTES, last: true },
  { types: 'bit varbit', at: FILES.readerBits, quirks: BITS, last: true },
  { kinds: 'string', quirks: STRINGS },
];
