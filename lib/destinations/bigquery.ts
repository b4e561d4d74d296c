import { plainPrinter } from '../model/plain';
import { type Member, parseJson, printJson } from '../model/text/json';
import { type BaseType, type PgType, underlying } from '../model/types';
import { chain, nullRule, print, REFUSED, rule, type Step, UNKNOWN } from '../rules/rule';
import { whenSridOtherThan } from '../rules/shapes';
import { INTEGERS_OF_64_BITS, whenDeeperThan, whenKeyRepeats, whenNumberTooWide } from './columns/json';
import { decimalColumn, decimalSize } from './columns/numbers';
import { sphericalShapes, TO_LONGITUDE_LATITUDE } from './columns/spatial';
import { textColumn } from './columns/text';
import { fourDigitYears, timeOfDay } from './columns/times';
import { backticked, type Destination } from './destination';

const RESERVED_PREFIX =
  /^(?:_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER|_CHANGE_SEQUENCE_NUMBER|_CHANGE_TYPE|_CHANGE_TIMESTAMP)/i;
const MAX_JSON_DEPTH = 500;

export const bigquery: Destination = {
  id: 'bigquery',
  name: 'BigQuery',
  evidence: {
    kind: 'docs',
    label: 'BigQuery’s documentation; not tested against BigQuery',
    url: 'https://docs.cloud.google.com/bigquery/docs/reference/standard-sql/data-types',
  },
  typeKey: (type) => type.replace(/\bINT\b/i, 'INT64'),
  dialect: { quote: backticked, keySuffix: 'NOT ENFORCED' },
  refusesName(name) {
    const character = /[^\p{L}\p{N}\p{M}\p{Pc}\p{Pd}\s&%=+:'<>#|]/u.exec(name)?.[0];
    if (character) return `has the character ${character}`;
    const prefix = RESERVED_PREFIX.exec(name)?.[0];
    if (prefix) return `starts with the reserved prefix ${prefix}`;
    return name.length > 300 ? 'is longer than 300 characters' : undefined;
  },
  nameKey: (name) => name.toLowerCase(),
  maxColumns: 10_000,
};

const { evidence } = bigquery;

function jsonColumn(source: BaseType): Step {
  const repeats = whenKeyRepeats(source);
  const firstOfEach = (members: readonly Member[]): Member[] => [...new Map([...members].reverse())].reverse();
  return chain(
    rule({
      ...whenDeeperThan(MAX_JSON_DEPTH),
      id: 'bigquery.json-depth',
      title: 'Deep JSON is refused',
      verdict: 'fails',
      reach: 'edge',
      message: `BigQuery refuses JSON nested more than ${MAX_JSON_DEPTH} levels deep.`,
      becomes: REFUSED,
      fix: { text: 'Replicate the document as text.' },
      evidence,
    }),
    rule({
      ...whenNumberTooWide(INTEGERS_OF_64_BITS),
      id: 'bigquery.json-wide-number',
      title: 'Long numbers in JSON do not fit',
      verdict: 'unknown',
      reach: 'edge',
      message: 'BigQuery rounds or refuses a JSON number that no 64-bit type holds, depending on how it is loaded.',
      becomes: UNKNOWN,
      fix: { text: 'Write long numbers as JSON strings.' },
      evidence,
    }),
    repeats &&
      rule({
        ...repeats,
        id: 'bigquery.json-duplicate-key',
        title: 'Repeated JSON keys are dropped',
        verdict: 'lossy',
        reach: 'edge',
        message: 'Of a key that an object has twice, BigQuery keeps the first; Postgres reads the last.',
        becomes: (value) => printJson(parseJson(value), { members: firstOfEach }),
        fix: { text: 'Make the column jsonb.' },
        evidence,
      }),
  );
}

function geographyColumn(source: BaseType): Step {
  const foreign = whenSridOtherThan(source, [0, 4326]);
  const dropped =
    foreign &&
    rule({
      ...foreign,
      id: 'bigquery.srid-dropped',
      title: 'The reference system is lost',
      verdict: 'lossy',
      message: 'BigQuery has no SRIDs, so coordinates of another system are taken for WGS 84 degrees.',
      fix: TO_LONGITUDE_LATITUDE,
      evidence,
    });
  return sphericalShapes(bigquery, source, dropped);
}

/** Whether BigQuery takes the precision and scale of a NUMERIC or BIGNUMERIC. */
export function isBigQueryDecimal(column: string): boolean {
  const { precision, scale } = decimalSize(column) ?? { precision: 1, scale: 0 };
  const [maxScale, maxWhole] = /^BIG/i.test(column) ? [38, 38] : [9, 29];
  return scale >= 0 && scale <= maxScale && precision >= Math.max(1, scale) && precision <= scale + maxWhole;
}

/**
 * A scalar sent unchanged into a column of this type. A shape stays hex EWKB for the tool to print.
 * A bare BIGNUMERIC is taken as (76,38): it holds some, but not all, numbers of 39 whole digits.
 */
export function storeInBigQuery(column: string, type: PgType): Step {
  const source = underlying(type);
  const name = column.toUpperCase();
  if (name === 'STRING' || source.kind !== 'base') return textColumn(bigquery, source);
  if (name.includes('NUMERIC') && source.name === 'numeric') {
    const bare = name === 'NUMERIC' ? { precision: 38, scale: 9 } : { precision: 76, scale: 38 };
    return decimalColumn(bigquery, source, decimalSize(name) ?? bare, 'rounded');
  }
  if (/^(?:DATE|DATETIME|TIMESTAMP)$/.test(name)) return fourDigitYears(bigquery, source, 'fails');
  if (name === 'TIME') return timeOfDay(bigquery);
  if (name === 'JSON') return jsonColumn(source);
  return name === 'GEOGRAPHY' ? geographyColumn(source) : print(plainPrinter(source));
}

/** What an ARRAY column makes of a NULL array. */
export const NULL_INTO_BIGQUERY_ARRAY: Step = nullRule({
  id: 'bigquery.null-array',
  title: 'A NULL array becomes an empty one',
  verdict: 'lossy',
  reach: 'ordinary',
  message: 'BigQuery stores a NULL array as an empty one.',
  becomes: '[]',
  fix: { text: 'If NULL and empty mean different things, keep that in a boolean column too.' },
  evidence,
});
