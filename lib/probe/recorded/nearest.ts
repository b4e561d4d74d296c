import { distance } from 'fastest-levenshtein';
import { kindOfSource } from '../../destinations/read-back/kinds';
import { clockMicros, epochMicros, parseMoment } from '../../model/text/datetime';
import type { PgType } from '../../model/types';

/** Enough of a text to tell which value it resembles. */
const COMPARED_LENGTH = 200;

/** A value's place on a line, for the types that have one; otherwise NaN. */
function positionOf(type: PgType, text: string): number {
  const { scalar, array } = kindOfSource(type);
  if (array) return Number.NaN;
  if (/^(?:integer|decimal|float)/.test(scalar)) return Number(text);
  if (scalar === 'time' && /^\d\d:\d\d:\d\d(?:\.\d+)?$/.test(text)) return Number(clockMicros(text));
  const isMoment =
    /^(?:date|timestamp)/.test(scalar) && /^\d+-\d\d-\d\d(?: [\d:]{8}(?:\.\d+)?(?:\+00)?)?(?: BC)?$/.test(text);
  return isMoment ? Number(epochMicros(parseMoment(text))) : Number.NaN;
}

/** The measured values on either side of a number or a time, or else the two that are spelled most like the text. */
export function nearest<Item extends { readonly source: string }>(
  type: PgType,
  text: string,
  items: readonly Item[],
): Item[] {
  const position = positionOf(type, text);
  const placed = items
    .map((item) => ({ item, offset: positionOf(type, item.source) - position }))
    .filter(({ offset }) => Number.isFinite(offset))
    .sort((a, b) => a.offset - b.offset);
  const neighbors = [placed.findLast(({ offset }) => offset <= 0), placed.find(({ offset }) => offset > 0)];
  if (placed.length) return neighbors.flatMap((neighbor) => (neighbor ? [neighbor.item] : []));
  const unlikeness = ({ source }: Item): number =>
    distance(source.slice(0, COMPARED_LENGTH), text.slice(0, COMPARED_LENGTH));
  return items.toSorted((a, b) => unlikeness(a) - unlikeness(b)).slice(0, 2);
}
