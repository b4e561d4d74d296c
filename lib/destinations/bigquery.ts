import { type Member, parseJson, printJson } from '../model/text/json';
import type { BaseType } from '../model/types';
import type { DecimalSize } from '../rules/conditions';
import { chain, nullRule, REFUSED, rule, type Step, UNKNOWN } from '../rules/rule';
import { whenSridOtherThan } from '../rules/shapes';
import { list } from './columns/arrays';
import { FLOAT64 } from './columns/floats';
import { depthLimit, document, INTEGERS_OF_64_BITS, whenKeyRepeats, whenNumberTooWide } from './columns/json';
import { decimal, decimalSize, integer } from './columns/numbers';
import { BOOLEAN } from './columns/scalars';
import { sphericalShapes, TO_LONGITUDE_LATITUDE } from './columns/spatial';
import { binary, limitedText } from './columns/text';
import { date, FOUR_DIGIT_YEARS, time, timestamp } from './columns/times';
import { backticked, type Destination } from './destination';
import { type Column, type ColumnTypes, taking, unknownColumn, withColumns } from './store';

const RESERVED_PREFIX =
  /^(?:_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER|_CHANGE_SEQUENCE_NUMBER|_CHANGE_TYPE|_CHANGE_TIMESTAMP)/i;
const MAX_JSON_DEPTH = 500;

const COLUMN_TYPES: ColumnTypes = {
  'BOOL|BOOLEAN': BOOLEAN,
  'INT64|INT|INTEGER|BIGINT|SMALLINT': integer(64),
  'NUMERIC|DECIMAL': decimal({ usual: [38, 9], allows: allowsDecimal(9, 29) }),
  // A bare one also holds some, but not all, numbers of 39 whole digits.
  'BIGNUMERIC|BIGDECIMAL': decimal({ usual: [76, 38], allows: allowsDecimal(38, 38) }),
  'FLOAT64|FLOAT': FLOAT64,
  STRING: limitedText('character'),
  BYTES: binary(),
  DATE: date(FOUR_DIGIT_YEARS),
  TIME: time(),
  DATETIME: timestamp({ range: FOUR_DIGIT_YEARS }),
  TIMESTAMP: timestamp({ range: FOUR_DIGIT_YEARS, zoned: true }),
  JSON: document(jsonColumn),
  GEOGRAPHY: taking(/^(?:geometry|geography)$/, geographyColumn),
  'ARRAY<.*>': arrayColumn,
};

export const bigquery: Destination = withColumns(COLUMN_TYPES, {
  id: 'bigquery',
  name: 'BigQuery',
  evidence: {
    kind: 'docs',
    label: 'BigQuery’s documentation; not tested against BigQuery',
    url: 'https://docs.cloud.google.com/bigquery/docs/reference/standard-sql/data-types',
  },
  typeKey: (type) =>
    type
      .replace(/\b(?:INT|INTEGER|BIGINT|SMALLINT)\b/i, 'INT64')
      .replace(/\bFLOAT\b/i, 'FLOAT64')
      .replace(/\bBOOLEAN\b/i, 'BOOL')
      .replace(/\b(BIG)?DECIMAL\b/i, '$1NUMERIC'),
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
  refusesTable({ name }) {
    const character = /[^\p{L}\p{M}\p{N}\p{Pc}\p{Pd}\p{Zs}]/u.exec(name)?.[0];
    return character && `A table’s name cannot have the character ${JSON.stringify(character)}.`;
  },
});

const { evidence } = bigquery;

function jsonColumn({ source }: Column<BaseType>): Step {
  const repeats = whenKeyRepeats(source);
  const firstOfEach = (members: readonly Member[]): Member[] => [...new Map([...members].reverse())].reverse();
  return chain(
    depthLimit(bigquery, MAX_JSON_DEPTH),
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
        hazard: 'json-duplicate-key',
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

function geographyColumn({ source }: Column<BaseType>): Step {
  const foreign = whenSridOtherThan(source, [0, 4326]);
  const dropped =
    foreign &&
    rule({
      ...foreign,
      id: 'bigquery.srid-dropped',
      hazard: 'srid-dropped',
      title: 'The reference system is lost',
      verdict: 'lossy',
      message: 'BigQuery has no SRIDs, so coordinates of another system are taken for WGS 84 degrees.',
      fix: TO_LONGITUDE_LATITUDE,
      evidence,
    });
  return sphericalShapes(bigquery, source, dropped);
}

function allowsDecimal(maxScale: number, maxWhole: number): (size: DecimalSize) => boolean {
  return ({ precision, scale }) =>
    scale >= 0 && scale <= maxScale && precision >= Math.max(1, scale) && precision <= scale + maxWhole;
}

/** Whether BigQuery takes the precision and scale of a NUMERIC or BIGNUMERIC. */
export function isBigQueryDecimal(column: string): boolean {
  const allows = /^BIG/i.test(column) ? allowsDecimal(38, 38) : allowsDecimal(9, 29);
  return allows(decimalSize(column) ?? { precision: 1, scale: 0 });
}

function arrayColumn(column: Column): Step {
  const nullElement = nullRule({
    id: 'bigquery.null-element',
    hazard: 'null-element',
    title: 'NULL elements are refused',
    verdict: 'fails',
    reach: 'edge',
    message: 'BigQuery refuses an array that has a NULL element.',
    becomes: REFUSED,
    fix: { text: 'Keep NULLs out of the arrays, or replicate them as JSON.' },
    evidence,
  });
  const array = list(/^ARRAY<(.*)>$/i, () => nullElement)(column);
  return chain(array ?? unknownColumn(column), !column.handled?.includes('null') && NULL_INTO_BIGQUERY_ARRAY);
}

/** What an ARRAY column makes of a NULL array. */
export const NULL_INTO_BIGQUERY_ARRAY: Step = nullRule({
  id: 'bigquery.null-array',
  hazard: 'null-array',
  title: 'A NULL array becomes an empty one',
  verdict: 'lossy',
  reach: 'ordinary',
  message: 'BigQuery stores a NULL array as an empty one.',
  becomes: '[]',
  fix: { text: 'If NULL and empty mean different things, keep that in a boolean column too.' },
  evidence,
});
