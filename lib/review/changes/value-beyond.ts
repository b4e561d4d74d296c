import { decimalSize } from '../../destinations/columns/numbers';
import { baseName, isTextual, type PgType, underlying } from '../../model/types';
import { whenTooFine, whenTooLarge } from '../../rules/conditions';
import { readingOf } from '../../rules/rule';

const FIRST_BEYOND: ReadonlyMap<string, string> = new Map([
  ['int2', '32768'],
  ['int4', '2147483648'],
]);

function numberBeyond(was: string, after: PgType, column: string): string | undefined {
  const type = underlying(after);
  if (type.kind !== 'base') return undefined;
  const whole = /^int[248]$/.test(was);
  if (/^int[48]$/.test(type.name)) return whole && type.name > was ? FIRST_BEYOND.get(was) : undefined;
  if (/^float[48]$/.test(type.name)) return whole ? '1.5' : was === 'float4' ? '0.123456789012' : undefined;
  // An integer column is taken at its widest, so that the value is beyond it in every destination.
  const size = whole ? { precision: 38, scale: 0 } : was === 'numeric' ? decimalSize(column) : undefined;
  const beyond =
    type.name === 'numeric' && size ? (whenTooFine(type, size.scale) ?? whenTooLarge(type, size)) : undefined;
  const [witness] = [beyond?.witness ?? []].flat();
  return witness === undefined ? undefined : (readingOf(witness).text ?? undefined);
}

/**
 * A value of a column's new type that its old destination column cannot hold, where the new type is plainly wider.
 * It is for two types whose destination columns differ.
 */
export function valueBeyond(before: PgType, after: PgType, column: string): string | undefined {
  const [oldArray, newArray] = [underlying(before), underlying(after)];
  if (oldArray.kind === 'array' && newArray.kind === 'array') {
    const element = valueBeyond(oldArray.element, newArray.element, column);
    return element && `{${element}}`;
  }
  const was = baseName(before) ?? '';
  if (isTextual(after))
    return /^(?:int[248]|float[48]|numeric|bool|date|time|uuid)/.test(was) && !/string|text|char/i.test(column)
      ? 'abc'
      : undefined;
  if (was === 'date') return baseName(after)?.startsWith('timestamp') ? '2024-03-05 14:07:09' : undefined;
  return numberBeyond(was, after, column);
}
