import type { Database } from '../database/database';

const CONVERT = 'typeatlas reads Postgres DDL, such as the output of pg_dump --schema-only';

interface Dialect {
  readonly message: string;
  /** Tried only on a statement that Postgres's parser refuses. */
  readonly syntax: RegExp;
  /** Tried only on types that nothing declares. */
  readonly types?: RegExp;
}

const DIALECTS: readonly Dialect[] = [
  {
    message: 'This looks like Oracle DDL, not Postgres: choose Oracle as the source (--from oracle).',
    syntax:
      /\b(?:n?varchar2\s*\(|number\s*\(\s*[\d*]|pctfree\s+\d|segment\s+creation|not\s+null\s+enable|editionable|nocache|identified\s+by)/i,
    types: /^(?:n?varchar2|number\(|n?clob|binary_(?:float|double))/,
  },
  {
    message: `This looks like SQLite DDL: ${CONVERT}.`,
    syntax: /\bautoincrement\b|\bwithout\s+rowid\b|^pragma\s|\bsqlite_sequence\b|\)\s*strict\s*$/i,
  },
  {
    message: `This looks like MySQL DDL: ${CONVERT}.`,
    syntax:
      /`\w[^`\n]{0,64}`|\bauto_increment\b|\bengine\s*=\s*(?:innodb|myisam)|int(?:\s*\(\d+\))?\s+unsigned\b|\b(?:big|small)?int\(\d+\)/i,
    types: /^(?:mediumint|(?:tiny|medium|long)(?:text|blob)|enum\(|tinyint\()/,
  },
  {
    message: `This looks like SQL Server DDL: ${CONVERT}.`,
    syntax:
      /\[dbo\]|^go[ \t]*\r?$|\bidentity\s*\(\s*\d+\s*,|\b(?:non)?clustered\b|varchar\]?\s*\(\s*max\b|^set\s+ansi_nulls/im,
    types: /^(?:uniqueidentifier|datetime2|datetimeoffset|smalldatetime)\b/,
  },
  {
    message: `This looks like SQL Server or SQLite DDL: ${CONVERT}.`,
    syntax: /^create\s+table\s+\[|\bnvarchar\s*\(/i,
    types: /^nvarchar\(/,
  },
];

const STRINGS_AND_COMMENTS = /'[^']*'|--.*/g;

export function dialectOfStatement(text: string): string | undefined {
  const code = text.slice(0, 20_000).replace(STRINGS_AND_COMMENTS, ' ');
  return DIALECTS.find(({ syntax }) => syntax.test(code))?.message;
}

/** Another system's DDL can be sound Postgres grammar, and then only its types give it away. */
export function dialectOfTypes(db: Database): { message: string; type: string } | undefined {
  const names = [...(db.schemas.get('public')?.types.values() ?? [])]
    .filter(({ body }) => body.kind === 'undeclared')
    .map(({ name, uses }) =>
      [...(uses?.values() ?? [])].some(({ modifiers }) => modifiers.length) ? `${name}(` : name,
    );
  for (const { message, types } of DIALECTS) {
    const type = names.find((name) => types?.test(name));
    if (type !== undefined) return { message, type: type.replace('(', '') };
  }
  return undefined;
}

/** Why a text is not a script at all. */
export function binaryFormat(text: string): string | undefined {
  const isArchive = text.startsWith('PGDMP') || (text.startsWith('toc.dat\0') && text.includes('ustar'));
  if (isArchive) {
    return 'This is a binary dump: turn it into SQL first, with pg_restore --schema-only --file=schema.sql.';
  }
  if (text.startsWith('SQLite format 3')) return `This is an SQLite database: ${CONVERT}.`;
  if (!text.slice(0, 1000).includes('\0')) return undefined;
  return 'This is binary or UTF-16, not UTF-8 text: save it as UTF-8, or run pg_dump --format=plain --file=schema.sql.';
}
