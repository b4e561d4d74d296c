import { DuckDBInstance } from '@duckdb/node-api';
import { plainValue } from '../../lib/model/plain';
import { delimiterOf, parseArray } from '../../lib/model/text/array';
import { sameNumber, trimZeros } from '../../lib/model/text/decimal';
import { parseJson, printJson, sortedMembers } from '../../lib/model/text/json';
import { underlying } from '../../lib/model/types';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { openClickHouse } from '../support/clickhouse';
import { openOracle } from '../support/postgres';
import { DECLARED } from '../support/values';

// The destinations that can run here. Each has
// - `refusedTypes(columns)`: the column types that it cannot create;
// - `store(column, source, texts)`: for each of Postgres's texts, `{ held }` or `{ error }`;
// - `skips(column, text)`, if there are values that it cannot be sent.

/** A value as a SQL literal. `scalar` writes one that is not an array. */
function literal(source, text, scalar) {
  const type = underlying(source);
  if (text === null) return 'NULL';
  if (type.kind !== 'array') return scalar(type, text);
  const { elements, dimensions } = parseArray(text, delimiterOf(type.element));
  const list = `[${elements.map((element) => literal(type.element, element, scalar))}]`;
  return dimensions.length > 1 ? `[${list}]` : list;
}

/** A numeric is sent without the zeros that an integer column would refuse as text. */
const asSent = (type, text) => (type.name === 'numeric' && text ? trimZeros(text) : text);

const INSERT_EACH = `
CREATE FUNCTION insert_each(column_type text, texts json) RETURNS TABLE (text text, error text) LANGUAGE plpgsql AS $$
DECLARE sent text;
BEGIN
  EXECUTE format('CREATE TEMP TABLE trial (v %s)', column_type);
  FOR sent IN SELECT json_array_elements_text(texts) LOOP
    BEGIN
      EXECUTE format('INSERT INTO trial VALUES (%L) RETURNING CASE WHEN num_nulls(v) = 0 THEN concat(v) END', sent) INTO text;
      error := NULL;
    EXCEPTION WHEN OTHERS THEN error := SQLERRM;
    END;
    RETURN NEXT;
  END LOOP;
  DROP TABLE trial;
END $$`;

/** A Postgres that also stands for the source. `insert` gives `{ text, error }` for each value. */
export async function openDatabase() {
  const db = await openOracle();
  await db.exec(INSERT_EACH);
  const insert = async (column, texts) => (await db.query('SELECT * FROM insert_each($1, $2)', [column, texts])).rows;
  return { db, insert };
}

function postgres({ db, insert }) {
  return {
    async refusedTypes(columns) {
      const refused = [];
      for (const column of columns)
        await db.exec(`CREATE TABLE t (v ${column}); DROP TABLE t`).catch(() => refused.push(column));
      return refused;
    },
    async store(column, source, texts) {
      const type = parseType(column, DECLARED);
      const sent = texts.map((text) => (/int/i.test(column) ? asSent(underlying(source), text) : text));
      const rows = await insert(column, sent);
      return rows.map(({ text, error }) => (error ? { error } : { held: text && plainValue(type, text) }));
    },
    close() {},
  };
}

async function duckdb() {
  const connection = await (await DuckDBInstance.create(':memory:')).connect();
  const run = (sql) =>
    connection.runAndReadAll(sql).then(
      (result) => ({ held: result.getRowsJson()[0]?.[0] ?? null }),
      (error) => ({ error: error.message }),
    );
  await run("SET TimeZone = 'UTC'");
  const scalar = (type, text) => {
    if (type.name === 'bytea') return `unhex('${text.slice(2)}')`;
    if (!/^(?:date|timestamp)/.test(type.name)) return `'${asSent(type, text).replaceAll("'", "''")}'`;
    return `'${text.replace(/^(\S+)(.*) BC$/, '$1 (BC)$2')}'`;
  };
  const shown = (column, value) => {
    if (column.endsWith('[]')) return `list_transform(${value}, lambda x: ${shown(column.slice(0, -2), 'x')})`;
    return /^blob/i.test(column) ? `'0x' || hex(${value})` : `${value}::varchar`;
  };
  const inIso = (held) =>
    Array.isArray(held)
      ? held.map(inIso)
      : (held?.replace(/^(\d+)(-\d\d-\d\d) \(BC\)/, (_, year, day) => {
          const astronomical = String(Number(year) - 1).padStart(4, '0');
          return `${Number(year) > 1 ? '-' : ''}${astronomical}${day}`;
        }) ?? null);
  return {
    async refusedTypes(columns) {
      const results = [];
      for (const column of columns) results.push(await run(`SELECT NULL::${column}`));
      return columns.filter((_, at) => results[at].error);
    },
    async store(column, source, texts) {
      const results = [];
      for (const text of texts) {
        const { held, error } = await run(`SELECT ${shown(column, `(${literal(source, text, scalar)})::${column}`)}`);
        results.push(error ? { error } : { held: inIso(held) });
      }
      return results;
    },
    close: () => connection.closeSync(),
  };
}

