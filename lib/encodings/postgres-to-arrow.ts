import type { PgType } from '../model/types';
import { parseArrowType } from '../sources/arrow/parse-type';
import type { ArrowType } from '../sources/arrow/types';
import { formatType } from '../sources/postgres/format-type';

const BY_NAME = new Map([
  ['boolean', 'Boolean'],
  ['smallint', 'Int16'],
  ['integer', 'Int32'],
  ['bigint', 'Int64'],
  ['real', 'Float32'],
  ['double precision', 'Float64'],
  ['numeric(20,0)', 'Uint64'],
  ['date', 'Date32'],
  ['bytea', 'Binary'],
  ['uuid', 'UUID'],
  ['json', 'JSON'],
  ['jsonb', 'JSON'],
  ['inet', 'Inet'],
  ['cidr', 'Inet'],
  ['macaddr', 'MAC'],
  ['macaddr8', 'MAC'],
]);

/** The plugin takes these two for arrays, except as the elements of one. */
const VECTORS = new Map([
  ['int2vector', 'List(Int16)'],
  ['oidvector', 'List(String)'],
]);

function arrowName(type: PgType): string {
  if (type.kind === 'array') return `List(${arrowName(type.element)})`;
  const name = formatType(type).toLowerCase();
  // The plugin looks for these two words anywhere in the name, so `sentiment` is a time.
  const match = /(timestamp)\s*(?:\(([0-6])\))?/.exec(name) ?? /(time)\s*(?:\(([0-6])\))?/.exec(name);
  if (!match) return BY_NAME.get(name) ?? 'String';
  const digits = Number(match[2] ?? 6);
  const unit = digits === 0 ? 's' : digits <= 3 ? 'ms' : 'us';
  return match[1] === 'timestamp' ? `Timestamp(${unit}, UTC)` : `Time${unit === 'us' ? 64 : 32}(${unit})`;
}

/** CloudQuery's source plugin goes by the name that Postgres prints, so it does not see through a domain. */
export function arrowTypeOf(type: PgType): ArrowType {
  return parseArrowType(VECTORS.get(formatType(type)) ?? arrowName(type));
}
