import { baseName, type PgType } from '../../model/types';
import type { Kind, Shape } from './kinds';
import type { Leg } from './leg';
import { DOMAIN_DOUBT } from './values/domains';

// What an answer from the source says besides its findings.

const isSpatial = (kind: Kind): boolean => kind === 'geometry' || kind === 'geography';

function sentences(candidates: readonly (string | false)[]): string[] {
  return candidates.filter((sentence) => sentence !== false);
}

/** The inferences that the whole answer rests on. `notNull` says that the destination column is declared so. */
export function caveatOn(type: PgType, { kind }: Shape, { to, cdc }: Leg, notNull: boolean): string | undefined {
  const doubts = sentences([
    type.kind === 'domain' && DOMAIN_DOUBT,
    to === 'elasticsearch' && 'PeerDB sends no mapping; the field’s type is the one that dynamic mapping should pick.',
    isSpatial(kind) && 'The shape goes through WKT, whose spacing, digits, Z and M depend on PeerDB’s build of GEOS.',
    to === 'snowflake' &&
      kind === 'float32' &&
      !cdc &&
      'Snowflake’s floats have 64 bits, so a real may show more digits there.',
    to === 'snowflake' &&
      notNull &&
      'PeerDB writes NOT NULL twice in the table’s DDL, and inside CDC’s casts too; that Snowflake accepts this is assumed.',
  ]);
  return doubts.join(' ') || undefined;
}

export function notesOn(type: PgType, { kind, array }: Shape, { to }: Leg): string[] {
  const searchedFloat = kind.startsWith('float') && to === 'elasticsearch';
  return sentences([
    baseName(type) === 'bpchar' && to !== 'postgres' && 'The padding spaces are kept, and count in comparisons there.',
    baseName(type) === 'money' && 'The text is as the source server’s locale prints it.',
    kind === 'timestamp' &&
      (to === 'clickhouse' || to === 'bigquery') &&
      'The clock reading is stored as if it were UTC.',
    kind === 'numeric' && to === 'postgres' && 'Where no scale is declared, CDC drops trailing zeros.',
    isSpatial(kind) && to === 'bigquery' && 'A shape is shown as PeerDB sends it; BigQuery itself keeps no SRID.',
    searchedFloat &&
      'If the first value is a whole number, the field becomes a long and searches ignore later fractions.',
    searchedFloat && array && 'A first array that mixes whole numbers and fractions may be rejected.',
  ]);
}
