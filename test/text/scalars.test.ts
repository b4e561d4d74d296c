import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseBytea, showBytea, toBase64, toHex } from '../../lib/model/text/bytes';
import * as time from '../../lib/model/text/datetime';
import * as decimal from '../../lib/model/text/decimal';
import { shortestFloat, widenReal, withExponent } from '../../lib/model/text/float';
import { evaluator, sample } from './oracle';

const evaluate = await evaluator();
const int = (min, max) => fc.integer({ min, max });
const digits = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...'00012345599'), minLength, maxLength, size: 'max' });
const sign = fc.constantFrom('', '-');

describe('decimals', () => {
  const numbers = sample(
    fc
      .tuple(sign, fc.oneof(digits(1, 2), digits(1, 50)), fc.oneof(digits(0, 3), digits(0, 50)))
      .map(([minus, whole, fraction]) => `${minus}${whole}.${fraction}`),
  );

  test.each([-3, 0, 1, 2, 20, 60])('cut and rounded to scale %i', async (scale) => {
    const rows = await evaluate(numbers, {
      text: 'v::numeric::text',
      cut: `trunc(v::numeric, ${scale})::text`,
      rounded: `round(v::numeric, ${scale})::text`,
    });
    for (const { text, cut, rounded } of rows)
      expect([decimal.cutToScale(text, scale), decimal.roundToScale(text, scale)], text).toEqual([cut, rounded]);
  });

  test('counted and trimmed', async () => {
    const rows = await evaluate(numbers, {
      text: 'v::numeric::text',
      whole: `length(ltrim(trunc(abs(v::numeric))::text, '0'))`,
      fraction: 'min_scale(v::numeric)',
      trimmed: 'trim_scale(v::numeric)::text',
      within: 'trunc(v::numeric, least(scale(v::numeric), 2))::text',
    });
    for (const { v, text, ...expected } of rows) {
      expect(
        {
          whole: decimal.integerDigits(text),
          fraction: decimal.fractionDigits(text),
          trimmed: decimal.trimZeros(text),
          within: decimal.withinScale(text, 2),
        },
        v,
      ).toEqual(expected);
    }
  });

  test('read with an exponent', async () => {
    const spelled = sample(
      fc
        .tuple(sign, digits(1, 4), digits(1, 4), fc.constantFrom('e', 'E'), int(-300, 300))
        .map(([minus, whole, fraction, e, power]) => `${minus}${whole}.${fraction}${e}${power}`),
    );
    const rows = await evaluate(spelled, {
      plain: 'trim_scale(v::numeric)::text',
      next: '(v::numeric + 1e-400)::text',
    });
    for (const { v, plain, next } of rows) {
      expect([decimal.plainDigits(v), decimal.sameNumber(v, plain), decimal.sameNumber(v, next)], v).toEqual([
        plain,
        true,
        false,
      ]);
    }
  });
});

describe('floats', () => {
  test('a real has the digits that Postgres prints, and widens as it does', async () => {
    // From 2^24 on, a shorter number can lie halfway between two reals, and Postgres alone avoids those.
    const reals = sample(fc.float({ min: -(2 ** 24), max: 2 ** 24, noNaN: true })).map(String);
    const rows = await evaluate(reals, { text: 'v::float4::text', wide: 'v::float4::float8::text' });
    for (const { text, wide } of rows) {
      expect(withExponent(shortestFloat(Number(text), 32), -4, 6)).toBe(text);
      expect(withExponent(widenReal(text), -4, 15)).toBe(wide);
    }
  });
});

