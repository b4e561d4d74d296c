import { doubleQuoted } from '../../destinations/destination';
import { postgres } from '../../destinations/postgres';
import { plainPrinter } from '../../model/plain';
import { type PgType, underlying } from '../../model/types';
import { print } from '../../rules/rule';
import { EXTENSION_OF } from '../../sources/postgres/builtins';
import { formatType } from '../../sources/postgres/format-type';
import type { Plan, Settings } from '../tool';
import { postgresNumeric } from './column-types';
import { FILES } from './evidence';
import { refusedDecimal } from './refused-types';

function schemaOf(type: PgType): string {
  if (type.kind === 'array') return schemaOf(type.element);
  return type.kind === 'base' ? (type.schema ?? (EXTENSION_OF.has(type.name) ? 'public' : 'pg_catalog')) : type.schema;
}

const catalogName = (type: PgType): string => (type.kind === 'array' ? `_${catalogName(type.element)}` : type.name);

function columnType(declared: PgType, settings: Settings): string {
  if (settings.PEERDB_PG_AUTOMATED_SCHEMA_DUMP === 'true') return formatType(declared);
  const type = underlying(declared);
  if (type.kind === 'base' && type.name === 'numeric' && type.precision !== undefined) return postgresNumeric(type);
  return `${doubleQuoted(schemaOf(type))}.${doubleQuoted(catalogName(type))}`;
}

/** The type system PG: types keep their catalog names, and values travel as Postgres's text. */
export function nativePlan(type: PgType, settings: Settings): Plan {
  const column = columnType(type, settings);
  const custom = schemaOf(underlying(type)) !== 'pg_catalog';
  return {
    type: column,
    step: refusedDecimal(column, postgres, type, FILES.numeric) ?? print(plainPrinter(type)),
    evidence: [FILES.postgresTable, postgres.evidence],
    notes:
      custom && settings.PEERDB_PG_AUTOMATED_SCHEMA_DUMP !== 'true'
        ? ['The type must already exist in the destination.']
        : [],
  };
}
