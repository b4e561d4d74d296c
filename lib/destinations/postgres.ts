import { SYSTEM_COLUMNS } from '../sources/postgres/builtins';
import { formatType } from '../sources/postgres/format-type';
import { parseType } from '../sources/postgres/parse-type';
import { sqlName } from '../sources/postgres/quote';
import { type Destination, refusedKey } from './destination';
import { POSTGRES_COLUMNS } from './postgres-columns';
import { withColumns } from './store';

const MAX_KEY_COLUMNS = 32;
/** The types that have no default ordering, so no key can include them. */
const UNORDERED = /^(?:"pg_catalog"\.)?"?_?(?:json|xml|point|line|lseg|box|path|polygon|circle|jsonpath)"?(?:\[\])?$/i;

/** The catalog calls the array of a type `_type`. */
const withBrackets = (type: string): string => type.replace(/\."_([^"]+)"$/, '."$1"[]');

export const postgres: Destination = withColumns(POSTGRES_COLUMNS, {
  id: 'postgres',
  name: 'PostgreSQL',
  evidence: { kind: 'engine', label: 'The destination’s step is checked against a real PostgreSQL' },
  // Not a numeric, whose figures may be ones that Postgres refuses.
  typeKey: (type) => (/^numeric/i.test(type) ? type : formatType(parseType(withBrackets(type)))),
  dialect: { quote: sqlName },
  refusesName: (name) => (SYSTEM_COLUMNS.has(name) ? 'is that of a system column' : undefined),
  maxColumns: 1600,
  refusesTable: (table) => refusedKey(table, MAX_KEY_COLUMNS, UNORDERED),
});
