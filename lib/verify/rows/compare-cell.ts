import { asBytes, sameValue, valueKey } from '../../destinations/read-back/read';
import { plainPrinter } from '../../model/plain';
import type { Reading } from '../../model/reading';
import type { Cause } from '../../rules/cause';
import { convert, REFUSED, type Rule } from '../../rules/rule';
import { severity } from '../../rules/verdict';
import { formatType } from '../../sources/postgres/format-type';
import { exceedsBytes } from '../../text';
import type { TableCause } from '../../tools/table-findings';
import type { TableFinding } from '../../tools/tool';
import type { VerifiedColumn, VerifiedTable } from '../table';
import type { ArrivedColumn } from './arrived-column';

export interface CellDifference {
  readonly column: string;
  readonly source: string | null;
  readonly arrived: string | null;
  /** Absent where the rules give no value. */
  readonly predicted?: string | null;
  readonly cause?: Cause;
}

/** A value that the rules predict, with the finding that makes it differ from the source's. */
interface Prediction {
  readonly value: string | null;
  readonly cause?: Cause;
}

export interface ColumnComparer {
  readonly column: VerifiedColumn;
  readonly arrived: ArrivedColumn;
  /** Undefined where the cell holds the source's value, in any spelling. `whole` is the source's row. */
  compare(source: Reading, row: number, whole: readonly Reading[]): CellDifference | undefined;
  /** The rule by which the tool refuses a row that has this value. */
  refusal(source: Reading): Rule | undefined;
  /** One text for every spelling of the arrived value. */
  keyAt(row: number): string;
  /** The `keyAt` of the value if it arrives unchanged. */
  keyOf(source: Reading): string;
  /** The `keyAt` of each value that the rules predict. */
  predictedKeys(source: Reading): { readonly key: string; readonly cause?: Cause }[];
}

/** Postgres moves values out of a row that is larger than about this many bytes, unless they are as short as a pointer. */
const TOAST_BYTES = 2000;
const POINTER_BYTES = 24;
const NULL_KEY = '\0NULL';
const PLAIN_INTEGER = /^(?:0|-?[1-9]\d*)$/;

/** Of several findings, the worst decides the value, and of equally bad ones the last. */
const decisive = (reported: readonly Rule[]): Rule | undefined =>
  reported.reduce<Rule | undefined>((a, b) => (a && severity(a.verdict) > severity(b.verdict) ? a : b), undefined);

const erasedAs = ({ erasedAs: values = [] }: TableCause): readonly (string | null)[] => values;

/** Whether a finding of the table, such as that about large unchanged values, can apply to this cell. */
function reaches({ likelyColumns, cause }: TableFinding, text: string, whole: readonly Reading[]): boolean {
  if (!likelyColumns) return true;
  const isLarger = (own: string, bytes: number): boolean =>
    exceedsBytes(own, own.startsWith('\\x') ? 2 * bytes : bytes);
  if (cause.reach === 'ordinary') return isLarger(text, TOAST_BYTES);
  return isLarger(text, POINTER_BYTES) && isLarger(whole.map((cell) => cell.text).join(''), TOAST_BYTES);
}

export function columnComparer(table: VerifiedTable, column: VerifiedColumn, arrived: ArrivedColumn): ColumnComparer {
  const { to } = table.route;
  const { name, type, kind, arrivedKind } = column;
  const arrivedType = column.arrivedType ?? formatType(type);
  const steps = column.phases().map(({ plan }) => plan.step);
  const plain = plainPrinter(type) ?? ((text: string): string => text);
  const erasing = table.plan.findings.filter(({ columns, cause }) => erasedAs(cause).length && columns?.includes(name));
  const bytesInText = kind.scalar === 'bytes' && arrivedKind.scalar === 'text';
  const isSame = (a: string | null, b: string | null): boolean => sameValue(to, arrivedType, a, b, type);

  /** By the source's kind: a double that merely lies nearest to a long decimal is another value. */
  function isUnchanged(source: string | null, value: string | null): boolean {
    if (source === null || value === null) return source === value;
    // Printed as JSON, an array has lost its subscripts.
    if (kind.array && source.startsWith('[')) return false;
    const printed = plain(source);
    if (printed === value) return true;
    return bytesInText ? isSame(printed, value) : valueKey(kind, printed) === valueKey(kind, value);
  }

  function predict(source: Reading): Prediction[] {
    return steps.flatMap((step) => {
      const { result, reported } = convert(step, source);
      const isKnown = typeof result !== 'symbol' && reported.every(({ verdict }) => verdict !== 'unknown');
      return isKnown ? [{ value: result, cause: decisive(reported) }] : [];
    });
  }

  /** What is left of a value that a change did not carry. NULL goes through the column's rules as any NULL does. */
  function predictErased({ text }: Reading, whole: readonly Reading[]): Prediction[] {
    return erasing
      .filter((finding) => text !== null && reaches(finding, text, whole))
      .flatMap(({ cause }) =>
        erasedAs(cause)
          .flatMap((value) => (value === null ? predict({ text: null }).slice(-1) : [{ value }]))
          .map(({ value }) => ({ value, cause })),
      );
  }

  const keyFor = (value: string | null): string => {
    if (value === null) return NULL_KEY;
    if (bytesInText && to === 'clickhouse') return asBytes(value);
    return arrivedKind.scalar === 'integer' && PLAIN_INTEGER.test(value) ? value : valueKey(arrivedKind, value);
  };
  const valueAt = (row: number): string | null => {
    const text = arrived.textAt(row);
    return text === null ? null : arrived.spell(text);
  };

  return {
    column,
    arrived,
    compare(source, row, whole) {
      if (arrived.textAt(row) === source.text) return undefined;
      const value = valueAt(row);
      if (isUnchanged(source.text, value)) return undefined;
      const other = arrived.otherAt(row);
      if (other !== undefined && isUnchanged(source.text, other)) return undefined;
      const predictions = erasing.length ? [...predict(source), ...predictErased(source, whole)] : predict(source);
      const right = predictions.filter(
        (own) => isSame(own.value, value) || (other !== undefined && isSame(own.value, other)),
      );
      // A prediction without a finding is only the destination's spelling of the value.
      if (right.some(({ cause }) => !cause)) return undefined;
      const [match] = right;
      const predicted = (match ?? predictions[0])?.value;
      return { column: name, source: source.text, arrived: value, predicted, cause: match?.cause };
    },
    refusal(source) {
      const refused = steps.map((step) => convert(step, source)).find(({ result }) => result === REFUSED);
      return refused?.reported.at(-1);
    },
    keyAt: (row) => keyFor(valueAt(row)),
    keyOf: ({ text }) => keyFor(text === null ? null : plain(text)),
    predictedKeys: (source) => predict(source).map(({ value, cause }) => ({ key: keyFor(value), cause })),
  };
}
