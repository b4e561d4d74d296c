import { base } from '../../../model/types';
import type { Cause } from '../../../rules/cause';
import { convert, REFUSED, type Result } from '../../../rules/rule';
import type { Basis, Settings } from '../../tool';
import { legTo } from '../leg';
import { CLICKHOUSE_TYPE_NAME, nullStep } from '../source-plan';
import { columnType, decimalType, isTextColumn, type Target } from '../targets';
import type { Lander, Landing } from './landing';
import { pageLander } from './page-landing';
import type { ColumnKind, Declared } from './schema';
import { sourceLander } from './source-landing';

/** A destination column on one basis. */
export interface Mould {
  readonly kind: ColumnKind;
  readonly type: string | null;
  readonly land: Lander;
  /** What a null, or a missing key, becomes. */
  readonly empty: Landing;
}

export type MouldOf = (basis: Basis, column: Declared, declared: boolean) => Mould;

const STAYS_NULL: { result: Result; causes: Cause[] } = { result: null, causes: [] };

function makeMould(basis: Basis, { kind, size }: Declared, declared: boolean, to: Target, settings: Settings): Mould {
  const forced = kind === 'timestamp_ntz' && settings.forceUTCTimezone === 'true';
  const stored = kind === 'datetime' ? 'timestamp_tz' : kind;
  const type =
    kind === 'decimal' ? decimalType(size, to, settings) : columnType(forced ? 'timestamp_tz' : stored, to, settings);
  if (basis === 'documented') return { kind, type, land: pageLander(kind, declared), empty: STAYS_NULL };
  if (kind === 'decimal' && to === 'clickhouse' && isTextColumn(type)) {
    const refused: Landing = { result: REFUSED, causes: [CLICKHOUSE_TYPE_NAME] };
    return { kind, type, land: () => refused, empty: refused };
  }
  const leg = legTo(to, type ?? '', settings);
  const { result, reported } = convert(nullStep(leg, base(stored === 'timestamp_tz' ? 'timestamptz' : 'text')), {
    text: null,
  });
  return { kind, type, land: sourceLander(stored, leg), empty: { result, causes: reported } };
}

/** Columns of one kind share their converters, which cost more to build than to run. */
export function moulds(to: Target, settings: Settings): MouldOf {
  const made = new Map<string, Mould>();
  return (basis, column, declared) => {
    const key = [basis, column.kind, column.size?.precision, column.size?.scale, declared].join();
    const mould = made.get(key) ?? makeMould(basis, column, declared, to, settings);
    made.set(key, mould);
    return mould;
  };
}
