import { failed, parseText } from '../script/parser';
import { splitStatements } from '../script/split';

// Files that people give in place of Postgres DDL. Each gets one message, with the command that gives usable input.

export const USE_PG_DUMP = 'run pg_dump --schema-only --file=schema.sql on the database, and give that file';

const USE_CATALOG_QUERY = 'run the query that typeatlas catalog-query prints, and give its result';
const USE_SCHEMA = 'give the schema that it was made from, or a review that was saved with --save-review';

type Kind = readonly [pattern: RegExp, name: string, advice?: string];

/** The first pattern that matches the start of a file names it. */
const KINDS: readonly Kind[] = [
  [
    /^(?:model \w+|datasource \w+|generator \w+) *\{/m,
    'a Prisma schema',
    'give the folder prisma/migrations, or the output of prisma migrate diff --from-empty --to-schema schema.prisma --script (before Prisma 7, --to-schema-datamodel)',
  ],
  [/^ActiveRecord::Schema\b/m, 'Rails’s schema.rb'],
  [/ActiveRecord::Migration\b|^ *create_table [":]/m, 'a Rails migration'],
  [/^from django\b/m, 'Django code'],
  [/^(?:from|import) (?:alembic|sqlalchemy|sqlmodel)\b/m, 'SQLAlchemy or Alembic code'],
  [/["']drizzle-orm\b/, 'a Drizzle schema', 'run drizzle-kit generate, and give the folder that it writes'],
  [/\bdatabaseChangeLog\b/, 'a Liquibase changelog'],
  [/^(?:table|schema) "\w+" \{/m, 'an Atlas schema in HCL'],
  [/^Table [\w."]+ (?:as \w+ )?\{/m, 'DBML', 'run dbml2sql --postgres on it, and give the output'],
  [
    /^(?:import .*["'{]|from [\w.]+ import |package [\w.]+;?\r?$|defmodule |<\?php|module\.exports|exports\.\w+ =|export (?:const|default|class|async|function) |using [\w.]+;)/m,
    'a program',
  ],
  [/^\s*\{(?=.*"(?:verdict|causes)":)(?=.*"(?:route|tables|changes)":)/s, 'a report from typeatlas', USE_SCHEMA],
  [/^.*\bsource_type\b.*\bverdict\b/, 'a report from typeatlas', USE_SCHEMA],
  [/^\s*(?:\{\s*"|\[\s*\{)/, 'JSON'],
  [/^\s*<(?:\?xml|!doctype|html)/i, 'XML or HTML'],
  [
    /^"?Column"?([,;])"?Type"?\1"?(?:Collation|Modifiers|Nullable)\b/im,
    'psql’s \\d output as CSV, which lacks the table’s name and keys',
    USE_CATALOG_QUERY,
  ],
  [
    /^(?=[^\n]{0,999}\btable_name\b)(?=[^\n]{0,999}\bcolumn_name\b)[^\n]{0,999}\bdata_type\b/i,
    'a listing of information_schema.columns, which lacks keys and the details of types',
    USE_CATALOG_QUERY,
  ],
];

function startsAsSql(text: string): boolean {
  const [first] = splitStatements(text);
  return !first || !failed(parseText(first.text));
}

function binaryFileMessage(text: string): string | undefined {
  const isArchive = text.startsWith('PGDMP') || (text.startsWith('toc.dat\0') && text.includes('ustar'));
  if (isArchive) {
    return 'This is a binary dump: turn it into SQL first, with pg_restore --schema-only --file=schema.sql.';
  }
  if (text.startsWith('SQLite format 3')) return `This is an SQLite database, not Postgres DDL: ${USE_PG_DUMP}.`;
  if (!text.slice(0, 1000).includes('\0')) return undefined;
  return 'This is binary or UTF-16, not UTF-8 text: save it as UTF-8, or run pg_dump --format=plain --file=schema.sql.';
}

/** Says what a file is, from its start, if it is of a kind that cannot be read. */
export function otherFileMessage(start: string): string | undefined {
  const binary = binaryFileMessage(start);
  if (binary) return binary;
  const [, name, advice = USE_PG_DUMP] = KINDS.find(([pattern]) => pattern.test(start)) ?? [];
  return name === undefined || startsAsSql(start) ? undefined : `This looks like ${name}. Instead, ${advice}.`;
}