describe('dates and times', () => {
  test('day counts from 4713 BC to far years', async () => {
    const days = sample(fc.oneof(int(-2_440_588, 2_000_000_000), int(-720_000, -719_000), int(-30_000, 130_000)));
    const day = `('1970-01-01'::date + v::int)`;
    const rows = await evaluate(days.map(String), { text: `${day}::text`, year: `extract(year FROM ${day})` });
    for (const { v, text, year } of rows) {
      const moment = time.parseMoment(text);
      expect([time.epochDays(moment), moment.year], text).toEqual([Number(v), year < 0 ? year + 1 : year]);
      expect(time.dateFromDays(Number(v))).toEqual(moment);
    }
  });

  test.each(['timestamp', 'timestamptz'])('microseconds of a %s', async (type) => {
    const clock = fc.oneof(
      int(0, 86_399).map((seconds) => seconds * 1e6),
      int(0, 86_399_999_999),
    );
    const spans = sample(fc.tuple(int(-2_000_000, 5_000_000), clock)).map(
      ([day, micros]) => `${day} days ${micros} us`,
    );
    const moment = `('1970-01-01'::${type} + v::interval)`;
    const rows = await evaluate(spans, {
      text: `${moment}::text`,
      micros: `(extract(epoch FROM ${moment}) * 1000000)::int8::text`,
      milliseconds: `date_trunc('milliseconds', ${moment})::text`,
      iso: moment,
    });
    for (const { text, micros, milliseconds, iso } of rows) {
      expect(String(time.epochMicros(time.parseMoment(text))), text).toBe(micros);
      expect(time.momentFromMicros(BigInt(micros))).toEqual(time.parseMoment(text));
      expect(time.cutSeconds(text, 3)).toBe(milliseconds);
      if (!text.endsWith('BC')) expect(time.toIso(text, type === 'timestamp' ? '' : '+00:00')).toBe(iso);
    }
  });

  test('a timetz’s clock and offset', async () => {
    const offset = fc.constantFrom('+00', '+03', '-05', '+05:30', '-00:30', '+15:59', '-00:19:32');
    const typed = sample(
      fc
        .tuple(int(0, 23), int(0, 59), int(0, 59), digits(1, 6), offset)
        .map(([hours, minutes, seconds, fraction, zone]) => `${hours}:${minutes}:${seconds}.${fraction}${zone}`),
    );
    const rows = await evaluate(['24:00:00+00', ...typed], {
      text: 'v::timetz::text',
      clock: 'v::timetz::time::text',
      padded: `to_char(v::timetz::time::interval, 'HH24:MI:SS.US')`,
      east: 'extract(timezone FROM v::timetz)::int',
    });
    for (const { text, clock, padded, east } of rows) {
      const { micros, offset } = time.parseTimetz(text);
      expect([time.formatClock(micros), offset, time.padSeconds(clock, 6)], text).toEqual([
        clock,
        BigInt(east) * 1_000_000n,
        padded,
      ]);
    }
  });

  test('an interval’s months, days and microseconds, each with its own sign', async () => {
    const part = (limit) => fc.oneof(fc.constant(0), int(-13, 13), int(-limit, limit));
    const parts = sample(fc.tuple(part(2 ** 31 - 1), part(2 ** 31 - 1), part(2 ** 53 - 1)));
    const typed = parts.map(([months, days, micros]) => `${months} mons ${days} days ${micros} us`);
    const rows = await evaluate(typed, { text: 'v::interval::text' });
    expect(rows.map(({ text }) => time.parseInterval(text))).toEqual(
      parts.map(([months, days, micros]) => ({ months, days, micros: BigInt(micros) })),
    );
  });
});

test('bytes in hex and base64', async () => {
  const all = [...sample(fc.uint8Array(), 100), Uint8Array.from({ length: 20_000 }, (_, at) => at * 7)];
  const rows = await evaluate(
    all.map((bytes) => Buffer.from(bytes).toString('hex')),
    {
      text: `decode(v, 'hex')::text`,
      hex: 'upper(v)',
      base64: String.raw`replace(encode(decode(v, 'hex'), 'base64'), E'\n', '')`,
    },
  );
  for (const { text, hex, base64 } of rows)
    expect([toHex(parseBytea(text)), showBytea(text), toBase64(parseBytea(text))]).toEqual([hex, `0x${hex}`, base64]);
});
