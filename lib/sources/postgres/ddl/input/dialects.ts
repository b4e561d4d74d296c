import type { Database } from '../database/database';

const CONVERT = 'typeatlas reads the DDL of the source database, such as the output of pg_dump --schema-only';

interface Dialect {
  readonly message: string;
  /** Tried only on a statement that Postgres's parser refuses. */
  readonly syntax: RegExp;
  /** Tried only on types that nothing declares. */
  readonly types?: RegExp;
}

/** The first that matches is named. */
const DIALECTS: readonly Dialect[] = [
  {
    message: `This looks like Snowflake DDL: ${CONVERT}.`,
    syntax: /^create\s+or\s+replace\s+(?:transient\s+)?table\b(?!\s+`)|\btimestamp_[nl]tz\b/i,
    types: /^timestamp_[nl]?tz/,
  },
  {
    message: 'This looks like Oracle DDL, not Postgres: choose Oracle as the source (--from oracle).',
    syntax:
      /\b(?:n?varchar2\s*\(|number\s*\(\s*[\d*]|pctfree\s+\d|segment\s+creation|not\s+null\s+enable|editionable|nocache|identified\s+by)/i,
    types: /^(?:n?varchar2|number\(|n?clob|binary_(?:float|double))/,
  },
  {
    message: `This looks like BigQuery DDL: ${CONVERT}.`,
    syntax: /^CREATE [\w ]{1,40}`[\w-]+\.[\w.]+`|\b(?:ARRAY|STRUCT)<|\b(?:INT64|BIGNUMERIC)\b/,
  },
  {
    message: `This looks like ClickHouse DDL: ${CONVERT}.`,
    syntax: /MergeTree\b|\b(?:Nullable|LowCardinality|FixedString|DateTime64)\(|\bU?Int(?:8|16|32|64)\b/,
    types: /^(?:uint(?:16|32|64)|datetime64|lowcardinality|nullable\()/,
  },
  {
    message: `This looks like Redshift DDL: ${CONVERT}.`,
    syntax: /\b(?:diststyle|distkey|sortkey)\b|\bencode\s+(?:az64|lzo|zstd|raw)\b/i,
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

/** The message for a statement that Postgres refuses, if it has another system's syntax. */
export function dialectOfStatement(text: string): string | undefined {
  const code = text.slice(0, 20_000).replace(STRINGS_AND_COMMENTS, ' ');
  return DIALECTS.find(({ syntax }) => syntax.test(code))?.message;
}

/** Another system's DDL can be valid Postgres syntax, and then only its types show where it is from. */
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
