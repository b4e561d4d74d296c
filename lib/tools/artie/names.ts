import { goUpperCase } from '../../encodings/go';

const RESERVED: Partial<Record<string, RegExp>> = {
  snowflake:
    /^(?:case|cast|constraint|current_(?:date|timestamp|user)|false|localtime|localtimestamp|true|try_cast|when)$/,
  clickhouse: /^_table$/,
};

/** Most names: nothing in them is escaped or lowered. */
const PLAIN = /^[a-z_][a-z0-9_]*$/;

const isPlain = (name: string, to: string): boolean => PLAIN.test(name) && !RESERVED[to]?.test(name);

/** Letter by letter, as Go does, so that a final Σ is no exception. */
const lower = (name: string): string =>
  name.replaceAll('İ', 'i').replace(/[A-Z]+|\P{ASCII}/gu, (part) => part.toLowerCase());

/** A schema's or table's name in the destination. */
export function identifier(name: string, to: string): string {
  if (to === 'snowflake') return goUpperCase(name);
  return to === 'redshift' || to === 'iceberg' ? lower(name) : name;
}

export function columnName(name: string, to: string): string {
  if (isPlain(name, to)) return to === 'snowflake' ? name.toUpperCase() : name;
  const escaped = lower(name).replace(/[ #]/g, '__');
  return identifier(/^\d/.test(escaped) || RESERVED[to]?.test(escaped) ? `col_${escaped}` : escaped, to);
}

/** Whether a query that ignores letter case no longer finds the column by its name. */
export function isRenamed(name: string, to: string): boolean {
  return !isPlain(name, to) && lower(columnName(name, to)) !== lower(name);
}
