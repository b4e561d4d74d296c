import { formatType } from '../../lib/sources/postgres/format-type';
import { quoteIdent, sqlString } from '../../lib/sources/postgres/quote';
import { startEngine } from '../../lib/sources/postgres/values/engine';
import { DECLARED } from './values';

function declaration(type) {
  const name = formatType(type);
  if (type.kind === 'domain') return `CREATE DOMAIN ${name} AS ${formatType(type.base)};`;
  if (type.kind === 'enum') return `CREATE TYPE ${name} AS ENUM (${type.labels.map(sqlString)});`;
  if (type.kind === 'range') return `CREATE TYPE ${name} AS RANGE (subtype = ${formatType(type.subtype)});`;
  return `CREATE TYPE ${name} AS (${type.fields.map((field) => `${quoteIdent(field.name)} ${formatType(field.type)}`)});`;
}

/** A real Postgres with every extension, and the declared types of `TEST_TYPES`. */
export async function openOracle() {
  const { db } = await startEngine(['hstore', 'citext', 'ltree', 'vector', 'postgis']);
  await db.exec(DECLARED.map(declaration).join('\n'));
  return db;
}
