import { InputError } from '../../errors';
import { checkSize } from '../../limits';
import type { Reading } from '../../model/reading';
import { plainDigits, roundToScale, toScientific, trimZeros } from '../../model/text/decimal';
import { shortestFloat } from '../../model/text/float';
import { utf8 } from '../../text';
import { readInterval, readMoment, spelledOut } from './moments';
import type { OracleType } from './types';

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const MAX_SCALAR = 1000;

function readText(type: OracleType, typed: string): string {
  const { name, size, characters } = type;
  if (size === undefined) return typed;
  // The national character set is UTF-16; the database's is taken to be AL32UTF8.
  const length = name.startsWith('N') ? typed.length : characters ? [...typed].length : utf8(typed).length;
  if (length > size) {
    throw new InputError(`The value has ${length} ${characters ? 'characters' : 'bytes'}, too many for ${type.text}.`);
  }
  return /^N?CHAR$/.test(name) ? typed + ' '.repeat(size - length) : typed;
}

function readNumber(type: OracleType, typed: string): string | undefined {
  if (!NUMBER.test(typed)) return undefined;
  const { name, size = 38 } = type;
  const tooLarge = new InputError(`${typed} is too large for ${type.text}.`);
  const { exponent } = toScientific(typed);
  if (exponent < -130) return '0';
  if (exponent > 125) throw tooLarge;
  // A NUMBER has 20 digits to the base 100; a FLOAT counts bits.
  const kept = name === 'FLOAT' ? Math.ceil(size * 0.30103) : exponent % 2 ? 40 : 39;
  const scale = name.includes('INT') ? 0 : name === 'FLOAT' ? undefined : type.scale;
  const text = trimZeros(roundToScale(plainDigits(typed), Math.min(scale ?? Infinity, kept - 1 - exponent)));
  if (text !== '0' && toScientific(text).exponent >= (scale === undefined ? 126 : size - scale)) throw tooLarge;
  return text;
}

function readFloat({ name }: OracleType, typed: string): string | undefined {
  if (/^nan$/i.test(typed)) return 'NaN';
  if (/^[+-]?inf(?:inity)?$/i.test(typed)) return typed.startsWith('-') ? '-Infinity' : 'Infinity';
  const digits = typed.replace(/[df]$/i, '');
  const bits = name === 'BINARY_FLOAT' ? 32 : 64;
  const value = bits === 32 ? Math.fround(Number(digits)) : Number(digits);
  // Oracle stores a negative zero as zero.
  return NUMBER.test(digits) && Number.isFinite(value) ? shortestFloat(value || 0, bits) : undefined;
}

function readBytes(type: OracleType, typed: string): string | undefined {
  const hex = typed.replace(/^(?:0x|\\x)/i, '').replace(/^HEXTORAW\('(.*)'\)$/i, '$1');
  if (/[^\da-f]/i.test(hex)) return undefined;
  const bytes = Math.ceil(hex.length / 2);
  if (bytes > (type.size ?? Infinity)) throw new InputError(`The value has ${bytes} bytes, too many for ${type.text}.`);
  return `0x${hex.toUpperCase().padStart(2 * bytes, '0')}`;
}

function readBoolean(_: OracleType, typed: string): string | undefined {
  if (NUMBER.test(typed)) return String(toScientific(typed).digits !== '');
  return /^(?:t|true|y|yes|on)$/i.test(typed) ? 'true' : /^(?:f|false|n|no|off)$/i.test(typed) ? 'false' : undefined;
}

/** The directory's alias and the file's name, from `BFILENAME('DOCS', 'a.pdf')` or `DOCS/a.pdf`. */
export function bfileParts(text: string): [alias: string, filename: string] | undefined {
  const call = /^BFILENAME\( ?'((?:[^']|'')+)' ?, ?'((?:[^']|'')+)' ?\)$/i.exec(text);
  const [, alias, filename] = call?.map((part) => part.replaceAll("''", "'")) ?? /^([\w$#]+)\/(.+)$/.exec(text) ?? [];
  return alias && filename ? [alias, filename] : undefined;
}

function readBfile(_: OracleType, typed: string): string | undefined {
  const quoted = bfileParts(typed)?.map((part) => `'${part.replaceAll("'", "''")}'`);
  return quoted && `BFILENAME(${quoted.join(', ')})`;
}

type Reader = (type: OracleType, typed: string) => string | undefined;

/** The types, their reader, and how to write one. */
const READERS: readonly (readonly [RegExp, Reader, string])[] = [
  [/^(?:NUMBER|DEC|DECIMAL|FLOAT|REAL|DOUBLE PRECISION|\w*INT(?:EGER)?)$/, readNumber, '-1234.5'],
  [/^BINARY_(?:FLOAT|DOUBLE)$/, readFloat, '1.5e10, NaN or Inf, within the type’s range'],
  [/RAW$|^BLOB$/, readBytes, 'hex digits such as 00FF'],
  [/^BOOLEAN$/, readBoolean, 'TRUE or FALSE'],
  [/^BFILE$/, readBfile, "BFILENAME('DOCS', 'report.pdf')"],
  [/ZONE$/, readMoment, '2024-03-05 14:07:09.5 +01:00'],
  [/^(?:DATE|TIMESTAMP)$/, readMoment, '2024-03-05 14:07:09 or 05-MAR-2024'],
  [/MONTH$/, readInterval, 'years and months such as 1-2'],
  [/^INTERVAL/, readInterval, 'days and a time such as 3 04:05:06.5'],
];

/** A value as Oracle would store it. An empty string, also written `''`, is NULL in every type. */
export function readOracleValue(type: OracleType, entered: string): Reading {
  checkSize('valueBytes', entered.length, 'The value');
  const typed = entered === "''" ? '' : entered;
  const [, read, form] = READERS.find(([names]) => names.test(type.name)) ?? [];
  if (typed === '' || !read) return { text: typed === '' ? null : readText(type, typed), typed };
  const fits = read === readBytes || typed.length <= MAX_SCALAR;
  const trimmed = typed.trim();
  const bare = (fits && spelledOut(trimmed)) || trimmed.replace(/^(?:(?:DATE|TIMESTAMP|INTERVAL) )?'([^']*)'$/i, '$1');
  const text = fits ? read(type, bare) : undefined;
  if (text === undefined)
    throw new InputError(`"${typed.slice(0, 60)}" is not a value of ${type.text}: write ${form}.`);
  return { text: text === '0x' ? null : text, typed };
}
