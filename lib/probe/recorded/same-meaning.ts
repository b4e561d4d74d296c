import { kindOfSource } from '../../destinations/read-back/kinds';
import { jsonIn, NUMBER, readAs, valueKey } from '../../destinations/read-back/read';
import { readConnectDecimal } from '../../encodings/kafka-connect';
import { plainValue } from '../../model/plain';
import { delimiterOf, parseArray } from '../../model/text/array';
import { parseBytea, toBase64 } from '../../model/text/bytes';
import {
  clockMicros,
  epochMicros,
  isInfinite,
  MICROS_PER_DAY,
  parseInterval,
  parseMoment,
} from '../../model/text/datetime';
import { isSpecial, moneyAmount, plainDigits, sameNumber, toUnscaled } from '../../model/text/decimal';
import { parseHstore } from '../../model/text/hstore';
import { compareBytes, type Json, printJson } from '../../model/text/json';
import { baseName, type PgType, underlying } from '../../model/types';
import { utf8 } from '../../text';

/** Undefined where the arrived text is in a form that we cannot read back. */
type Sameness = boolean | undefined;

/** Takes the source's text and the arrived text, which are not equal. */
type Comparer = (source: string, arrived: string) => Sameness;

const INTEGER = /^-?\d+$/;
const CLOCK = /^(?:1970-01-01[T ])?(\d\d:\d\d:\d\d(?:\.\d+)?)Z?$/;
const ISO_INTERVAL = /^P(?:(-?\d+)Y)?(?:(-?\d+)M)?(?:(-?\d+)D)?(?:T(?:(-?\d+)H)?(?:(-?\d+)M)?(?:(-?[\d.]+)S)?)?$/;

/** Whether an integer counts this many microseconds, in days, seconds, milliseconds, microseconds or nanoseconds. */
function counts(micros: bigint, text: string): boolean {
  const count = BigInt(text);
  return count === micros * 1000n || [MICROS_PER_DAY, 1_000_000n, 1000n, 1n].some((unit) => count * unit === micros);
}

/** Kafka Connect sends a decimal as the bytes of its digits, without the point. */
function isConnectDecimal(source: string, arrived: string): Sameness {
  const [, scale = source.split('.')[1]?.length ?? 0, base64 = arrived] =
    /^\{"scale":(\d+),"value":"(.*)"\}$/.exec(arrived) ?? [];
  if (!NUMBER.test(source) || !/^(?:[\w+/]{4})*[\w+/]{2}[\w+/=]{2}$/.test(base64) || /_|=[^=]/.test(base64))
    return undefined;
  return sameNumber(source, `${readConnectDecimal(base64, 0)}e-${scale}`) || undefined;
}

function comparesNumbers(equal: (source: string, arrived: string) => boolean): Comparer {
  return (source, text) => {
    const arrived = readAs({ scalar: 'decimal', array: false }, text, '');
    if (isSpecial(source) || isSpecial(arrived)) return source === arrived;
    return NUMBER.test(arrived) ? equal(source, text) : isConnectDecimal(source, arrived);
  };
}

const sameDecimal = comparesNumbers(sameNumber);

function sameMoment(source: string, arrived: string): Sameness {
  if (INTEGER.test(arrived)) return isInfinite(source) ? undefined : counts(epochMicros(parseMoment(source)), arrived);
  const [before, after] = [source, arrived].map((text) => valueKey({ scalar: 'timestamp', array: false }, text));
  return /^-?(?:infinity|\d{4,}-\d\d-\d\d(?:T[\d:.]+)?)$/.test(after ?? '') ? before === after : undefined;
}

function sameTime(source: string, arrived: string): Sameness {
  if (INTEGER.test(arrived)) return counts(clockMicros(source), arrived);
  const clock = CLOCK.exec(arrived)?.[1];
  return clock === undefined ? undefined : clockMicros(clock) === clockMicros(source);
}

function sameTimeWithZone(source: string, arrived: string): Sameness {
  const spelled = valueKey({ scalar: 'timetz', array: false }, arrived.replace(/Z$/, '+00'));
  return /^(?:1970-01-01[T ])?\d\d:\d\d|^\d+$/.test(arrived) ? spelled === source : undefined;
}

function sameInterval(source: string, arrived: string): Sameness {
  if (isInfinite(source)) return undefined;
  const { months, days, micros } = parseInterval(source);
  // One count cannot tell a month from 30 days.
  if (INTEGER.test(arrived)) return months === 0 && counts(BigInt(days) * MICROS_PER_DAY + micros, arrived);
  const iso = ISO_INTERVAL.exec(arrived);
  if (iso) {
    const [, years = 0, month = 0, day = 0, hours = 0, minutes = 0, seconds = '0'] = iso;
    const clock = (BigInt(hours) * 60n + BigInt(minutes)) * 60_000_000n + toUnscaled(seconds, 6);
    return 12 * Number(years) + Number(month) === months && Number(day) === days && clock === micros;
  }
  const [before, after] = [source, arrived].map((text) => valueKey({ scalar: 'interval', array: false }, text));
  return after === arrived ? undefined : before === after;
}

