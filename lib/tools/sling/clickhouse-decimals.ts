import { integerRange, whenOutside } from '../../destinations/columns/numbers';
import type { BaseType } from '../../model/types';
import type { Evidence, Fix } from '../../rules/cause';
import type { DecimalSize } from '../../rules/conditions';
import { chain, REFUSED, rule, type Step, UNKNOWN } from '../../rules/rule';

const DECIMAL_GO: Evidence = {
  kind: 'source',
  label: 'ClickHouse’s Go driver, clickhouse-go 2.34: lib/column/decimal.go and bigint.go',
  url: 'https://github.com/ClickHouse/clickhouse-go/tree/v2.34.0/lib/column',
};

/** The driver does not check a decimal's precision, so a number arrives whole if it fits the column's integer. */
export function decimalInItsBits(type: BaseType, { precision, scale }: DecimalSize, fix: Fix): Step {
  const bits = precision <= 9 ? 32 : precision <= 18 ? 64 : precision <= 38 ? 128 : 256;
  const outside = (width: number): ReturnType<typeof whenOutside> => {
    const [low, high] = integerRange(width);
    const condition = whenOutside(type, [low, high], scale);
    // An example just past the limit can be rounded back inside it as a float.
    const further = whenOutside(type, [low + low / 2n, high + high / 2n], scale);
    return condition && { ...condition, witness: (further ?? condition).witness };
  };
  const [pastBytes, pastSign] = [bits > 64 && outside(bits + 1), outside(bits)];
  const shared = { hazard: 'numeric-overflow', fix, evidence: DECIMAL_GO } as const;
  return chain(
    pastBytes &&
      rule({
        ...shared,
        ...pastBytes,
        id: 'sling.decimal-overflow',
        title: 'Large numbers are refused',
        verdict: 'fails',
        message: `ClickHouse’s Go driver crashes on a number that needs more than the column’s ${bits} bits.`,
        becomes: REFUSED,
      }),
    pastSign &&
      rule({
        ...shared,
        ...pastSign,
        id: 'sling.decimal-wraps',
        title: 'Large numbers wrap around',
        verdict: 'lossy',
        message: `ClickHouse’s Go driver does not check that a number fits the column’s ${bits} bits, so it arrives as another.`,
        becomes: UNKNOWN,
      }),
  );
}
