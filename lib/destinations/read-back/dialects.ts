import { InputError } from '../../errors';
import { innerType } from '../clickhouse';
import { backticked, doubleQuoted } from '../destination';
import { elementOf, kindOf, type ScalarKind } from './kinds';

/** The read-only SQL that lists a destination's columns and prints its values. */
export interface ReadBackDialect {
  /** Our tests run this SQL on the real engine. Elsewhere it follows the destination's docs and was not run. */
  readonly tested: boolean;
  /** Only the probe's queries have run on the real engine, in the lab. */
  readonly ranInLab?: true;
  readonly quote: (name: string) => string;
  readonly string: (text: string) => string;
  /**
   * A query for the columns of every table, as `table_schema`, `table_name`, `column_name` and `column_type`. Only
   * BigQuery needs the schema; the others list them all, and the caller filters.
   */
  readonly columns: (schema: string) => string;
  /** One query cannot read both the catalog and a table. */
  readonly separateCatalog?: true;
  /** An expression for a value as text that `read` understands, with no digit lost. It is NULL for NULL. */
  readonly asText: (value: string, columnType: string) => string;
  /** An expression for the UTF-8 bytes of a text in hexadecimal. It is NULL for NULL. */
  readonly hex: (text: string) => string;
  /** Joins texts, none of which is NULL. */
  readonly concat: (parts: readonly string[]) => string;
}

type Printers = Partial<Record<ScalarKind | 'array', (value: string) => string>>;

const standardString = (text: string): string => `'${text.replaceAll("'", "''")}'`;
const backslashString = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;
const withBars = (parts: readonly string[]): string => parts.join(' || ');
const withFunction = (parts: readonly string[]): string => `concat(${[...parts, "''"].join(', ')})`;

function printedBy(to: string, printers: Printers, otherwise: (value: string) => string): ReadBackDialect['asText'] {
  return (value, columnType) => {
    const { scalar, array } = kindOf(to, columnType);
    return (printers[array ? 'array' : scalar] ?? otherwise)(value);
  };
}

function catalogQuery(type: string, view = 'information_schema.columns'): string {
  const names = 'table_schema AS table_schema, table_name AS table_name, column_name AS column_name';
  return `SELECT ${names}, ${type} AS column_type FROM ${view}`;
}

const postgres: ReadBackDialect = {
  tested: true,
  quote: doubleQuoted,
  string: (text) => (text.includes('\\') ? `E${standardString(text.replaceAll('\\', '\\\\'))}` : standardString(text)),
  columns: () =>
    `SELECT n.nspname::text AS table_schema, c.relname::text AS table_name, a.attname::text AS column_name,
    format_type(a.atttypid, a.atttypmod) AS column_type
  FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND a.attnum > 0 AND NOT a.attisdropped`,
  // A cast to text would trim a char(n) and add a mask to an inet, and IS NULL is true of a row of NULLs.
  asText: (value) => `CASE WHEN num_nulls(${value}) = 0 THEN format('%s', ${value}) END`,
  hex: (text) => `encode(convert_to(${text}, 'UTF8'), 'hex')`,
  concat: withBars,
};

const duckdb: ReadBackDialect = {
  tested: true,
  quote: doubleQuoted,
  string: standardString,
  columns: () => `${catalogQuery('data_type')} WHERE table_catalog = current_database()`,
  asText(value, columnType) {
    const depth = /(?:\[\d*\])+$/.exec(columnType)?.[0].replace(/\d/g, '');
    const asJson = kindOf('duckdb', columnType).scalar === 'json';
    if (!depth && !/^(?:STRUCT|MAP)/i.test(columnType)) return `CAST(${value} AS VARCHAR)`;
    return `CAST(to_json(${asJson ? value : `CAST(${value} AS VARCHAR${depth})`}) AS VARCHAR)`;
  },
  hex: (text) => `hex(encode(${text}))`,
  concat: withBars,
};

