import { fractionDigits, integerDigits } from '../model/text/decimal';
import type { BaseType } from '../model/types';
import { hazardRule, ROUNDED } from '../rules/hazard-rule';
import { chain, REFUSED, rule, type Step, UNKNOWN } from '../rules/rule';
import { whenSridOtherThan } from '../rules/shapes';
import { FLOAT64 } from './columns/floats';
import { document, type ExactNumbers, whenKeyRepeats, whenNumberTooWide } from './columns/json';
import { decimal, upTo } from './columns/numbers';
import { BOOLEAN } from './columns/scalars';
import { flatShapes, sphericalShapes, TO_LONGITUDE_LATITUDE } from './columns/spatial';
import { binary, limitedText } from './columns/text';
import { type DateRange, date, time, timestamp, yearsFrom1To9999 } from './columns/times';
import { type Destination, doubleQuoted } from './destination';
import { type Column, type ColumnTypes, taking, withColumns } from './store';

const UNUSABLE = /^(?:CONSTRAINT|CURRENT_(?:DATE|TIME|TIMESTAMP|USER)|LOCALTIME|LOCALTIMESTAMP)$/;

const RESERVED = new Set(
  `ALL ALTER AND ANY AS BETWEEN BY CHECK COLUMN CONNECT CREATE CURRENT DELETE DISTINCT DROP ELSE EXISTS FOLLOWING FOR FROM
  GRANT GROUP HAVING ILIKE IN INCREMENT INSERT INTERSECT INTO IS LIKE MINUS NOT NULL OF ON OR ORDER QUALIFY REGEXP REVOKE
  RLIKE ROW ROWS SAMPLE SELECT SET SOME START TABLE TABLESAMPLE THEN TO TRIGGER UNION UNIQUE UPDATE VALUES WHENEVER WHERE
  WITH`.split(/\s+/),
);

/** Whether Snowflake takes the name only in quotes. */
export function needsQuotes(name: string): boolean {
  return !/^[a-z_][\w$]*$/i.test(name) || RESERVED.has(name.toUpperCase());
}

const MEGABYTE = 1024 * 1024;
const SHAPES = /^(?:geometry|geography)$/;

/** Snowflake advises the years 1582 to 9999, and gives no hard limit. */
const ADVISED_YEARS: DateRange = (destination, source) => yearsFrom1To9999(destination, source, 'unknown');

const COLUMN_TYPES: ColumnTypes = {
  BOOLEAN,
  'NUMBER|NUMERIC|DECIMAL|INT|INTEGER|BIGINT|SMALLINT|TINYINT|BYTEINT': decimal({
    usual: [38, 0],
    allows: upTo(38, 37),
  }),
  'FLOAT[48]?|DOUBLE|DOUBLE PRECISION|REAL': FLOAT64,
  'VARCHAR|STRING|TEXT': limitedText('character', 16 * MEGABYTE),
  'CHAR|CHARACTER': limitedText('character', 1),
  'BINARY|VARBINARY': binary(8 * MEGABYTE),
  DATE: date(ADVISED_YEARS),
  TIME: time({ digits: 9 }),
  'TIMESTAMP|TIMESTAMP_NTZ|DATETIME|TIMESTAMP WITHOUT TIME ZONE': timestamp({ digits: 9, range: ADVISED_YEARS }),
  'TIMESTAMP_L?TZ|TIMESTAMP WITH (?:LOCAL )?TIME ZONE': timestamp({ digits: 9, range: ADVISED_YEARS, zoned: true }),
  VARIANT: document(variantColumn),
  ARRAY: (column) => (column.source.kind === 'array' ? document(variantColumn)(column) : undefined),
  GEOMETRY: taking(SHAPES, ({ destination, source }) => chain(flatShapes(destination, source), keptDecimals(source))),
  GEOGRAPHY: taking(SHAPES, geographyColumn),
};

export const snowflake: Destination = withColumns(COLUMN_TYPES, {
  id: 'snowflake',
  name: 'Snowflake',
  evidence: {
    kind: 'docs',
    label: 'Snowflake’s documentation; not tested against Snowflake',
    url: 'https://docs.snowflake.com/en/sql-reference/intro-summary-data-types',
  },
  typeKey: (type) =>
    type
      .replace(/^(?:(?:BIG|SMALL|TINY|BYTE)?INT|INTEGER|NUMBER|NUMERIC|DECIMAL)$/i, 'NUMBER(38,0)')
      .replace(/^(?:NUMERIC|DECIMAL)/i, 'NUMBER')
      .replace(/^(?:FLOAT[48]|DOUBLE(?: PRECISION)?|REAL)$/i, 'FLOAT')
      .replace(/^(?:STRING|TEXT)$/i, 'VARCHAR')
      .replace(/^TIMESTAMP$/i, 'TIMESTAMP_NTZ'),
  dialect: { quote: doubleQuoted },
  refusesName(name) {
    if (UNUSABLE.test(name)) return 'is a reserved word';
    return name.length > 255 ? 'is longer than 255 characters' : undefined;
  },
});

const { evidence } = snowflake;

const PLAIN_DECIMALS: ExactNumbers = {
  test: (text) => !/e/i.test(text) && integerDigits(text) + fractionDigits(text) <= 38,
  sql: (spelled, n) => `(${spelled} !~ '[eE]' AND length(ltrim(trunc(abs(${n}))::text, '0')) + min_scale(${n}) <= 38)`,
};

function variantColumn({ source }: Column<BaseType>): Step {
  const repeats = whenKeyRepeats(source);
  return chain(
    repeats &&
      rule({
        ...repeats,
        id: 'snowflake.json-duplicate-key',
        hazard: 'json-duplicate-key',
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

function geographyColumn({ source }: Column<BaseType>): Step {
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
  return chain(sphericalShapes(snowflake, source, refused), keptDecimals(source));
}

function keptDecimals(type: BaseType): Step {
  return hazardRule({ hazard: 'shape-decimals', owner: 'snowflake', type, limit: 14, becomes: ROUNDED, at: evidence });
}
