import type { QualifiedName } from '../../model/types';
import { hex4, unicodeEscape } from '../../text';

/** The keywords that `quote_ident` quotes: all but the unreserved ones. */
const KEYWORDS = new Set(
  `all analyse analyze and any array as asc asymmetric authorization between bigint binary bit boolean both case cast
  char character check coalesce collate collation column concurrently constraint create cross current_catalog
  current_date current_role current_schema current_time current_timestamp current_user dec decimal default deferrable
  desc distinct do else end except exists extract false fetch float for foreign freeze from full grant greatest group
  grouping having ilike in initially inner inout int integer intersect interval into is isnull join json json_array
  json_arrayagg json_exists json_object json_objectagg json_query json_scalar json_serialize json_table json_value
  lateral leading least left like limit localtime localtimestamp merge_action national natural nchar none normalize not
  notnull null nullif numeric offset on only or order out outer overlaps overlay placing position precision primary real
  references returning right row select session_user setof similar smallint some substring symmetric system_user table
  tablesample then time timestamp to trailing treat trim true union unique user using values varchar variadic verbose
  when where window with xmlattributes xmlconcat xmlelement xmlexists xmlforest xmlnamespaces xmlparse xmlpi xmlroot
  xmlserialize xmltable`.split(/\s+/),
);

const isBare = (name: string): boolean => /^[a-z_][a-z0-9_]*$/.test(name) && !KEYWORDS.has(name);

/** As Postgres's `quote_ident`. */
export function quoteIdent(name: string): string {
  return isBare(name) ? name : `"${name.replaceAll('"', '""')}"`;
}

const CONTROL = /[\p{Cc}\u2028\u2029]/u;

/** An identifier for SQL that a person will run. Control characters are escaped, so it stays on one line. */
export function sqlName(name: string): string {
  if (isBare(name)) return name;
  if (!CONTROL.test(name)) return quoteIdent(name);
  return `U&"${name.replaceAll('"', '""').replace(/[\\\p{Cc}\u2028\u2029]/gu, (c) => `\\${hex4(c)}`)}"`;
}

export function sqlTable({ schema, name }: QualifiedName): string {
  return `${sqlName(schema)}.${sqlName(name)}`;
}

/** A one-line string constant that reads the same whatever `standard_conforming_strings` is. */
export function sqlString(text: string): string {
  const doubled = text.replaceAll("'", "''");
  if (!text.includes('\\') && !CONTROL.test(text)) return `'${doubled}'`;
  return `E'${doubled.replaceAll('\\', '\\\\').replace(/[\p{Cc}\u2028\u2029]/gu, unicodeEscape)}'`;
}