export const clickHouseString = (text) => `'${text.replace(/['\\]/g, '\\$&')}'`;

/** SQL for a ClickHouse value's text in hex, so that any bytes and any float survive the way back. */
export function clickHouseHex(column, name = 'v') {
  const element = /^Array\((.*)\)$/.exec(column)?.[1];
  if (element) return `arrayMap(x -> ${clickHouseHex(element, 'x')}, ${name})`;
  return `hex(${/String|Float/.test(column) ? name : `toString(${name})`})`;
}

export function fromClickHouseHex(column, hex) {
  if (hex === null) return null;
  if (Array.isArray(hex)) return hex.map((item) => fromClickHouseHex(column, item));
  const bytes = Buffer.from(hex, 'hex');
  if (/FixedString/.test(column)) return `0x${hex}`;
  if (!/Float/.test(column)) return bytes.toString();
  const number = bytes.length === 4 ? bytes.readFloatLE() : bytes.readDoubleLE();
  return Object.is(number, -0) ? '-0' : String(number);
}

async function clickhouse() {
  const { runAll, query, close } = await openClickHouse();
  let tables = 0;
  const create = (column) => `CREATE TABLE t${++tables} (n UInt32, v ${column}) ENGINE = Memory`;
  const scalar = (type, text) => {
    if (type.name === 'bool') return String(text === 't');
    if (/^int\d/.test(type.name)) return text;
    // Its parser of floats in text is not exact, but that of literals is.
    if (/^float/.test(type.name)) return `toFloat64(${text.replace('Infinity', 'inf').replace(/^-?\d+$/, '$&.0')})`;
    return clickHouseString(type.name === 'timestamptz' ? text.replace(/\+00$/, '') : asSent(type, text));
  };
  return {
    // Text has no agreed spelling for BC, and this build misprints exponents of three digits in JSON. Floats and
    // decimals are sent as expressions, among which a NULL element is refused and not replaced.
    skips: (column, text) =>
      / BC\b|\\u(?:0000|d800)|e[+-]?\d{3}/.test(text) ||
      (/^Array\((?:Float|Decimal)/.test(column) && text.includes('NULL')),
    async refusedTypes(columns) {
      const results = await runAll(columns.map(create));
      return columns.filter((_, at) => results[at].error);
    },
    async store(column, source, texts) {
      await query(create(column));
      const inserts = await runAll(
        texts.map((text, n) => `INSERT INTO t${tables} VALUES (${n}, ${literal(source, text, scalar)})`),
      );
      const stored = new Map(await query(`SELECT n, ${clickHouseHex(column)} FROM t${tables}`));
      return inserts.map(({ error }, n) => (error ? { error } : { held: fromClickHouseHex(column, stored.get(n)) }));
    },
    close,
  };
}

export const ENGINES = { postgres, duckdb, clickhouse };

function normalJson(text) {
  const number = (digits) => (/^-?\d+$/.test(digits) ? `${BigInt(digits)}` : `${Number(digits)}`);
  return printJson(parseJson(text), { members: sortedMembers, number });
}

const normalTime = (text) =>
  text
    .replace('T', ' ')
    .replace(/Z$|\+00$/, '')
    .replace(/\.0+$|(\.\d*?)0+$/, '$1');

/** Whether an engine's value is the one that we print, allowing only for its way of spelling that column type. */
export function isSameValue(column, ours, held) {
  if (ours === held || ours === null || held === null) return ours === held;
  if (Array.isArray(held)) {
    const items = parseJson(ours).items.map((item) =>
      item.kind === 'null' ? null : /json/i.test(column) ? printJson(item) : (item.value ?? item.text),
    );
    return items.length === held.length && items.every((item, at) => isSameValue(column, item, held[at]));
  }
  if (/json/i.test(column) || (column.endsWith('[]') && held.startsWith('[')))
    return normalJson(ours) === normalJson(held);
  if (/float|real|double/i.test(column)) {
    const [a, b] = [ours, held].map((text) => Number(text.replace(/inf$/, 'Infinity')));
    return /^(?!.*(?:64|8|double))/i.test(column) ? Object.is(Math.fround(a), Math.fround(b)) : Object.is(a, b);
  }
  if (/decimal|numeric/i.test(column)) return sameNumber(ours, held);
  return /date|time/i.test(column) && normalTime(ours) === normalTime(held);
}
