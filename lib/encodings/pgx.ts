import { isInfinite, padSeconds } from '../model/text/datetime';
import { plainDigits } from '../model/text/decimal';
import type { Context } from '../rules/context';
import type { Entry, Quirk } from '../rules/quirks';
import { matchesType } from '../rules/type-pattern';
import { EXTENSION_OF } from '../sources/postgres/builtins';
import { goTime } from './go';

// pgx, the Go driver for Postgres, decodes the built-in types. A tool that wants text gets pgx's spelling of the value.

const INFERRED = 'It is inferred from how the driver, pgx, prints such values.';

const UNDECODED_ELEMENTS = `enum composite domain unknown multirange money timetz macaddr8 tsquery pg_lsn pg_snapshot
  txid_snapshot regclass regcollation regconfig regdictionary regnamespace regoper regoperator regproc regprocedure
  regrole regtype int2vector oidvector refcursor ${[...EXTENSION_OF.keys()].join(' ')}`;

/** Of an array or one of its elements: pgx does not know the array's type, and hands over Postgres's text of it. */
export function hasUndecodedElements({ type, declared, element }: Context): boolean {
  const item = element ? declared : type.kind === 'array' && type.element;
  if (!item) return false;
  return item.kind === 'range' ? item.schema !== 'pg_catalog' : matchesType(UNDECODED_ELEMENTS, item);
}

export function withMask(address: string): string {
  return address.includes('/') ? address : `${address}/${address.includes(':') ? 128 : 32}`;
}

const hexGroup = (high: string, low: string): string => (Number(high) * 256 + Number(low)).toString(16);

/** Go prints the last four bytes of `::1.2.3.4` in hex, as it does for any address that is not IPv4-mapped. */
export const GO_IPV6: Quirk = {
  hazard: 'ipv6-respelled',
  becomes: (value) =>
    value.replace(/(\d+)\.(\d+)\.(\d+)\.(\d+)/, (_, a, b, c, d) => `${hexGroup(a, b)}:${hexGroup(c, d)}`),
  unconfirmed: INFERRED,
};

function withoutExponents(shape: string): string {
  return shape
    .replace(/-?\d(?:\.\d+)?e[+-]\d+/g, plainDigits)
    .replace(/(-?)Infinity/g, (_, sign) => `${sign || '+'}Inf`);
}

export const GO_COORDINATES: Quirk = { hazard: 'coordinates-respelled', becomes: withoutExponents };

/** A range or multirange of dates or timestamps as Go prints pgx's structure for it: both bounds, then their kinds. */
function goRangeStructure(text: string): string {
  const bound = (quoted: string): string => {
    const value = quoted.replaceAll('"', '');
    if (!value) return '<nil>';
    return isInfinite(value) ? value : goTime(value);
  };
  const kind = (value: string, bracket: string): string => (!value ? 'U' : '[]'.includes(bracket) ? 'i' : 'e');
  const ranges = [...text.matchAll(/([[(])([^,]*),([^\])]*)([\])])/g)].map(
    ([, open = '', lower = '', upper = '', close = '']) =>
      `{${bound(lower)} ${bound(upper)} ${kind(lower, open)} ${kind(upper, close)} true}`,
  );
  return text.startsWith('{') ? `[${ranges.join(' ')}]` : ranges.join();
}

/** A value that pgx has decoded and encoded again as text. */
export const PGX_TEXT: readonly Entry[] = [
  {
    hazard: 'infinite-bound',
    becomes: goRangeStructure,
    message:
      'A range with infinity as a bound arrives as a printout of a Go structure, which cannot be read as a range.',
  },
  {
    types: 'tsrange tstzrange tsmultirange tstzmultirange',
    print: (value) => value.replaceAll('"', '').replace(/(?<! )\+00/g, 'Z'),
  },
  { types: 'daterange datemultirange', print: (value) => value.replaceAll('"', '') },
  { types: 'time', print: (value) => padSeconds(value, 6) },
  GO_IPV6,
  { types: 'inet cidr', print: withMask },
  GO_COORDINATES,
];
