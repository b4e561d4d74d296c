import { InputError } from '../../errors';
import type { PgType } from '../../model/types';
import type { Fix } from '../../rules/cause';
import type { Where } from '../../rules/context';
import { matchesType, RANGES } from '../../rules/type-pattern';
import { switchSetting } from '../settings';
import type { Setting, Settings } from '../tool';

export const DECIMALS = 'decimal.handling.mode';
export const TIMES = 'time.precision.mode';
export const INTERVALS = 'interval.handling.mode';
export const BINARY = 'binary.handling.mode';
export const HSTORE = 'hstore.handling.mode';
export const MONEY_DIGITS = 'money.fraction.digits';
export const UNKNOWN_TYPES = 'include.unknown.datatypes';
export const ON_FAILURE = 'event.converting.failure.handling.mode';
export const DECIMAL_FORMAT = 'decimal.format';
export const NULL_AS_DEFAULT = 'replace.null.with.default';
export const PLACEHOLDER = 'unavailable.value.placeholder';
export const FIELD_NAMES = 'field.name.adjustment.mode';
export const QUOTE_NAMES = 'quote.identifiers';
export const VIA_ROOT = 'publish.via.partition.root';

export const KAFKA = ['kafka'];
export const JDBC = ['postgres'];

/** The version that was run for each choice of the setting `release`, the default first. */
export const RELEASES: Readonly<Record<string, string>> = { '3.7': '3.7.1.Final', '3.6': '3.6.1.Final' };

/** The condition that a setting has one of these values. */
export const when = (name: string, ...values: string[]): Pick<Where, 'settings'> => ({ settings: { [name]: values } });

export const IN_3_6 = when('release', '3.6');
export const IN_3_7 = when('release', '3.7');

export function setting(name: string, value: string, cost?: string): Fix {
  return { text: `Set ${name}=${value}.`, setting: { name, value }, cost };
}

export const DECIMALS_AS_STRINGS = setting(DECIMALS, 'string', 'Every numeric and money column then arrives as text.');
export const UPGRADE = { ...setting('release', '3.7'), text: 'Use release 3.7.' };

/** The types whose mapping the connector's docs state. */
export const DOCUMENTED_TYPES = `bool bit varbit int2 int4 int8 oid float4 float8 numeric money text varchar bpchar citext
  bytea json jsonb xml uuid ltree hstore enum date time timetz timestamp timestamptz interval inet cidr macaddr macaddr8
  ${RANGES} point geometry geography vector halfvec sparsevec`;

const mayBeUnknown = (type: PgType): boolean => !matchesType(DOCUMENTED_TYPES, type);
const only = (types: string) => (type: PgType) => matchesType(types, type);
const DECIMAL_TYPES = only('numeric money numeric[]');

/** The first choice is the default. */
function mode(name: string, choices: string, description: string, affects?: Setting['affects']): Setting {
  const list = choices.split(' ');
  return { name, description, choices: list, default: list[0] ?? '', scope: 'type', affects };
}

export const SETTINGS: readonly Setting[] = [
  mode('release', Object.keys(RELEASES).join(' '), 'The release of Debezium that you run.'),
  mode(DECIMALS, 'precise double string', 'How numeric and money are sent.', DECIMAL_TYPES),
  mode(
    TIMES,
    'adaptive connect isostring nanoseconds structured microseconds adaptive_time_microseconds',
    'How dates, times and timestamps are sent. The mode structured needs release 3.7.',
    only('date time timetz timestamp timestamptz interval date[] time[] timetz[] timestamp[] timestamptz[]'),
  ),
  mode(INTERVALS, 'numeric string', 'Whether an interval is a count of microseconds or ISO text.', only('interval')),
  mode(
    BINARY,
    'bytes base64 base64-url-safe hex',
    'How bytes are sent.',
    (type) => matchesType('bytea', type) || mayBeUnknown(type),
  ),
  mode(HSTORE, 'json map', 'Whether an hstore is a string of JSON or a map.', only('hstore hstore[]')),
  {
    name: MONEY_DIGITS,
    description: 'The decimal places of money, where decimals are precise.',
    default: '2',
    scope: 'type',
    affects: only('money'),
    check(value) {
      if (!/^\d$/.test(value)) throw new InputError(`${MONEY_DIGITS} takes a number from 0 to 9, not "${value}".`);
    },
  },
  {
    ...switchSetting(
      UNKNOWN_TYPES,
      'Sends the text of a type that has no mapping as bytes, in place of leaving it out.',
    ),
    affects: mayBeUnknown,
  },
  mode(
    ON_FAILURE,
    'warn fail skip',
    'Whether an error in converting a value stops the connector.',
    only('numeric time array'),
  ),
  {
    ...mode(DECIMAL_FORMAT, 'BASE64 NUMERIC', 'How JsonConverter prints a Decimal.', DECIMAL_TYPES),
    to: KAFKA,
  },
  {
    ...mode(NULL_AS_DEFAULT, 'true false', 'Whether JsonConverter prints a column’s default in place of NULL.'),
    scope: 'table',
  },
  {
    name: PLACEHOLDER,
    description: 'What an update carries in place of a large value that it did not change (TOAST).',
    default: '__debezium_unavailable_value',
    scope: 'table',
  },
  { ...mode(FIELD_NAMES, 'none avro avro_unicode', 'How column names are made valid for Avro.'), scope: 'table' },
  { ...switchSetting(VIA_ROOT, 'Sends the changes of partitions under their parent’s name.'), scope: 'table' },
  {
    ...switchSetting(QUOTE_NAMES, 'Makes the JDBC sink quote the names of tables and columns.'),
    scope: 'table',
    to: JDBC,
  },
];

/** With its defaults the sink creates no table and only inserts. Our answers are for a sink that keeps a copy. */
export const MIRRORING_SINK: Settings = {
  'schema.evolution': 'basic',
  'insert.mode': 'upsert',
  'primary.key.mode': 'record_key',
  'delete.enabled': 'true',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the sink fills these in
  'collection.name.format': '${source.schema}.${source.table}',
};
