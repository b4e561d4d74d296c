import { decimalSize } from '../../destinations/columns/numbers';
import { destinationOf } from '../../destinations/registry';
import {
  cutToScale,
  fractionDigits,
  isSpecial,
  largestDecimal,
  roundToScale,
  sameNumber,
  trimZeros,
} from '../../model/text/decimal';
import { type BaseType, modifiersOf } from '../../model/types';
import type { Fix } from '../../rules/cause';
import type { DecimalSize } from '../../rules/conditions';
import type { Context } from '../../rules/context';
import { chain, rule, type Step } from '../../rules/rule';
import { decimalInItsBits } from './clickhouse-decimals';
import { FILES } from './evidence';
import { MIN_PRECISION, MIN_SCALE, SIZED_DECIMALS } from './settings';

/** Sling takes a precision below 99 and a scale below 30 from the source, and otherwise starts from (24,6). */
function sizeOf({ type, to, settings }: Context): DecimalSize {
  const declared = modifiersOf(type);
  let precision = (declared.precision ?? 99) < 99 ? (declared.precision ?? 0) : 0;
  let scale = (declared.scale ?? 0) < 30 ? Math.max(0, declared.scale ?? 0) : 0;
  if (precision === 0) {
    scale ||= 6;
    precision = Math.max(24, 2 * scale);
  }
  const least = (name: string): number => (SIZED_DECIMALS.includes(to) && Number(settings[name])) || 0;
  return { precision: Math.max(precision, least(MIN_PRECISION)), scale: Math.max(scale, least(MIN_SCALE)) };
}

export const decimalColumn =
  (name: string) =>
  (context: Context): string => {
    const { precision, scale } = sizeOf(context);
    return `${name}(${precision},${scale})`;
  };

export const WIDEN: Fix = {
  text: 'Declare a precision and a scale below 30 in the source, or set the column’s type under `columns` in the stream.',
};

/** DuckDB writes Sling's Parquet files, so its columns decide what they hold. */
function storedIn(column: string, { to, type }: Context): Step {
  return destinationOf(to === 'parquet' ? 'duckdb' : to).store(column, type, { handled: ['null'], widen: WIDEN });
}

/** The destination cannot create the column, whatever its values. */
export const isRefusedSize = (context: Context): boolean =>
  storedIn(context.column, context).rules.some(({ on }) => on === 'any');

export function stored(context: Context): Step {
  const { to, column, type } = context;
  const size = to === 'clickhouse' && !isRefusedSize(context) && decimalSize(column);
  if (!size) return storedIn(column, context);
  return chain(decimalInItsBits(type as BaseType, size, WIDEN), storedIn(`Decimal(76,${size.scale})`, context));
}

/** The number of places to which Sling prints decimals, if it does. */
function printedPlaces({ to, settings }: Context): number | undefined {
  const places = { bigquery: 9, clickhouse: 11 }[to] ?? Number(settings.max_decimals);
  return Number.isNaN(places) ? undefined : places;
}

/** A number whose float is a 64-bit integer keeps its text. Any other is that float, printed as Go's `%.9f` does. */
function printedFloat(value: string, places: number): string {
  const float = Number(value);
  if (!Number.isFinite(float) || (Number.isInteger(float) && Math.abs(float) < 2 ** 63)) return value;
  if (Number.isInteger(float)) return String(BigInt(float));
  const exact = trimZeros(float.toFixed(100));
  const isTieAfterEven = fractionDigits(exact) === places + 1 && /[02468]\.?5$/.test(exact);
  return (isTieAfterEven ? cutToScale(exact, places) : float.toFixed(places)).replace(/^-(?=[0.]+$)/, '');
}

function examples({ precision = 29, scale = 14 }: BaseType): string[] {
  const digits = (count: number, seed: number): string =>
    String(7n ** BigInt(seed + 1200))
      .replaceAll('0', '1')
      .slice(0, count);
  return [Math.min(precision - scale, 12), precision - scale].flatMap((whole) =>
    Array.from({ length: 8 }, (_, seed) => {
      const fraction = digits(Math.min(scale, precision), seed + 8).padStart(scale, '0');
      if (scale <= 0) return digits(Math.min(whole, precision), seed) + '0'.repeat(-scale);
      return `${whole > 0 ? digits(whole, seed) : '0'}.${fraction}`;
    }),
  );
}

/** Its float is a whole number, so it reaches the column with all its digits. */
const nearlyWhole = ({ precision = 30, scale = 20 }: BaseType): string =>
  largestDecimal(Math.min(precision, Math.max(scale, 0) + 9), scale);

/** Whether every number that the declaration allows comes back from a float. */
function survivesFloat({ precision, scale = 0 }: BaseType, places: number): boolean {
  if (precision === undefined) return false;
  return scale <= 0 ? precision - scale <= 18 : scale <= places && precision - scale + places <= 15;
}

export function passesThroughFloat(context: Context): boolean {
  const places = printedPlaces(context);
  return places !== undefined && !survivesFloat(context.type as BaseType, places);
}

/** The rounding and then the column. SQL cannot print a float as Go does, so these findings cannot be counted. */
export function throughFloat(context: Context): Step {
  const { to, column, type } = context;
  const places = printedPlaces(context) ?? 0;
  const scale = decimalSize(column)?.scale ?? 1000;
  // ClickHouse's driver cuts the printed float to the column's scale, so that 99999999.99 loses a cent.
  const arrives = (value: string): string => {
    const printed = printedFloat(value, places);
    if (fractionDigits(printed) <= scale) return printed;
    return (to === 'clickhouse' ? cutToScale : roundToScale)(printed, scale);
  };
  const changes = (value: string): boolean =>
    !sameNumber(printedFloat(value, places), value) && !sameNumber(arrives(value), value);
  const more = [...examples(type as BaseType), nearlyWhole(type as BaseType)];
  const store = stored(context);
  return chain(
    rule({
      id: 'sling.decimal-through-float',
      hazard: 'number-as-double',
      title: 'Decimals are rounded through a float',
      verdict: 'lossy',
      reach: 'ordinary',
      message: `Sling turns a decimal into a 64-bit float and prints ${places} places, so any later places are lost, and so is anything past about 16 digits.${to === 'clickhouse' ? ' The result is cut to the column’s scale, which can take one off the last digit.' : ''}`,
      witness: examples(type as BaseType),
      when: (value) => !isSpecial(value) && changes(value),
      becomes: arrives,
      fix: { text: 'Select the column as text in the stream’s SQL, and cast it in the destination.' },
      evidence: FILES.values,
    }),
    {
      ...store,
      ends: [],
      rules: store.rules.map((own) => ({ ...own, witnesses: [...own.witnesses, ...more], predicate: undefined })),
    },
  );
}