function sameBytes(source: string, arrived: string): Sameness {
  const bytes = parseBytea(source);
  const hex = source.slice(2);
  if (arrived.toLowerCase() === hex || arrived === toBase64(bytes) || String(utf8(arrived)) === String(bytes))
    return true;
  return /^(?:0x|$)|\ufffd/.test(arrived) ? false : undefined;
}

/** The order of keys and the spelling of numbers do not count, but a repeated key does. */
function documentKey(document: Json): string {
  return printJson(document, {
    members: (members) => members.toSorted(([a], [b]) => compareBytes(a, b)),
    number: (text) => (NUMBER.test(text) ? plainDigits(text) : text),
  });
}

function sameDocument(source: string, arrived: string): Sameness {
  const [before, after] = [jsonIn(source), jsonIn(arrived)];
  if (before?.kind === 'string' && before.value === arrived) return true;
  return before && after && documentKey(before) === documentKey(after);
}

function sameHstore(source: string, arrived: string): Sameness {
  return sameDocument(
    JSON.stringify(Object.fromEntries(parseHstore(source).map(({ key, value }) => [key, value]))),
    arrived,
  );
}

/** By the source's type name, or else by its kind. */
const COMPARERS: Readonly<Record<string, Comparer>> = {
  boolean: (source, arrived) =>
    /^(?:t|true|1|f|false|0)$/i.test(arrived) ? /^[t1]/i.test(arrived) === (source === 't') : undefined,
  integer: sameDecimal,
  decimal: sameDecimal,
  money: (source, arrived) => sameDecimal(moneyAmount(source), arrived),
  float4: comparesNumbers((source, arrived) => Object.is(Math.fround(Number(source)), Math.fround(Number(arrived)))),
  float8: comparesNumbers((source, arrived) => Object.is(Number(source), Number(arrived))),
  date: sameMoment,
  timestamp: sameMoment,
  timestamptz: sameMoment,
  time: sameTime,
  timetz: sameTimeWithZone,
  interval: sameInterval,
  bytes: sameBytes,
  json: sameDocument,
  hstore: sameHstore,
  uuid: (source, arrived) => arrived.toLowerCase().replace(/^0x|-/g, '') === source.replaceAll('-', '') || undefined,
  bpchar: (source, arrived) => source.trimEnd() === arrived.trimEnd(),
  inet: (source, arrived) => arrived === `${source}/${source.includes(':') ? 128 : 32}` || undefined,
  text: () => false,
};

/** The shape of a JSON array, and its elements in row order. Elements lie `depth` levels down. */
function flattened(node: Json, depth: number): { shape: string; elements: (string | null)[] } {
  if (node.kind !== 'array' || depth === 0) {
    return {
      shape: '.',
      elements: [node.kind === 'null' ? null : node.kind === 'string' ? node.value : printJson(node)],
    };
  }
  const parts = node.items.map((item) => flattened(item, depth - 1));
  return {
    shape: `[${parts.map(({ shape }) => shape).join('')}]`,
    elements: parts.flatMap(({ elements }) => elements),
  };
}

function sameArray(element: PgType, source: string, arrived: string): Sameness {
  const { elements, dimensions, shifted } = parseArray(source, delimiterOf(element));
  const document = jsonIn(arrived);
  if (document?.kind !== 'array') return undefined;
  const after = flattened(document, Math.max(1, dimensions.length));
  const shape = dimensions.reduceRight((inner, length) => `[${inner.repeat(length)}]`, dimensions.length ? '.' : '[]');
  if (shape !== after.shape) return false;
  const isJson = kindOfSource(element).scalar === 'json';
  const each = elements.map((before, at) => {
    const text = after.elements[at] ?? null;
    // In a JSON array, the document null and a NULL element look the same.
    if (isJson && before === 'null' && text === null) return undefined;
    if (before === null || text === null) return before === text;
    return sameMeaning(element, before, text);
  });
  // What arrives is read without its subscripts, so whether they still start elsewhere than at 1 is not known.
  return each.includes(false) ? false : (!shifted && !each.includes(undefined)) || undefined;
}

/** Whether the source's value can be recovered from what arrived, in any of the forms that tools commonly use. */
export function sameMeaning(declared: PgType, source: string, arrived: string): Sameness {
  const type = underlying(declared);
  if (arrived === source) return true;
  if (type.kind === 'array') return sameArray(type.element, source, arrived);
  const plain = plainValue(type, source);
  if (arrived === plain) return true;
  const same = (COMPARERS[baseName(type) ?? ''] ?? COMPARERS[kindOfSource(type).scalar])?.(source, arrived);
  // A value that has lost its start or its end, such as a shape without its SRID, has changed in any form.
  return same ?? (source.startsWith(arrived) || plain.endsWith(`;${arrived}`) ? false : undefined);
}
