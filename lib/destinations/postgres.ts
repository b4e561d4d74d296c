import { plainPrinter } from '../model/plain';
import { jsonbText } from '../model/text/jsonb';
import type { PgType } from '../model/types';
import { print, type Step } from '../rules/rule';
import { SYSTEM_COLUMNS } from '../sources/postgres/builtins';
import { formatType } from '../sources/postgres/format-type';
import { parseType } from '../sources/postgres/parse-type';
import { sqlName } from '../sources/postgres/quote';
import { textColumn } from './columns/text';
import { type Destination, refusedKey } from './destination';

const MAX_KEY_COLUMNS = 32;
/** The types that have no default ordering, so no key can include them. */
const UNORDERED = /^(?:"pg_catalog"\.)?"?_?(?:json|xml|point|line|lseg|box|path|polygon|circle|jsonpath)"?(?:\[\])?$/i;

export const postgres: Destination = {
  id: 'postgres',
  name: 'PostgreSQL',
  evidence: { kind: 'engine', label: 'The destination’s step is checked against a real PostgreSQL' },
  // Not a numeric, whose figures may be ones that Postgres refuses.
  typeKey: (type) => (/^numeric/i.test(type) ? type : formatType(parseType(type))),
  dialect: { quote: sqlName },
  refusesName: (name) => (SYSTEM_COLUMNS.has(name) ? 'is that of a system column' : undefined),
  maxColumns: 1600,
  refusesTable: (table) => refusedKey(table, MAX_KEY_COLUMNS, UNORDERED),
};

/** A scalar sent unchanged into a column that is either text or of the value's own type. */
export function storeInPostgres(column: string, source: PgType): Step {
  if (/^(?:text|varchar)$/i.test(column)) return textColumn(postgres, source);
  return print(/^jsonb$/i.test(column) ? jsonbText : plainPrinter(source));
}