/** The value as text, or an array of such texts. */
function clickHouseText(value: string, columnType: string, depth: number): string {
  const type = innerType(columnType);
  const element = elementOf(type);
  const item = `item${depth}`;
  if (element !== undefined) return `arrayMap(${item} -> ${clickHouseText(item, element, depth + 1)}, ${value})`;
  if (type.startsWith('DateTime')) return `toString(${value}, 'UTC')`;
  if (/^(?:Map|Tuple)/.test(type)) return `toJSONString(${value})`;
  if (!/^(?:Fixed)?String/.test(type)) return `if(isNull(${value}), NULL, toString(${value}))`;
  // position() refuses a FixedString, and concat() makes it a String without dropping its zero bytes.
  const isText = `isValidUTF8(${value}) AND position(concat(${value}, ''), '\\0') = 0`;
  return `if(${isText}, toString(${value}), concat('0x', hex(${value})))`;
}

const clickhouse: ReadBackDialect = {
  tested: true,
  quote: backticked,
  string: backslashString,
  columns: () =>
    'SELECT database AS table_schema, table AS table_name, name AS column_name, type AS column_type FROM system.columns',
  asText(value, columnType) {
    const text = clickHouseText(value, columnType, 0);
    return elementOf(columnType) === undefined ? text : `toJSONString(${text})`;
  },
  hex: (text) => `hex(${text})`,
  concat: withFunction,
};

const snowflake: ReadBackDialect = {
  tested: false,
  quote: doubleQuoted,
  string: backslashString,
  columns: () =>
    catalogQuery(`CASE WHEN data_type = 'NUMBER' THEN 'NUMBER(' || numeric_precision || ',' || numeric_scale || ')'
    ELSE data_type END`),
  asText: printedBy(
    'snowflake',
    {
      float8: (value) => `TO_VARCHAR(${value}, 'TME')`,
      date: (value) => `TO_VARCHAR(${value}, 'YYYY-MM-DD')`,
      time: (value) => `TO_VARCHAR(${value}, 'HH24:MI:SS.FF9')`,
      timestamp: (value) => `TO_VARCHAR(${value}, 'YYYY-MM-DD HH24:MI:SS.FF9')`,
      timestamptz: (value) => `TO_VARCHAR(${value}, 'YYYY-MM-DD HH24:MI:SS.FF9TZH:TZM')`,
      bytes: (value) => `HEX_ENCODE(${value})`,
      json: (value) => `TO_JSON(${value})`,
      shape: (value) => `ST_ASEWKT(${value})`,
    },
    (value) => `TO_VARCHAR(${value})`,
  ),
  hex: (text) => `HEX_ENCODE(${text})`,
  concat: withBars,
};

const bigQueryJson = (value: string): string => `IF(${value} IS NULL, NULL, TO_JSON_STRING(${value}))`;

const bigquery: ReadBackDialect = {
  tested: false,
  quote: backticked,
  string: backslashString,
  columns: (schema) => catalogQuery('data_type', `${backticked(schema)}.INFORMATION_SCHEMA.COLUMNS`),
  asText(value, columnType) {
    const { scalar, array } = kindOf('bigquery', columnType);
    if (array && scalar !== 'json') {
      const item = bigquery.asText('item', elementOf(columnType) ?? '');
      return `TO_JSON_STRING(ARRAY(SELECT ${item} FROM UNNEST(${value}) AS item WITH OFFSET AS place ORDER BY place))`;
    }
    if (scalar === 'json') return bigQueryJson(value);
    if (scalar === 'shape') return `ST_ASTEXT(${value})`;
    return scalar === 'bytes' ? `TO_HEX(${value})` : `CAST(${value} AS STRING)`;
  },
  hex: (text) => `TO_HEX(CAST(${text} AS BYTES))`,
  concat: withBars,
};

const redshift: ReadBackDialect = {
  tested: false,
  quote: doubleQuoted,
  string: backslashString,
  columns: () =>
    catalogQuery(
      `CASE WHEN data_type = 'numeric' THEN 'numeric(' || numeric_precision || ',' || numeric_scale || ')'
    WHEN character_maximum_length > 0 THEN data_type || '(' || character_maximum_length || ')' ELSE data_type END`,
      'svv_columns',
    ),
  separateCatalog: true,
  asText: printedBy(
    'redshift',
    {
      boolean: (value) => `CASE WHEN ${value} THEN 'true' WHEN NOT ${value} THEN 'false' END`,
      bytes: (value) => `TO_HEX(${value})`,
      json: (value) => `JSON_SERIALIZE(${value})`,
      shape: (value) => `ST_AsEWKT(${value})`,
    },
    (value) => `CAST(${value} AS VARCHAR(65535))`,
  ),
  hex: (text) => `TO_HEX(CAST(${text} AS VARBYTE))`,
  concat: withBars,
};

