import { delimiterOf, printArray } from '../model/text/array';
import { largestDecimal } from '../model/text/decimal';
import { type BaseType, type CompositeType, type PgType, underlying } from '../model/types';
import { remember } from '../remember';
import { sampleOf } from '../sources/postgres/samples';
import { whenLongerThan } from './conditions';
import type { Condition } from './rule';

/** Makes a value of a type around a long run of letters. */
type Wrap = (letters: string) => string;

const quoted: Wrap = (letters) => `"${letters}"`;
const points: Wrap = (letters) => `(${'(0,0),'.repeat(letters.length / 6 + 1)}(1,1))`;

const UNBOUNDED: ReadonlyMap<string, Wrap> = new Map<string, Wrap>([
  ...['text', 'varchar', 'bpchar', 'citext', 'xml'].map((name): [string, Wrap] => [name, (letters) => letters]),
  ['json', quoted],
  ['jsonb', quoted],
  ['jsonpath', quoted],
  ['hstore', (letters) => `"a"=>"${letters}"`],
  ['bytea', (letters) => `\\x${letters}${letters}`],
  ['varbit', (letters) => '1'.repeat(letters.length)],
  ['path', points],
  ['polygon', points],
]);

function longNumeric({ precision = 131_072, scale = 0 }: BaseType, bytes: number): Wrap | undefined {
  return precision + 2 > bytes ? () => `-${largestDecimal(precision, scale)}` : undefined;
}

function longBase(type: BaseType, bytes: number): Wrap | undefined {
  const { name, length } = type;
  if (name === 'numeric') return longNumeric(type, bytes);
  if (length === undefined) return UNBOUNDED.get(name);
  if (name.endsWith('bit')) return length > bytes ? () => '1'.repeat(length) : undefined;
  return name.endsWith('char') && length * 4 > bytes ? () => '😀'.repeat(length) : undefined;
}

/** Remembered, since composites can share their fields' types level upon level. */
const composites = remember((_: CompositeType) => new Map<number, Wrap | undefined>());

function longComposite(type: CompositeType, bytes: number): Wrap | undefined {
  const known = composites(type);
  if (!known.has(bytes)) {
    const wraps = type.fields.map((field) => longText(field.type, bytes));
    const at = wraps.findIndex(Boolean);
    const wrap = wraps[at];
    const inQuotes = (text: string): string => quoted(text.replace(/["\\]/g, '$&$&'));
    const around = (text: string): string => `(${','.repeat(at)}${text}${','.repeat(wraps.length - at - 1)})`;
    known.set(bytes, wrap && ((letters) => around(inQuotes(wrap(letters)))));
  }
  return known.get(bytes);
}

function longText(source: PgType, bytes: number): Wrap | undefined {
  const type = underlying(source);
  if (type.kind === 'composite') return longComposite(type, bytes);
  if (type.kind !== 'array') return type.kind === 'base' ? longBase(type, bytes) : undefined;
  return ({ length }) => {
    const element = sampleOf(type.element);
    return printArray(Array(Math.ceil(length / (element.length + 1))).fill(element), delimiterOf(type.element));
  };
}

/** `15 MiB`, `32 KiB` or `65,535 bytes`. */
export function describeBytes(bytes: number): string {
  if (bytes % 2 ** 20 === 0) return `${bytes / 2 ** 20} MiB`;
  return bytes % 1024 === 0 ? `${bytes / 1024} KiB` : `${bytes.toLocaleString('en-US')} bytes`;
}

/** The values whose text, as Postgres prints it, takes more than `bytes`. Undefined for a type that stays short. */
export function whenTextLongerThan(type: PgType, bytes: number): Condition | undefined {
  const wrap = longText(type, bytes);
  return wrap && whenLongerThan(bytes, `a value of more than ${describeBytes(bytes)}`, wrap);
}

/** The bytea values of more than `bytes`, for a limit on the bytes themselves and not on their hex digits. */
export function whenMoreBytesThan(bytes: number): Condition {
  return {
    witness: { describe: `a value of more than ${describeBytes(bytes)}`, make: () => `\\x${'00'.repeat(bytes + 1)}` },
    when: (value) => value.length > 2 + 2 * bytes,
    predicate: (column) => `octet_length(${column}) > ${bytes}`,
  };
}
