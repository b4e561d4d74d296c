import { doubleQuoted } from '../../destinations/destination';
import { postgres } from '../../destinations/postgres';
import { plainPrinter } from '../../model/plain';
import { baseName, type PgType, underlying } from '../../model/types';
import { print } from '../../rules/rule';
import { EXTENSION_OF } from '../../sources/postgres/builtins';
import { formatType } from '../../sources/postgres/format-type';
import type { Plan, Settings } from '../tool';
import { FILES } from './evidence';
import { isRefusedDecimal, refusedDecimal } from './quirks/columns';
import { declaredSize } from './types';

function schemaOf(type: PgType): string {
  if (type.kind === 'array') return schemaOf(type.element);
  return type.kind === 'base' ? (type.schema ?? (EXTENSION_OF.has(type.name) ? 'public' : 'pg_catalog')) : type.schema;
}

const catalogName = (type: PgType): string => (type.kind === 'array' ? `_${catalogName(type.element)}` : type.name);

function columnType(declared: PgType, settings: Settings): string {
  if (settings.PEERDB_PG_AUTOMATED_SCHEMA_DUMP === 'true') return formatType(declared);
  const type = underlying(declared);
  const size = baseName(type) === 'numeric' && declaredSize({ type });
  if (size) return `numeric(${size.precision},${size.scale})`;
  return `${doubleQuoted(schemaOf(type))}.${doubleQuoted(catalogName(type))}`;
}

/** The type system PG: types keep their catalog names, and values travel as Postgres's text. */
export function nativePlan(type: PgType, settings: Settings): Plan {
  const column = columnType(type, settings);
  const typed = { to: 'postgres', column, type };
  const custom = schemaOf(underlying(type)) !== 'pg_catalog';
  return {
    type: column,
    step: isRefusedDecimal(typed) ? refusedDecimal(typed) : print(plainPrinter(type)),
    evidence: [FILES.postgresTable, postgres.evidence],
    notes:
      custom && settings.PEERDB_PG_AUTOMATED_SCHEMA_DUMP !== 'true'
        ? ['The type must already exist in the destination.']
        : [],
  };
}
