import { InputError } from '../../../errors';
import { prepare } from '../../../formats/grid';
import { type JsonRecord, jsonRecords, jsonString } from '../../../formats/json-records';
import { excerpt, type RowProblem } from '../../../formats/row-sink';
import { bracketDepth, checkDepth, checkSize, LIMITS } from '../../../limits';
import type { Cause } from '../../../rules/cause';
import type { Result } from '../../../rules/rule';
import { severity, VERDICTS, worst } from '../../../rules/verdict';
import { exceedsBytes } from '../../../text';
import { BASES, type Basis, type Settings } from '../../tool';
import { type Classified, classify } from './classify';
import { type ColumnWriter, type ColumnWriterOf, columnWriters } from './columns';
import type { Converted } from './convert';
import type { Declared } from './schema';

/** Rows count from 1 and leave out those that could not be read. */
export interface Place {
  readonly row: number;
  readonly line: number;
}

export interface ScannedValue extends Place {
  /** The JSON value as it was written. */
  readonly raw: string;
  readonly own: Classified;
  readonly converted: Readonly<Record<Basis, Converted>>;
}

export interface Tally {
  readonly cause: Cause;
  /** The first value that it holds for, and what became of that. */
  readonly raw: string;
  readonly result: Result;
  rows: number;
}

export interface ScannedColumn {
  readonly name: string;
  readonly declared?: Declared;
  /** Where its key first stands. */
  seen?: Place;
  /** Its first value other than null. */
  first?: ScannedValue;
  writers?: Readonly<Record<Basis, ColumnWriter>>;
  /** How many rows have a value other than null. */
  values: number;
  readonly tallies: Readonly<Record<Basis, Map<string, Tally>>>;
  readonly mismatchCounts: Record<Basis | 'either', number>;
  /** Values of another kind, or that lose something: the first few of each degree of harm, indexed by that degree. */
  readonly mismatches: ScannedValue[][];
}

export interface Scan {
  readonly rows: number;
  readonly columns: readonly ScannedColumn[];
  readonly problems: readonly RowProblem[];
}

/** Which mismatches to keep. All are counted. */
export interface Listing {
  readonly lead: Basis;
  readonly most: (key: string) => number;
}

const perBasis = <T>(make: (basis: Basis) => T): Record<Basis, T> => ({
  implemented: make('implemented'),
  documented: make('documented'),
});

function newColumn(name: string, writerOf: ColumnWriterOf, declared?: Declared): ScannedColumn {
  return {
    name,
    declared,
    writers: declared && perBasis((basis) => writerOf(basis, declared, true)),
    values: 0,
    tallies: perBasis(() => new Map()),
    mismatchCounts: { implemented: 0, documented: 0, either: 0 },
    mismatches: [],
  };
}

/** Why a row is past the limits, found before any of it is counted. */
function overLimit({ keys, values }: JsonRecord): string | undefined {
  try {
    values.forEach((raw, at) => {
      if (raw.length <= 2 * LIMITS.depth) return;
      const what = `The value of ${excerpt(keys[at] ?? '')}`;
      if (exceedsBytes(raw, LIMITS.valueBytes)) checkSize('valueBytes', Infinity, what);
      const holdsJson = raw.startsWith('"') && classify(raw).implemented === 'struct';
      checkDepth(bracketDepth(holdsJson ? jsonString(raw) : raw, true), what);
    });
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

const isMismatch = ({ mismatch, causes }: Converted): boolean =>
  mismatch === true || (causes.length > 0 && severity(worst(causes)) >= severity('lossy'));

/** By the leading basis, and among equals by the other. */
function harmOf(converted: ScannedValue['converted'], lead: Basis): number {
  const harm = (basis: Basis): number => severity(worst(converted[basis].causes));
  return harm(lead) * VERDICTS.length + harm(lead === 'implemented' ? 'documented' : 'implemented');
}

function addValue(
  column: ScannedColumn,
  written: string,
  place: Place,
  writerOf: ColumnWriterOf,
  listing: Listing,
): void {
  column.seen ??= place;
  const raw = column.declared?.decode?.(written) ?? written;
  const own = classify(raw);
  if (own.documented === 'invalid' || own.implemented === 'invalid') return;
  const kinds = { implemented: own.implemented, documented: own.documented };
  column.writers ??= perBasis((basis) => writerOf(basis, { kind: kinds[basis] }, false));
  const { writers, mismatchCounts } = column;
  const converted = perBasis((basis) => writers[basis].convert(raw, own));
  // The value that decides a column's kind is never a mismatch, even if it loses something.
  const decides = !column.first && !column.declared;
  let mismatched = false;
  for (const basis of BASES) {
    const { causes, result } = converted[basis];
    for (const cause of causes) {
      const tally = column.tallies[basis].get(cause.id);
      if (tally) tally.rows++;
      else column.tallies[basis].set(cause.id, { cause, raw, result, rows: 1 });
    }
    if (decides || !isMismatch(converted[basis])) continue;
    mismatchCounts[basis]++;
    mismatched = true;
  }
  column.values++;
  column.first ??= { ...place, raw, own, converted };
  if (!mismatched) return;
  mismatchCounts.either++;
  const harm = harmOf(converted, listing.lead);
  const alike = column.mismatches[harm] ?? [];
  column.mismatches[harm] = alike;
  if (alike.length < listing.most(column.name)) alike.push({ ...place, raw, own, converted });
}

/** One pass over the rows. The columns come in the order of their first appearance, then the schema's unseen ones. */
export function scan(
  text: string,
  schema: ReadonlyMap<string, Declared>,
  to: string,
  settings: Settings,
  listing: Listing,
): Scan {
  const writerOf = columnWriters(to, settings);
  const columns = new Map<string, ScannedColumn>();
  const problems: RowProblem[] = [];
  const columnOf = (name: string): ScannedColumn => {
    const column = columns.get(name) ?? newColumn(name, writerOf, schema.get(name));
    if (!column.seen) columns.set(name, column);
    return column;
  };
  let rows = 0;
  for (const record of jsonRecords(prepare(text))) {
    const { line } = record;
    const message = 'message' in record ? record.message : overLimit(record);
    if (message !== undefined || 'message' in record) {
      const last = problems.at(-1);
      if (last?.line !== line || last.message !== message) problems.push({ line, message: message ?? '' });
      continue;
    }
    const place = { row: ++rows, line };
    // Of a repeated key the last value counts, as in any JSON decoder.
    const members = new Map(record.keys.map((key, at) => [key, record.values[at] ?? 'null']));
    for (const [key, raw] of members) addValue(columnOf(key), raw, place, writerOf, listing);
  }
  for (const name of schema.keys()) columnOf(name);
  return { rows, columns: [...columns.values()], problems };
}
