import { doubleQuoted } from '../../destinations/destination';
import type { PgType } from '../../model/types';
import { PLAIN } from '../../rules/quirks';
import { EXTENSION_OF } from '../../sources/postgres/builtins';
import { formatType } from '../../sources/postgres/format-type';
import { planFrom } from '../mapping';
import { FILES } from './evidence';
import { REFUSED_DECIMAL } from './quirks/columns';
import { POSTGRES, POSTGRES_NUMERIC } from './types';

function schemaOf(type: PgType): string {
  if (type.kind === 'array') return schemaOf(type.element);
  return type.kind === 'base' ? (type.schema ?? (EXTENSION_OF.has(type.name) ? 'public' : 'pg_catalog')) : type.schema;
}

const catalogName = (type: PgType): string => (type.kind === 'array' ? `_${catalogName(type.element)}` : type.name);

/** The type system PG: types keep their catalog names, and values travel as Postgres's text. */
export const planWithSystemPg = planFrom({
  tool: 'peerdb',
  at: FILES.postgresTable,
  destinations: POSTGRES,
  types: [
    { settings: { PEERDB_PG_AUTOMATED_SCHEMA_DUMP: 'true' }, column: ({ declared }) => formatType(declared) },
    { types: 'numeric(1..)', column: POSTGRES_NUMERIC },
    { column: ({ type }) => `${doubleQuoted(schemaOf(type))}.${doubleQuoted(catalogName(type))}` },
  ],
  domains: 'base',
  otherValues: 'sent',
  quirks: [{ ...REFUSED_DECIMAL, at: FILES.numeric }, PLAIN],
  arrayQuirks: [PLAIN],
  remarks: [
    {
      settings: { PEERDB_PG_AUTOMATED_SCHEMA_DUMP: 'false' },
      if: ({ type }) => schemaOf(type) !== 'pg_catalog',
      note: 'The type must already exist in the destination.',
    },
  ],
});
