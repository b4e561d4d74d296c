import type { Cause } from '../../../rules/cause';
import { REFUSED, type Result } from '../../../rules/rule';
import type { Basis, Settings } from '../../tool';
import { stepInto } from '../mapping';
import { columnType, typeOfKind } from '../types';
import { type Lander, type Landing, through } from './landing';
import { pageLander } from './page-landing';
import type { ColumnKind, Declared } from './schema';
import { sourceLander } from './source-landing';

/** A destination column on one basis. */
export interface ColumnWriter {
  readonly kind: ColumnKind;
  readonly type: string | null;
  readonly land: Lander;
  /** What a null, or a missing key, becomes. */
  readonly empty: Landing;
}

export type ColumnWriterOf = (basis: Basis, column: Declared, declared: boolean) => ColumnWriter;

const STAYS_NULL: { result: Result; causes: Cause[] } = { result: null, causes: [] };

function makeWriter(
  basis: Basis,
  { kind, size }: Declared,
  declared: boolean,
  to: string,
  settings: Settings,
): ColumnWriter {
  const stored = kind === 'datetime' ? 'timestamp_tz' : kind;
  const source = typeOfKind(stored, size);
  const type = columnType(source, to, settings);
  if (basis === 'documented') return { kind, type, land: pageLander(kind, declared), empty: STAYS_NULL };
  const target = { to, column: type ?? '', settings };
  const empty = through(stepInto(target, source), null);
  // Only a column that cannot be created refuses NULL.
  return { kind, type, land: empty.result === REFUSED ? () => empty : sourceLander(stored, target), empty };
}

/** Columns of one kind share their converters, which cost more to build than to run. */
export function columnWriters(to: string, settings: Settings): ColumnWriterOf {
  const made = new Map<string, ColumnWriter>();
  return (basis, column, declared) => {
    const key = [basis, column.kind, column.size?.precision, column.size?.scale, declared].join();
    const writer = made.get(key) ?? makeWriter(basis, column, declared, to, settings);
    made.set(key, writer);
    return writer;
  };
}
