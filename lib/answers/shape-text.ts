import type { Reading } from '../model/reading';
import { parseGeometry, toEwkt } from '../model/text/geometry';
import type { SourceType } from '../model/types';

/** Postgres prints a PostGIS shape as hex, which nobody can read. This is its WKT, and undefined for other types. */
export function shapeText(type: SourceType, { text }: Reading): string | undefined {
  const isShape = type.kind === 'base' && (type.name === 'geometry' || type.name === 'geography');
  return isShape && text !== null ? toEwkt(parseGeometry(text)) : undefined;
}
