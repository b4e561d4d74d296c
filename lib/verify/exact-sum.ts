import { NUMBER } from '../destinations/read-back/read';
import { fromUnscaled, plainDigits, trimZeros } from '../model/text/decimal';

/** A sum of decimal texts that loses no digit. Whatever is no finite number counts as 0. */
export class ExactSum {
  /** By the number of digits after the point. */
  private readonly parts: bigint[] = [];

  add(text: string | null | undefined, sign: 1 | -1 = 1): this {
    if (!text || !NUMBER.test(text)) return this;
    const plain = /[e+]|^-?\./i.test(text) ? plainDigits(text) : text;
    const point = plain.indexOf('.');
    const scale = point < 0 ? 0 : plain.length - point - 1;
    const digits = BigInt(point < 0 ? plain : plain.slice(0, point) + plain.slice(point + 1));
    this.parts[scale] = (this.parts[scale] ?? 0n) + (sign > 0 ? digits : -digits);
    return this;
  }

  toString(): string {
    const scale = Math.max(0, this.parts.length - 1);
    const total = this.parts.reduce((sum, part, own) => sum + part * 10n ** BigInt(scale - own), 0n);
    return trimZeros(fromUnscaled(total, scale));
  }
}

export function sumOf(texts: readonly string[]): string {
  return String(texts.reduce((sum, text) => sum.add(text), new ExactSum()));
}

export function minus(a: string, b: string): string {
  return String(new ExactSum().add(a).add(b, -1));
}
