import { readConnectDecimal } from '../../../encodings/kafka-connect';
import { InputError } from '../../../errors';
import { prepare } from '../../../formats/grid';
import { jsonString } from '../../../formats/json-records';
import { excerpt } from '../../../formats/row-sink';
import { formatClock, isoDate, MICROS_PER_DAY, momentFromMicros } from '../../../model/text/datetime';
import { type Json, parseJson, printJson } from '../../../model/text/json';
import type { DecimalSize } from '../../../rules/conditions';
import { choose } from '../../../suggest';
import { KIND_TYPES, type Kind } from '../types';
import type { InferredKind } from './classify';

export type ColumnKind = InferredKind | Exclude<Kind, 'bytes'>;

/** A column of the optional schema. */
export interface Declared {
  readonly kind: Exclude<ColumnKind, 'invalid'>;
  /** Of a decimal that has a precision. */
  readonly size?: DecimalSize;
  /** From a JSON value in Debezium's encoding to the value as people write it. Other values pass. */
  readonly decode?: (raw: string) => string;
}

const KINDS = [...Object.keys(KIND_TYPES).filter((kind) => kind !== 'bytes'), 'datetime'] as Declared['kind'][];

/** Other words for the kinds, Kafka Connect's primitive types among them. */
const SYNONYMS = new Map<string, Declared['kind']>([
  ...['integer', 'int8', 'int16', 'int32', 'int64'].map((word) => [word, 'int'] as const),
  ...['double', 'float32', 'float64'].map((word) => [word, 'float'] as const),
  ...['map', 'json', 'object'].map((word) => [word, 'struct'] as const),
  ['boolean', 'bool'],
  ['bytes', 'string'],
  ['text', 'string'],
  ['numeric', 'decimal'],
  ['timestamp', 'datetime'],
]);

function member(json: Json | undefined, key: string): Json | undefined {
  return json?.kind === 'object' ? json.members.find(([name]) => name === key)?.[1] : undefined;
}

function textOf(json: Json | undefined): string | undefined {
  return json?.kind === 'string' ? json.value : json?.kind === 'number' ? json.text : undefined;
}

function namedKind(word: string, column: string): Declared {
  const [, precision, scale = '0'] = /^(?:decimal|numeric) ?\((\d{1,4})(?:, ?(\d{1,4}))?\)$/i.exec(word) ?? [];
  if (Number(precision)) return { kind: 'decimal', size: { precision: Number(precision), scale: Number(scale) } };
  return { kind: SYNONYMS.get(word.toLowerCase()) ?? choose(`kind for ${excerpt(column)}:`, excerpt(word), KINDS) };
}

/** A count since 1970 or since midnight, in units of so many nanoseconds. Artie keeps microseconds of it. */
function counted(kind: 'date' | 'time' | 'timestamp_ntz', nanoseconds: bigint): Declared {
  const decode = (raw: string): string => {
    if (!/^-?\d{1,19}$/.test(raw)) return raw;
    const micros = (BigInt(raw) * nanoseconds) / 1000n;
    if (kind === 'time') return `"${formatClock(micros)}"`;
    if (micros > 2n ** 63n || micros < -(2n ** 63n)) return raw;
    const moment = momentFromMicros(micros);
    if (moment.year > 9999) return 'null';
    return `"${isoDate(moment)}${kind === 'date' ? '' : `T${moment.clock}`}"`;
  };
  return { kind, decode };
}

function decodeDecimal(base64: string | undefined, scale: number): string | undefined {
  if (!base64 || base64.length % 4 || !/^[a-z\d+/]+={0,2}$/i.test(base64)) return undefined;
  return Math.abs(scale) <= 16_383 ? readConnectDecimal(base64, scale) : undefined;
}

function decimalField(field: Json): Declared {
  const parameter = (name: string): number => Number(textOf(member(member(field, 'parameters'), name)) ?? 0);
  const [precision, scale] = [parameter('connect.decimal.precision'), parameter('scale')];
  const decode = (raw: string): string => {
    if (raw.startsWith('"')) return decodeDecimal(jsonString(raw), scale) ?? raw;
    const parts = parseJson(raw);
    return decodeDecimal(textOf(member(parts, 'value')), Number(textOf(member(parts, 'scale')))) ?? raw;
  };
  const sized = precision > 0 && Number.isInteger(precision) && Number.isInteger(scale) && scale >= 0;
  return { kind: 'decimal', decode, ...(sized && { size: { precision, scale } }) };
}

function decodeJson(raw: string): string {
  try {
    return raw.startsWith('"') ? printJson(parseJson(jsonString(raw))) : raw;
  } catch {
    return raw;
  }
}

/** By the last word of the field's logical name. */
const LOGICAL = new Map<string, Declared>([
  ['Date', counted('date', MICROS_PER_DAY * 1000n)],
  ['Time', counted('time', 1_000_000n)],
  ['MicroTime', counted('time', 1000n)],
  ['NanoTime', counted('time', 1n)],
  ['Timestamp', counted('timestamp_ntz', 1_000_000n)],
  ['MicroTimestamp', counted('timestamp_ntz', 1000n)],
  ['NanoTimestamp', counted('timestamp_ntz', 1n)],
  ['ZonedTime', { kind: 'time' }],
  ['ZonedTimestamp', { kind: 'timestamp_tz' }],
  ['Json', { kind: 'struct', decode: decodeJson }],
]);

function debeziumField(field: Json, at: number): [string, Declared] {
  const [column, type] = [textOf(member(field, 'field')), textOf(member(field, 'type'))];
  if (column === undefined || type === undefined)
    throw new InputError(`Field ${at + 1} of the schema needs a "field" and a "type".`);
  const logical = textOf(member(field, 'name'))?.split('.').at(-1) ?? '';
  return [
    column,
    logical.endsWith('Decimal') ? decimalField(field) : (LOGICAL.get(logical) ?? namedKind(type, column)),
  ];
}

/** The row's fields in an envelope, in its schema, in the schema's `after`, or given alone. */
function fieldList(json: Json): readonly Json[] | undefined {
  const list = json.kind === 'array' ? json : (member(json, 'fields') ?? member(member(json, 'schema'), 'fields'));
  if (list?.kind !== 'array') return undefined;
  const after = member(
    list.items.find((item) => textOf(member(item, 'field')) === 'after'),
    'fields',
  );
  return after?.kind === 'array' ? after.items : list.items;
}

function parseSchema(text: string): Json {
  try {
    return parseJson(prepare(text));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`The schema could not be read. ${error.message}`) : error;
  }
}

/** Reads `{"column": "kind"}` or a Debezium field list. Throws an InputError on anything else. */
export function readOptionalSchema(text: string): ReadonlyMap<string, Declared> {
  if (!text.trim()) return new Map();
  const json = parseSchema(text);
  const fields = fieldList(json);
  if (fields) return new Map(fields.map(debeziumField));
  if (json.kind !== 'object')
    throw new InputError('The schema must be an object such as {"id": "int"}, or a Debezium field list.');
  return new Map(
    json.members.map(([column, kind]) => {
      if (kind.kind === 'string') return [column, namedKind(kind.value.trim(), column)];
      throw new InputError(`In the schema, ${excerpt(column)} needs the name of a kind, such as "string".`);
    }),
  );
}
