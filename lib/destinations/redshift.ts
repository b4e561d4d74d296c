import { fromUnscaled } from '../model/text/decimal';
import type { BaseType } from '../model/types';
import { chain, REFUSED, rule, type Step } from '../rules/rule';
import { FLOAT32, FLOAT64 } from './columns/floats';
import { document, unknownJsonLimits } from './columns/json';
import { decimal, integer, integerRange, upTo, whenOutside } from './columns/numbers';
import { BOOLEAN } from './columns/scalars';
import { binary, lengthLimit, limitedText } from './columns/text';
import { date, finiteDaysBetween, time, timestamp } from './columns/times';
import { type Destination, doubleQuoted } from './destination';
import { type Column, type ColumnTypes, taking, withColumns } from './store';

const SYSTEM_COLUMNS = /^(?:oid|tableoid|xmin|xmax|cmin|cmax|ctid)$/i;
const NAME_BYTES = 127;

/** Redshift folds ASCII letters even inside quotes, and cuts a long name. */
function nameKey(name: string): string {
  if (name.length <= NAME_BYTES && !/[A-Z\u0080-\uffff]/.test(name)) return name;
  const folded = name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  return folded.slice(0, new TextEncoder().encodeInto(folded, new Uint8Array(NAME_BYTES)).read);
}

const MAX_VARCHAR = 65_535;
const range = finiteDaysBetween('4713-01-01 BC', '294276-12-31');

/** A decimal of 19 digits is stored in 64 bits, which hold only part of its range. */
function decimalColumn(column: Column<BaseType>): Step | undefined {
  const [precision, scale = 0] = column.figures;
  const [, largest] = integerRange(64);
  const outside = precision === 19 && whenOutside(column.source, integerRange(64), scale, true);
  const fitted = decimal({ usual: [18, 0], allows: upTo(38, 37) })(column);
  if (!outside) return fitted;
  return chain(
    fitted,
    rule({
      ...outside,
      id: 'redshift.decimal-64-bits',
      hazard: 'numeric-overflow',
      title: 'The largest numbers of 19 digits are refused',
      verdict: 'fails',
      message: `Redshift stores a decimal of 19 digits in 64 bits, so it refuses a number above ${fromUnscaled(largest, scale)}.`,
      general: 'Redshift stores a decimal of 19 digits in 64 bits, so it refuses the top of the declared range.',
      becomes: REFUSED,
      fix: { text: 'Declare the column with a precision of 20.' },
      evidence: {
        ...column.destination.evidence,
        url: 'https://docs.aws.amazon.com/redshift/latest/dg/r_Numeric_types201.html',
      },
    }),
  );
}

function superColumn(column: Column<BaseType>): Step {
  return chain(
    lengthLimit(column, { size: 16 * 1024 * 1024, unit: 'byte' }),
    unknownJsonLimits(column.destination, column.source),
  );
}

const COLUMN_TYPES: ColumnTypes = {
  'BOOLEAN|BOOL': BOOLEAN,
  'SMALLINT|INT2': integer(16),
  'INTEGER|INT|INT4': integer(32),
  'BIGINT|INT8': integer(64),
  'DECIMAL|NUMERIC': taking(/^(?:int[248]|oid|numeric)$/, decimalColumn),
  'REAL|FLOAT4': FLOAT32,
  'DOUBLE PRECISION|FLOAT8|FLOAT': FLOAT64,
  '(?:N?VARCHAR|CHARACTER VARYING) ?\\(MAX\\)': limitedText('byte', MAX_VARCHAR),
  'N?VARCHAR|CHARACTER VARYING|TEXT': limitedText('byte', 256),
  'VARBYTE|VARBINARY|BINARY VARYING': binary(64_000),
  DATE: date(range),
  'TIME|TIME WITHOUT TIME ZONE': time({ holds24: true }),
  'TIMESTAMP|TIMESTAMP WITHOUT TIME ZONE': timestamp({ range }),
  'TIMESTAMPTZ|TIMESTAMP WITH TIME ZONE': timestamp({ range, zoned: true }),
  SUPER: document(superColumn),
};

export const redshift: Destination = withColumns(COLUMN_TYPES, {
  id: 'redshift',
  name: 'Redshift',
  evidence: {
    kind: 'docs',
    label: 'Redshift’s documentation; not tested against Redshift',
    url: 'https://docs.aws.amazon.com/redshift/latest/dg/c_Supported_data_types.html',
  },
  dialect: { quote: doubleQuoted },
  refusesName: (name) => (SYSTEM_COLUMNS.test(name) ? 'is that of a system column' : undefined),
  nameKey,
  tableNameKey: nameKey,
  maxColumns: 1600,
});
