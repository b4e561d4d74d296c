import { GO_IPV6, hasUndecodedElements, PGX_TEXT, withMask } from '../../../encodings/pgx';
import { showBytea } from '../../../model/text/bytes';
import {
  showAsText,
  utf8Text,
  WHEN_NOT_TEXT,
  WHEN_NOT_UTF8,
  WHEN_ZERO_BYTE,
  withValidUtf8,
} from '../../../rules/bytes';
import { BASE64, HEX } from '../../../rules/hazard-rule';
import { HAZARDS } from '../../../rules/hazards';
import type { Entry, OwnQuirk, Quirk } from '../../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../../rules/rule';
import { FILES } from '../evidence';
import { CLICKHOUSE, ELASTICSEARCH, POSTGRES, TEXT, WAREHOUSES } from '../types';
import { overLong, stored } from './shared';

const BYTES_AS_TEXT = {
  reach: 'ordinary',
  fix: { text: 'Replicate a text[] of the elements in hex or base64.' },
} as const;

const NOT_TEXT: OwnQuirk = {
  ...BYTES_AS_TEXT,
  id: 'bytes-in-strings-stops',
  title: 'Binary elements stop the load',
  message: 'Each element is sent as text, and Postgres refuses a zero byte and bytes that are not UTF-8.',
  values: WHEN_NOT_TEXT,
  becomes: REFUSED,
};

const NOT_UTF8_REPLACED: OwnQuirk = {
  ...BYTES_AS_TEXT,
  id: 'bytes-replaced',
  title: 'Binary elements are corrupted',
  message: 'Each element is written as a JSON string, and every byte that is not UTF-8 becomes the character U+FFFD.',
  values: WHEN_NOT_UTF8,
  becomes: withValidUtf8,
};

/** PeerDB has no kind for a bytea[], so it puts each element's bytes in a string as they are. */
const BINARY_ELEMENTS: readonly Entry[] = [
  { ...NOT_TEXT, to: POSTGRES, phase: 'snapshot' },
  {
    ...NOT_TEXT,
    to: POSTGRES,
    values: WHEN_ZERO_BYTE,
    message: 'Each element is sent as text, and Postgres refuses a zero byte.',
  },
  { ...NOT_UTF8_REPLACED, to: ELASTICSEARCH, at: FILES.elasticsearch },
  { ...NOT_UTF8_REPLACED, phase: 'cdc', at: FILES.staging },
  {
    ...NOT_TEXT,
    to: WAREHOUSES,
    id: 'bytes-in-strings',
    title: 'Binary elements are sent as text',
    message: ({ phase }) =>
      `Each element is sent as text. We don’t know what {destination} does with a zero byte${phase === 'cdc' ? '' : ', or with bytes that are not UTF-8'}.`,
    values: ({ phase }) => (phase === 'cdc' ? WHEN_ZERO_BYTE : WHEN_NOT_TEXT),
    becomes: UNKNOWN,
    onLoad: true,
  },
  { to: ['postgres', 'clickhouse'], print: showAsText, last: true },
  // These get a zero byte as a character like any other.
  { print: (value) => (WHEN_NOT_UTF8.when(value) ? showBytea(value) : utf8Text(value)), last: true },
];

/** Postgres prints a "char" above 127 in octal, and zero as nothing. */
const byteOf = (value: string): number =>
  value.length > 1 ? Number.parseInt(value.slice(1), 8) : (value.codePointAt(0) ?? 0);

const HIGH_BYTE_IN_CDC: Quirk = { hazard: 'char-high', phase: 'cdc', becomes: REFUSED, at: FILES.stream };

const BYTE_AS_NUMBER: Quirk = {
  hazard: 'other-form',
  id: 'char-as-number',
  title: 'A "char" becomes a number',
  message: 'A "char" arrives as the number of its byte.',
  becomes: (value) => String(byteOf(value)),
  fix: HAZARDS['char-high'].fix,
};

/** Every type that PeerDB has no kind for, and the elements of every array that it has no kind for. */
export const STRINGS: readonly Entry[] = [
  overLong(''),
  { step: stored },
  { if: hasUndecodedElements, quirks: [], last: true },
  { types: 'bytea', quirks: BINARY_ELEMENTS },
  { types: 'char', quirks: [HIGH_BYTE_IN_CDC, { ...BYTE_AS_NUMBER, at: FILES.arrays }] },
  // No box in an array gets through CDC, so none is respelled.
  { types: 'box', element: true, phase: 'cdc', quirks: [], last: true },
  ...PGX_TEXT,
];

const ONE_BYTE: readonly Entry[] = [
  { to: POSTGRES, phase: 'snapshot', quirks: [], last: true },
  { hazard: 'char-zero', to: POSTGRES, becomes: REFUSED, at: FILES.postgresMerge },
  { hazard: 'char-zero', to: WAREHOUSES, id: 'char-zero', becomes: UNKNOWN, onLoad: true },
  HIGH_BYTE_IN_CDC,
  { hazard: 'char-high', to: CLICKHOUSE, becomes: REFUSED },
  { hazard: 'char-zero', to: CLICKHOUSE, id: 'char-zero-byte', verdict: 'reshaped', becomes: '0x00', verbatim: true },
  {
    hazard: 'char-high',
    to: WAREHOUSES,
    becomes: (value) => String.fromCharCode(byteOf(value)),
  },
  { to: WAREHOUSES, print: (value) => value || '\0' },
  { ...BYTE_AS_NUMBER, to: ELASTICSEARCH, at: FILES.elasticsearch },
];

const BYTES: readonly Entry[] = [
  { hazard: 'bytes-encoded', to: ELASTICSEARCH, becomes: BASE64, at: FILES.elasticsearch, last: true },
  { hazard: 'bytes-encoded', settings: { PEERDB_CLICKHOUSE_BINARY_FORMAT: 'base64' }, becomes: BASE64, last: true },
  { hazard: 'bytes-encoded', settings: { PEERDB_CLICKHOUSE_BINARY_FORMAT: 'hex' }, becomes: HEX, last: true },
  { print: showBytea, last: true },
];

const MASK_ADDED: Quirk = {
  hazard: 'inet-mask',
  becomes: withMask,
  also: 'CDC does not add it, so one address has two spellings.',
};

export const BYTES_AND_ADDRESSES: readonly Entry[] = [
  { types: 'char', quirks: ONE_BYTE, last: true },
  { types: 'bytea', to: ['clickhouse', 'elasticsearch'], at: FILES.avro, quirks: BYTES },
  // CDC leaves an address as Postgres prints it.
  { types: 'inet cidr', phase: 'snapshot', into: TEXT, quirks: [GO_IPV6, MASK_ADDED] },
];
