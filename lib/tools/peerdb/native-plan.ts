import { doubleQuoted } from '../../destinations/destination';
import { postgres } from '../../destinations/postgres';
import { baseName, type PgType, underlying } from '../../model/types';
import { PLAIN } from '../../rules/quirks';
import { EXTENSION_OF } from '../../sources/postgres/builtins';
import { formatType } from '../../sources/postgres/format-type';
import { contextOf, quirksStep } from '../mapping/parts';
import type { Plan, Settings } from '../tool';
import { FILES } from './evidence';
import { REFUSED_DECIMAL } from './quirks/columns';
import { declaredSize } from './types';

function schemaOf(type: PgType): string {
  if (type.kind === 'array') return schemaOf(type.element);
  return type.kind === 'base' ? (type.schema ?? (EXTENSION_OF.has(type.name) ? 'public' : 'pg_catalog')) : type.schema;
}

const catalogName = (type: PgType): string => (type.kind === 'array' ? `_${catalogName(type.element)}` : type.name);

function columnType(type: PgType): string {
  const size = baseName(type) === 'numeric' && declaredSize({ type });
  if (size) return `numeric(${size.precision},${size.scale})`;
  return `${doubleQuoted(schemaOf(type))}.${doubleQuoted(catalogName(type))}`;
}

/** The type system PG: types keep their catalog names, and values travel as Postgres's text. */
export function nativePlan(type: PgType, settings: Settings): Plan {
  const dumped = settings.PEERDB_PG_AUTOMATED_SCHEMA_DUMP === 'true';
  const column = dumped ? formatType(type) : columnType(underlying(type));
  const isCustom = schemaOf(underlying(type)) !== 'pg_catalog';
  return {
    type: column,
    step: quirksStep('peerdb', [REFUSED_DECIMAL, PLAIN], contextOf('postgres', type, { column }), FILES.numeric),
    evidence: [FILES.postgresTable, postgres.evidence],
    notes: isCustom && !dumped ? ['The type must already exist in the destination.'] : [],
  };
}
