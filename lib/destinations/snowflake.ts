import { plainPrinter } from '../model/plain';
import { fractionDigits, integerDigits } from '../model/text/decimal';
import { type BaseType, type PgType, underlying } from '../model/types';
import { chain, print, REFUSED, rule, type Step, UNKNOWN } from '../rules/rule';
import { whenSridOtherThan } from '../rules/shapes';
import { type ExactNumbers, whenKeyRepeats, whenNumberTooWide } from './columns/json';
import { decimalColumn, decimalSize } from './columns/numbers';
import { flatShapes, sphericalShapes, TO_LONGITUDE_LATITUDE } from './columns/spatial';
import { textColumn } from './columns/text';
import { fourDigitYears, timeOfDay } from './columns/times';
import { type Destination, doubleQuoted } from './destination';

const UNUSABLE = /^(?:CONSTRAINT|CURRENT_(?:DATE|TIME|TIMESTAMP|USER)|LOCALTIME|LOCALTIMESTAMP)$/;

export const snowflake: Destination = {
  id: 'snowflake',
  name: 'Snowflake',
  evidence: {
    kind: 'docs',
    label: 'Snowflake’s documentation; not tested against Snowflake',
    url: 'https://docs.snowflake.com/en/sql-reference/intro-summary-data-types',
  },
  typeKey: (type) =>
    type
      .replace(/^(?:INT|INTEGER|NUMBER|NUMERIC)$/i, 'NUMBER(38,0)')
      .replace(/^NUMERIC/i, 'NUMBER')
      .replace(/^(?:STRING|TEXT)$/i, 'VARCHAR')
      .replace(/^TIMESTAMP$/i, 'TIMESTAMP_NTZ'),
  dialect: { quote: doubleQuoted },
  refusesName(name) {
    if (UNUSABLE.test(name)) return 'is a reserved word';
    return name.length > 255 ? 'is longer than 255 characters' : undefined;
  },
};

const { evidence } = snowflake;

const PLAIN_DECIMALS: ExactNumbers = {
  test: (text) => !/e/i.test(text) && integerDigits(text) + fractionDigits(text) <= 38,
  sql: (spelled, n) => `(${spelled} !~ '[eE]' AND length(ltrim(trunc(abs(${n}))::text, '0')) + min_scale(${n}) <= 38)`,
};

function variantColumn(source: BaseType): Step {
  const repeats = whenKeyRepeats(source);
  return chain(
    repeats &&
      rule({
        ...repeats,
        id: 'snowflake.json-duplicate-key',
        title: 'Repeated JSON keys are refused',
        verdict: 'fails',
        reach: 'edge',
        message: 'Snowflake refuses an object that has a key twice, unless the loader allows it.',
        becomes: REFUSED,
        fix: { text: 'Make the column jsonb.' },
        evidence,
      }),
    rule({
      ...whenNumberTooWide(PLAIN_DECIMALS),
      id: 'snowflake.json-wide-number',
      title: 'Long numbers in JSON do not fit',
      verdict: 'lossy',
      reach: 'edge',
      message: 'Snowflake keeps a JSON number of more than 38 digits as a 64-bit float, in a spelling of its own.',
      becomes: UNKNOWN,
      fix: { text: 'Write long numbers as JSON strings.' },
      evidence,
    }),
  );
}

const BINARY_BYTES = 8 * 1024 * 1024;

/** A BINARY that is declared without a length, sent a bytea in Postgres's hex. */
export const BINARY_LENGTH: Step = rule({
  id: 'snowflake.binary-length',
  title: 'Bytes over 8 MB are refused',
  verdict: 'fails',
  reach: 'edge',
  message: 'A BINARY without a length holds 8 MB, so a longer value will not load.',
  witness: { describe: 'a value of more than 8 MB', make: () => `\\x${'00'.repeat(BINARY_BYTES + 1)}` },
  when: (value) => value.length > 2 + 2 * BINARY_BYTES,
  predicate: (column) => `octet_length(${column}) > ${BINARY_BYTES}`,
  becomes: REFUSED,
  fix: { text: 'Create the table beforehand with the column as BINARY(67108864), which holds 64 MB.' },
  evidence,
  unconfirmed: 'The refusal is inferred from the default length that Snowflake documents.',
});

function geographyColumn(source: BaseType): Step {
  const foreign = whenSridOtherThan(source, [0, 4326]);
  const refused =
    foreign &&
    rule({
      ...foreign,
      id: 'snowflake.other-srid',
      title: 'Another SRID is refused',
      verdict: 'fails',
      message: 'A Snowflake GEOGRAPHY refuses any SRID but 4326.',
      becomes: REFUSED,
      fix: TO_LONGITUDE_LATITUDE,
      evidence,
    });
  return sphericalShapes(snowflake, source, refused);
}

/** A scalar sent unchanged into a column of this type. A shape stays hex EWKB for the tool to print. */
export function storeInSnowflake(column: string, type: PgType): Step {
  const source = underlying(type);
  const name = column.toUpperCase();
  if (/^(?:STRING|TEXT|VARCHAR|CHAR)$/.test(name) || source.kind !== 'base') return textColumn(snowflake, source);
  if (/^(?:NUMBER|NUMERIC)/.test(name) && source.name === 'numeric') {
    return decimalColumn(snowflake, source, decimalSize(name) ?? { precision: 38, scale: 0 }, 'rounded');
  }
  if (/^(?:DATE|TIMESTAMP)/.test(name)) return fourDigitYears(snowflake, source, 'unknown');
  if (name === 'TIME') return timeOfDay(snowflake);
  if (name === 'VARIANT' && source.name.startsWith('json')) return variantColumn(source);
  if (name === 'BINARY' && source.name === 'bytea') return chain(BINARY_LENGTH, print(plainPrinter(source)));
  if (name === 'GEOMETRY') return flatShapes(snowflake, source);
  return name === 'GEOGRAPHY' ? geographyColumn(source) : print(plainPrinter(source));
}
