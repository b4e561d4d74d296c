import { GO_IPV6, goRangeStructure, PGX_TEXT, withMask } from '../../../encodings/pgx';
import { parseBytea, showBytea, toBase64 } from '../../../model/text/bytes';
import { HAZARDS } from '../../../rules/hazards';
import type { Affected } from '../../../rules/hazards/hazard';
import type { Entry, Quirk } from '../../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../../rules/rule';
import { FILES } from '../evidence';
import { CLICKHOUSE, ELASTICSEARCH, POSTGRES, TEXT } from '../types';
import { BINARY_ELEMENTS } from './binary-elements';
import { overLong, stored } from './shared';

/** Postgres prints a "char" above 127 in octal, and zero as nothing. */
export const WHEN_NO_CHARACTER: Partial<Affected> = {
  when: (value) => value.length !== 1,
  predicate: (column) => `${column}::int <= 0`,
};

/** Every type that PeerDB has no kind for, and the elements of every array that it has no kind for. */
export const STRINGS: readonly Entry[] = [
  overLong(''),
  { step: stored },
  // The driver does not decode the elements of an array of a domain.
  { types: 'domain', element: true, quirks: [], last: true },
  { types: 'bytea', quirks: BINARY_ELEMENTS },
  {
    hazard: 'char-high',
    id: 'char-element',
    values: WHEN_NO_CHARACTER,
    becomes: UNKNOWN,
    message: 'We don’t know what happens to a "char" element that is zero or above 127.',
  },
  {
    hazard: 'infinite-bound',
    becomes: goRangeStructure,
    message:
      'A range with infinity as a bound arrives as a printout of a Go structure, which cannot be read as a range.',
  },
  ...PGX_TEXT,
];

const byteOf = (value: string): number =>
  value.length > 1 ? Number.parseInt(value.slice(1), 8) : (value.codePointAt(0) ?? 0);

const ONE_BYTE: readonly Entry[] = [
  { to: POSTGRES, phase: 'snapshot', quirks: [], last: true },
  { hazard: 'char-zero', to: POSTGRES, becomes: REFUSED, at: FILES.postgresMerge },
  { hazard: 'char-zero', to: ['bigquery', 'snowflake'], id: 'char-zero', becomes: UNKNOWN },
  { hazard: 'char-high', phase: 'cdc', becomes: REFUSED, at: FILES.stream },
  { hazard: 'char-high', to: CLICKHOUSE, becomes: REFUSED },
  {
    hazard: 'char-zero',
    to: CLICKHOUSE,
    id: 'char-zero-byte',
    verdict: 'reshaped',
    message: 'An empty "char" arrives as a zero byte.',
    becomes: '0x00',
    verbatim: true,
  },
  {
    hazard: 'char-high',
    to: ['bigquery', 'snowflake'],
    becomes: (value) => String.fromCharCode(byteOf(value)),
    unconfirmed: 'It is inferred from how Go turns a byte into a string.',
  },
  {
    hazard: 'other-form',
    to: ELASTICSEARCH,
    id: 'char-as-number',
    title: 'A "char" becomes a number',
    message: 'A "char" arrives as the number of its byte.',
    becomes: (value) => String(byteOf(value)),
    fix: HAZARDS['char-high'].fix,
    at: FILES.elasticsearch,
  },
];

/** CDC leaves an address as Postgres prints it. */
const ADDRESSES_IN_SNAPSHOT: readonly Entry[] = [
  GO_IPV6,
  { hazard: 'inet-mask', becomes: withMask, also: 'CDC does not add it, so one address has two spellings.' },
];

const AS_BASE64: Quirk = {
  hazard: 'bytes-encoded',
  message: 'The bytes arrive as base64 text.',
  becomes: (value) => toBase64(parseBytea(value)),
  last: true,
};

const BYTES: readonly Entry[] = [
  { ...AS_BASE64, to: ELASTICSEARCH, at: FILES.elasticsearch },
  { ...AS_BASE64, to: CLICKHOUSE, settings: { PEERDB_CLICKHOUSE_BINARY_FORMAT: 'base64' } },
  {
    hazard: 'bytes-encoded',
    to: CLICKHOUSE,
    settings: { PEERDB_CLICKHOUSE_BINARY_FORMAT: 'hex' },
    message: 'The bytes arrive as hex text.',
    becomes: (value) => value.slice(2).toUpperCase(),
    last: true,
  },
  { to: CLICKHOUSE, print: showBytea, last: true },
];

export const BYTES_AND_ADDRESSES: readonly Entry[] = [
  { types: 'char', quirks: ONE_BYTE, last: true },
  { types: 'bytea', at: FILES.avro, quirks: BYTES },
  { types: 'inet cidr', phase: 'snapshot', into: TEXT, quirks: ADDRESSES_IN_SNAPSHOT },
];
