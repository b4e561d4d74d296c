import { sameNumber, toScientific } from '../../lib/model/text/decimal';
import { parseJson, printJson, sortedMembers } from '../../lib/model/text/json';
import { baseName, underlying } from '../../lib/model/types';

function number(text) {
  const { negative, digits, exponent } = toScientific(text);
  return digits ? `${negative ? '-' : ''}${digits}e${exponent}` : '0';
}

/** A time without trailing zeros, a midnight in UTC as its date, and no Z. */
const time = (text) =>
  text
    .replace(/(\.\d*?)0+(?=Z|$)/, '$1')
    .replace(/\.(?=Z|$)/, '')
    .replace(/(?:T00:00:00)?(?:Z|\+00)?$/, '');

const json = (text, string = JSON.stringify) => printJson(parseJson(text), { members: sortedMembers, number, string });

/** Whether an arrived value is the source's own, allowing only for the destination's way of spelling that type. */
export function meansTheSame(source, plain, arrived) {
  if (plain === arrived) return true;
  if (typeof plain !== 'string' || typeof arrived !== 'string') return false;
  const type = underlying(source);
  const name = baseName(type.kind === 'array' ? type.element : type) ?? '';
  const temporal = /^(?:date|time)/.test(name);
  if (type.kind === 'array' && name.startsWith('float')) {
    const round = name === 'float4' ? Math.fround : Number;
    const floats = (text) =>
      printJson(parseJson(text), {
        number: (each) => (Object.is(Number(each), -0) ? '-0' : String(round(Number(each)))),
      });
    return floats(plain) === floats(arrived);
  }
  if (type.kind === 'array' || name.startsWith('json')) {
    const string = (value) => JSON.stringify(temporal ? time(value) : value);
    return json(plain, string) === json(arrived, string);
  }
  if (name === 'float4') return Object.is(Math.fround(Number(plain)), Math.fround(Number(arrived)));
  if (name === 'float8') return Object.is(Number(plain), Number(arrived));
  if (name === 'geography') return plain === `SRID=4326;${arrived}`;
  if (name === 'numeric') return sameNumber(plain, arrived);
  return temporal && time(plain) === time(arrived);
}
