import { utf8 } from '../../text';
import { fromUnscaled, plainDigits, toUnscaled } from './decimal';
import { compareBytes, type JsonStyle, parseJson, printJson } from './json';

/** As a numeric prints it: plain digits, with as many after the point as the spelling implies. */
function numeric(text: string): string {
  const [, fraction = '', power = '0'] = /(?:\.(\d+))?(?:e(.+))?$/i.exec(text) ?? [];
  const scale = Math.max(0, fraction.length - Number(power));
  return fromUnscaled(toUnscaled(plainDigits(text), scale), scale);
}

const JSONB: JsonStyle = {
  spaced: true,
  members: (members) => [...new Map(members)].sort(([a], [b]) => utf8(a).length - utf8(b).length || compareBytes(a, b)),
  // Postgres refuses an exponent this long; it is left as it is.
  number: (text) => (/e[+-]?0*[1-9]\d{5}/i.test(text) ? text : numeric(text)),
};

/** What a jsonb column prints for a JSON text. */
export function jsonbText(text: string): string {
  return printJson(parseJson(text), JSONB);
}
