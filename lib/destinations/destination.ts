import type { PgType } from '../model/types';
import type { Evidence, Fix } from '../rules/cause';
import type { Step } from '../rules/rule';

export interface ColumnDefinition {
  readonly name: string;
  /** Null where there is none, or none is known. */
  readonly type: string | null;
  readonly notNull?: boolean;
  /** SQL of the tool's own, never a user's. */
  readonly default?: string;
}

/** A table as a tool would create it. Names are unquoted. */
export interface TableDefinition {
  /** Absent where the destination keeps all tables together. */
  readonly schema?: string;
  readonly name: string;
  readonly columns: readonly ColumnDefinition[];
  /** Declared as PRIMARY KEY inside the brackets. */
  readonly primaryKey?: readonly string[];
  /** What follows the brackets, one clause a line, with names quoted by the destination. */
  readonly clauses?: readonly string[];
  /** Elasticsearch only: the tool declares each field itself, so dynamic mapping adds none. */
  readonly explicitMapping?: boolean;
}

/** How a destination takes DDL. */
export interface Dialect {
  /** Any name as one identifier. */
  readonly quote: (name: string) => string;
  /** What follows a PRIMARY KEY, such as `NOT ENFORCED`. */
  readonly keySuffix?: string;
  /** The statement that makes sure of a schema, where it is not `CREATE SCHEMA IF NOT EXISTS`. */
  readonly createSchema?: (quoted: string, name: string) => string;
  /** What a table needs after its brackets when the tool gives neither clauses nor a key. */
  readonly plainClauses?: readonly string[];
}

/** What a tool tells a destination about the values that it sends. */
export interface Sent {
  /**
   * What the tool prevents or reports itself, so that the column does not: values that are too long, a time zone that
   * is dropped or assumed, a date in a timestamp column, and NULL in a column that cannot hold it.
   */
  readonly handled?: readonly ('length' | 'zone' | 'date' | 'null')[];
  /** The text that a text column is sent, as SQL on the source column, where it is not Postgres's own. */
  readonly sql?: (column: string) => string;
  /** How to make the tool create a wider column. It is offered for numbers that do not fit a decimal. */
  readonly widen?: Fix;
}

export interface Destination {
  readonly id: string;
  readonly name: string;
  /** How we know what it holds: `engine` where our tests run it, else `docs`. */
  readonly evidence: Evidence;
  /**
   * What a column does with a value: its limits, rounding and refusals, and how answers print what it holds. `column`
   * is the type as DDL spells it. The step takes Postgres's text for a value of `source`; a text column takes any text.
   * A shape stays hex EWKB for the tool to print. A pair of types that we don't know gives the verdict `unknown`.
   */
  readonly store: (column: string, source: PgType, sent?: Sent) => Step;
  /** One spelling for each of its types, where letter case and spaces are not all that can differ. */
  readonly typeKey?: (type: string) => string;
  /** Absent where it has no DDL. */
  readonly dialect?: Dialect;
  /** Why it refuses a column's name, as the end of a sentence: "has the character $". */
  readonly refusesName?: (name: string) => string | undefined;
  /** Two names collide when this gives the same for both. */
  readonly nameKey?: (name: string) => string;
  /** The same for the names of tables and schemas. */
  readonly tableNameKey?: (name: string) => string;
  readonly maxColumns?: number;
  /** Why it refuses a table for a reason other than a name, the column count or a column's type. */
  readonly refusesTable?: (table: TableDefinition) => string | undefined;
}

export function doubleQuoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** Backticks with backslash escapes, as BigQuery and ClickHouse read them. */
export function backticked(name: string): string {
  if (/^\w*$/.test(name)) return `\`${name}\``;
  const escaped = name.replace(/[`\\]/g, '\\$&');
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to escape
  return `\`${escaped.replace(/[\x00-\x1f\x7f]/g, (c) => `\\x${c.charCodeAt(0).toString(16).padStart(2, '0')}`)}\``;
}

/** Why a PRIMARY KEY is refused: it has too many columns, or one of a type that `unfit` matches. */
export function refusedKey(
  { columns, primaryKey = [] }: TableDefinition,
  most: number,
  unfit: RegExp,
): string | undefined {
  if (primaryKey.length > most) return `A key can have at most ${most} columns.`;
  const column = columns.find(({ name, type }) => primaryKey.includes(name) && unfit.test(type ?? ''));
  return column && `A key cannot include a column of type ${column.type}.`;
}
