import { list } from './columns/arrays';
import { FLOAT32, FLOAT64 } from './columns/floats';
import { decimal, integer, upTo } from './columns/numbers';
import { BOOLEAN } from './columns/scalars';
import { binary, TEXT } from './columns/text';
import { date, finiteDaysBetween, timestamp } from './columns/times';
import type { Destination } from './destination';
import { type ColumnTypes, withColumns } from './store';

/** Backticks, doubled to escape, as Spark SQL and MySQL read them. */
export function doubledBackticks(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

const range = finiteDaysBetween('290309-12-22 BC', '294247-01-10');

export const SPARK_COLUMNS: ColumnTypes = {
  BOOLEAN,
  SMALLINT: integer(16),
  'INT|INTEGER': integer(32),
  'BIGINT|LONG': integer(64),
  'DECIMAL|NUMERIC': decimal({ usual: [10, 0], allows: upTo(38) }),
  FLOAT: FLOAT32,
  DOUBLE: FLOAT64,
  STRING: TEXT,
  BINARY: binary(),
  DATE: date(range),
  TIMESTAMP_NTZ: timestamp({ range }),
  TIMESTAMP: timestamp({ range, zoned: true }),
  'ARRAY<.*>': list(/^ARRAY<(.*)>$/i),
};

export const databricks: Destination = withColumns(SPARK_COLUMNS, {
  id: 'databricks',
  name: 'Databricks',
  evidence: {
    kind: 'docs',
    label: 'Databricks’s documentation; not tested against Databricks',
    url: 'https://docs.databricks.com/aws/en/sql/language-manual/sql-ref-datatypes',
  },
  dialect: { quote: doubledBackticks },
  refusesName(name) {
    const character = /[ ,;{}()\n\t=]/.exec(name)?.[0];
    if (character)
      return `has the character ${JSON.stringify(character)}, which a Delta table takes only with column mapping`;
    return name.length > 255 ? 'is longer than 255 characters' : undefined;
  },
  refusesTable({ schema = '', name }) {
    const character = /[. /\p{Cc}]/u.exec(schema + name)?.[0];
    return character && `The name of a table or schema cannot have the character ${JSON.stringify(character)}.`;
  },
  nameKey: (name) => name.toLowerCase(),
  tableNameKey: (name) => name.toLowerCase(),
});
