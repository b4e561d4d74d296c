import { examplesHolding } from '../../../destinations/columns/holding';
import { lengthLimit } from '../../../destinations/columns/text';
import { MYSQL_TEXT_BYTES } from '../../../destinations/mysql';
import { destinationOf } from '../../../destinations/registry';
import { packBits } from '../../../encodings/debezium';
import { parseBytea, toBase64 } from '../../../model/text/bytes';
import { underlying } from '../../../model/types';
import type { Context } from '../../../rules/context';
import { REPLICATE_AS_TEXT } from '../../../rules/hazards/hazard';
import type { Entry } from '../../../rules/quirks';
import { rule, type Step } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { STAGED } from '../targets';
import { LONG_VALUES, sentText } from './long';

const NULL_TOKEN = '__artie_null_value';

function nullToken({ type }: Context): Step {
  return rule({
    id: 'artie.null-token',
    title: 'Artie’s own word for NULL loads as NULL',
    verdict: 'lossy',
    reach: 'edge',
    message: `The text ${NULL_TOKEN} stands for NULL in the staging files, so it should load as NULL.`,
    witness: examplesHolding(type, NULL_TOKEN),
    when: (value) => value === NULL_TOKEN,
    predicate: (column) => `concat(${column}) = '${NULL_TOKEN}'`,
    becomes: null,
    fix: { text: 'Keep that text out of the source.' },
    evidence: FILES.snowflake,
    unconfirmed: 'It is inferred from the options of the load.',
  });
}

/** BigQuery's Storage Write API and Redshift's CSV format have no escapes, so nothing undoes the doubling there. */
function doubledBackslashes({ type, to, destination }: Context): Step {
  const stayDoubled = to === 'bigquery' || to === 'redshift';
  return rule({
    id: 'artie.backslash',
    title: 'Backslashes are sent doubled',
    reach: 'edge',
    witness: examplesHolding(type, 'a\\b', '\\'),
    when: (value) => value.includes('\\'),
    predicate: (column) => `strpos(concat(${column}), chr(92)) > 0`,
    becomes: (value) => value.replaceAll('\\', '\\\\'),
    evidence: to === 'bigquery' ? FILES.bigquery : FILES.staging,
    ...(stayDoubled
      ? {
          verdict: 'reshaped',
          prominent: true,
          message: `Each backslash is sent doubled, and ${destination} stores both.`,
          fix: { text: 'Replace each pair of backslashes with one in a view.' },
        }
      : {
          verdict: 'unknown',
          message: `Each backslash is sent doubled, and we don’t know whether ${destination} stores one or two.`,
          fix: { text: 'Replicate a row with a backslash and look at what is stored.' },
          unconfirmed: 'The value shown is the one that is sent.',
        }),
  });
}

function base64InMysql(context: Context): Step {
  const column = { destination: destinationOf(context.to), type: context.column, source: underlying(context.type) };
  return lengthLimit({ ...column, sql: sentText(context) }, { size: MYSQL_TEXT_BYTES, unit: 'byte' });
}

const BYTES: readonly Entry[] = [
  {
    hazard: 'bytes-encoded',
    id: 'base64',
    message: 'The bytes arrive as base64 text.',
    becomes: (value) => toBase64(parseBytea(value)),
    fix: ({ to }) =>
      to === 'postgres' || to === 'databricks'
        ? { text: 'Have Artie write the bytes themselves.', setting: { name: 'writeRawBinaryValues', value: 'true' } }
        : { text: 'Decode it in a view in the destination.' },
  },
  LONG_VALUES,
  { to: ['mysql'], into: /^TEXT$/, step: base64InMysql },
];

function leadingZeros({ type }: Context): Step {
  return rule({
    id: 'artie.bits-length',
    title: 'A bit string loses its leading zeros',
    verdict: 'lossy',
    reach: 'ordinary',
    message: 'The bits are sent as a number without a length, so leading zeros are lost.',
    witness: sampleOf(type).replace('1', '0'),
    when: (value) => value.startsWith('0'),
    predicate: (column) => `${column}::text LIKE '0%'`,
    fix: REPLICATE_AS_TEXT,
    evidence: FILES.readerBits,
  });
}

const BITS: readonly Entry[] = [
  {
    hazard: 'other-form',
    id: 'bit-as-boolean',
    kinds: 'bool',
    title: 'A single bit becomes a boolean',
    message: 'A bit(1) arrives as true or false.',
    becomes: (value) => String(value === '1'),
    fix: { text: 'Compare it with true and not with 1.' },
  },
  { types: 'varbit', step: leadingZeros },
  {
    hazard: 'other-form',
    id: 'bits',
    title: 'Bits become base64 text',
    message: 'The bits arrive as base64 text, lowest byte first.',
    becomes: packBits,
    fix: REPLICATE_AS_TEXT,
  },
];

export const TEXTS: readonly Entry[] = [
  { types: 'bytea', kinds: 'string', quirks: BYTES, last: true },
  { types: 'bit varbit', at: FILES.readerBits, quirks: BITS, last: true },
  {
    kinds: 'string',
    quirks: [LONG_VALUES, { to: STAGED, step: nullToken }, { to: [...STAGED, 'bigquery'], step: doubledBackslashes }],
  },
];