const databricks: ReadBackDialect = {
  tested: false,
  quote: (name) => `\`${name.replaceAll('`', '``')}\``,
  string: backslashString,
  columns: () => catalogQuery('full_data_type'),
  asText: printedBy(
    'databricks',
    {
      array: (value) => `to_json(CAST(${value} AS ARRAY<STRING>))`,
      json: (value) => `to_json(${value})`,
      bytes: (value) => `hex(${value})`,
      timestamptz: (value) => `date_format(${value}, 'yyyy-MM-dd HH:mm:ss.SSSSSSxxx')`,
    },
    (value) => `CAST(${value} AS STRING)`,
  ),
  hex: (text) => `hex(${text})`,
  concat: withBars,
};

/** Iceberg has no SQL of its own. This is Trino's, which Athena also takes. */
const iceberg: ReadBackDialect = {
  tested: false,
  quote: doubleQuoted,
  string: standardString,
  columns: () => catalogQuery('data_type'),
  asText: printedBy(
    'iceberg',
    {
      array: (value) => `json_format(CAST(CAST(${value} AS ARRAY(VARCHAR)) AS JSON))`,
      json: (value) => `json_format(CAST(${value} AS JSON))`,
      bytes: (value) => `to_hex(${value})`,
    },
    (value) => `CAST(${value} AS VARCHAR)`,
  ),
  hex: (text) => `to_hex(to_utf8(${text}))`,
  concat: withBars,
};

const mysql: ReadBackDialect = {
  tested: false,
  ranInLab: true,
  quote: databricks.quote,
  string: (text) => standardString(text.replaceAll('\\', '\\\\')),
  columns: () => catalogQuery('column_type'),
  asText: printedBy(
    'mysql',
    { bytes: (value) => `HEX(${value})`, shape: (value) => `ST_AsText(${value})` },
    (value) => `CAST(${value} AS CHAR CHARACTER SET utf8mb4)`,
  ),
  hex: (text) => `HEX(${text})`,
  concat: withFunction,
};

const inStyle =
  (style: number) =>
  (value: string): string =>
    `CONVERT(nvarchar(max), ${value}, ${style})`;

const sqlserver: ReadBackDialect = {
  tested: false,
  quote: (name) => `[${name.replaceAll(']', ']]')}]`,
  string: (text) => `N${standardString(text)}`,
  columns: () =>
    catalogQuery(
      `CASE WHEN DATA_TYPE IN ('decimal', 'numeric') THEN CONCAT(DATA_TYPE, '(', NUMERIC_PRECISION, ',', NUMERIC_SCALE, ')')
    ELSE DATA_TYPE END`,
      'INFORMATION_SCHEMA.COLUMNS',
    ),
  asText: printedBy(
    'sqlserver',
    { float4: inStyle(3), float8: inStyle(3), timestamp: inStyle(126), timestamptz: inStyle(126), bytes: inStyle(2) },
    (value) => `CAST(${value} AS nvarchar(max))`,
  ),
  hex: (text) =>
    `CONVERT(varchar(max), CAST(CAST(${text} COLLATE Latin1_General_100_BIN2_UTF8 AS varchar(max)) AS varbinary(max)), 2)`,
  concat: withFunction,
};

const DIALECTS: ReadonlyMap<string, ReadBackDialect> = new Map(
  Object.entries({
    postgres,
    duckdb,
    clickhouse,
    snowflake,
    bigquery,
    redshift,
    databricks,
    sqlserver,
    mysql,
    motherduck: { ...duckdb, tested: false },
    iceberg,
  }),
);

export const SQL_DESTINATIONS: readonly string[] = [...DIALECTS.keys()];

export function readBackDialect(to: string): ReadBackDialect {
  const dialect = DIALECTS.get(to);
  if (dialect) return dialect;
  throw new InputError(`There are no queries for ${to}. There are for ${SQL_DESTINATIONS.join(', ')}.`);
}
