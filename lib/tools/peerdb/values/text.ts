import { textColumn } from '../../../destinations/columns/text';
import { snowflake } from '../../../destinations/snowflake';
import { parseBytea, showBytea, toBase64 } from '../../../model/text/bytes';
import { padSeconds } from '../../../model/text/datetime';
import { plainDigits } from '../../../model/text/decimal';
import type { BaseType, PgType } from '../../../model/types';
import { chain, print, rule, type Step, UNCHANGED } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { isText, type Leg, UNSETTLED } from '../leg';
import { ODD_CHAR_ELEMENT } from './char';
import { overLongText } from './long';

const withMask = (address: string): string =>
  address.includes('/') ? address : `${address}/${address.includes(':') ? 128 : 32}`;

const IN_GO = 'It is inferred from how PeerDB’s driver prints such values.';

/** Go prints the last four bytes of `::1.2.3.4` in hex, as it does for any address that is not IPv4-mapped. */
function respelledAddress({ name }: BaseType): Step {
  const group = (high: string, low: string): string => (Number(high) * 256 + Number(low)).toString(16);
  return rule({
    id: 'peerdb.ipv6-respelled',
    title: 'Some IPv6 addresses are respelled',
    verdict: 'reshaped',
    reach: 'edge',
    message: 'An IPv4-compatible address, such as ::1.2.3.4, arrives with its last four bytes in hex.',
    witness: name === 'cidr' ? '::1.2.3.0/120' : '::1.2.3.4/120',
    when: (value) => /^::\d+\./.test(value),
    predicate: (column) => `host(${column}) ~ '^::[0-9]+[.]'`,
    becomes: (value) => value.replace(/(\d+)\.(\d+)\.(\d+)\.(\d+)/, (_, a, b, c, d) => `${group(a, b)}:${group(c, d)}`),
    fix: { text: 'Compare the addresses parsed, and not as text.' },
    evidence: FILES.parse,
    unconfirmed: IN_GO,
  });
}

/** The driver prints the coordinates of Postgres's own shapes without exponents. */
function respelledShape(type: BaseType): Step {
  return rule({
    id: 'peerdb.coordinates-respelled',
    title: 'Huge and tiny coordinates are respelled',
    verdict: 'reshaped',
    reach: 'edge',
    message: 'A coordinate that Postgres prints with an exponent, or as Infinity, arrives in plain digits or as Inf.',
    witness: sampleOf(type).replace(/\d/, '1e+20'),
    when: (value) => /[eI]/.test(value),
    predicate: (column) => `${column}::text ~ '[eI]'`,
    becomes: (value) =>
      value.replace(/-?\d(?:\.\d+)?e[+-]\d+/g, plainDigits).replace(/(-?)Infinity/g, (_, sign) => `${sign || '+'}Inf`),
    fix: { text: 'Compare the coordinates as numbers, and not as text.' },
    evidence: FILES.parse,
    unconfirmed: IN_GO,
  });
}

/** What the driver decodes, it prints again in a way of its own: a built-in range with bare bounds and Z for UTC. */
function reprinted(type: PgType): Step | undefined {
  if ((type.kind === 'range' || type.kind === 'multirange') && type.schema === 'pg_catalog')
    return print((value) => value.replaceAll('"', '').replaceAll('+00', 'Z'));
  if (type.kind !== 'base') return undefined;
  if (type.name === 'time') return print((value) => padSeconds(value, 6));
  if (type.name === 'inet' || type.name === 'cidr') return chain(respelledAddress(type), print(withMask));
  return /^(?:point|line|lseg|box|path|polygon|circle)$/.test(type.name) ? respelledShape(type) : undefined;
}

/** Everything that PeerDB has no kind for. */
export function stringStep(leg: Leg, type: PgType): Step {
  return chain(overLongText(leg, type), textColumn(leg.destination, type), reprinted(type));
}

function byteaElement(leg: Leg): Step {
  const isAscii = (value: string): boolean => parseBytea(value).every((byte) => byte > 0 && byte < 128);
  const asText = (value: string): string =>
    isAscii(value) ? new TextDecoder().decode(parseBytea(value)) : showBytea(value);
  return chain(
    (leg.cdc || leg.to !== 'clickhouse') &&
      rule({
        ...UNSETTLED,
        reach: 'ordinary',
        id: 'peerdb.bytes-in-strings',
        title: 'Binary elements are sent as text',
        message:
          'Each element’s bytes are put in a string as they are, and it is not known what becomes of those that are no plain text.',
        witness: '\\x00ff',
        when: (value) => !isAscii(value),
        predicate: (column) => `encode(${column}, 'hex') ~ '^(..)*(00|[89a-f])'`,
        fix: { text: 'Replicate a text[] of the elements in hex or base64.' },
        evidence: FILES.parse,
      }),
    print(asText),
  );
}

/** An element of an array whose own kind has no array form. */
export function stringElementStep(leg: Leg, type: PgType): Step {
  const name = type.kind === 'base' ? type.name : '';
  return chain(
    textColumn(leg.destination, type),
    name === 'bytea' && byteaElement(leg),
    name === 'char' && ODD_CHAR_ELEMENT,
    reprinted(type),
  );
}

/** inet and cidr, which CDC leaves as Postgres prints them. */
export function addressStep(leg: Leg, type: BaseType): Step {
  if (!isText(leg)) return UNCHANGED;
  if (leg.cdc) return textColumn(leg.destination, type);
  return chain(
    textColumn(leg.destination, type),
    respelledAddress(type),
    type.name === 'inet' &&
      rule({
        id: 'peerdb.inet-mask',
        title: 'An address has two spellings',
        verdict: 'reshaped',
        reach: 'ordinary',
        message:
          'The snapshot adds /32 or /128 to a host’s address and CDC does not, so one address has two spellings.',
        witness: sampleOf(type),
        when: (value) => !value.includes('/'),
        predicate: (column) => `masklen(${column}) = CASE family(${column}) WHEN 4 THEN 32 ELSE 128 END`,
        becomes: withMask,
        fix: { text: 'Strip /32 and /128 in a view before you join or group by it.' },
        evidence: FILES.parse,
      }),
  );
}

export function bytesStep({ to, settings }: Leg, type: BaseType): Step {
  const format =
    to === 'elasticsearch' ? 'base64' : to === 'clickhouse' ? settings.PEERDB_CLICKHOUSE_BINARY_FORMAT : 'raw';
  if (format === 'raw') return to === 'snowflake' ? snowflake.store('BINARY', type) : print(showBytea);
  return rule({
    id: 'peerdb.bytes-encoded',
    title: 'Bytes are encoded as text',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: `The bytes arrive as ${format} text.`,
    witness: sampleOf(type),
    becomes: (value) => (format === 'hex' ? value.slice(2).toUpperCase() : toBase64(parseBytea(value))),
    fix: { text: 'Decode it where you read it.' },
    evidence: to === 'clickhouse' ? FILES.avro : FILES.elasticsearch,
  });
}
