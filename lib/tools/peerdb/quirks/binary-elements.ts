import { parseBytea, showBytea } from '../../../model/text/bytes';
import type { Entry } from '../../../rules/quirks';
import { type Condition, REFUSED, rule, UNKNOWN } from '../../../rules/rule';
import { FILES } from '../evidence';
import { POSTGRES } from '../types';

// PeerDB has no kind for a bytea[], so it puts each element's bytes in a string as they are.

// Patterns for hex digits, which JavaScript and Postgres read alike.
const NEXT = '[89ab].';
const CHARACTER = `[0-7].|(?:c[2-9a-f]|d.|e0[ab].|ed[89].|e[1-9abcef]${NEXT}|(?:f0[9ab].|f[123]${NEXT}|f48.)${NEXT})${NEXT}`;
const EACH_CHARACTER_OR_BYTE = new RegExp(`(${CHARACTER})|..`, 'g');

/** As Go's JSON does, which writes U+FFFD for each byte that is no part of a character. */
function repaired(bytea: string): string {
  return `\\x${bytea.slice(2).replace(EACH_CHARACTER_OR_BYTE, (_, character = 'efbfbd') => character)}`;
}

const isUtf8 = (bytea: string): boolean => repaired(bytea) === bytea;
const hasZero = (bytea: string): boolean => parseBytea(bytea).includes(0);

const WHEN_NOT_UTF8: Condition = {
  witness: '\\xff61',
  when: (value) => !isUtf8(value),
  predicate: (column) => `encode(${column}, 'hex') !~ '^(?:${CHARACTER})*$'`,
};

const WHEN_ZERO: Condition = {
  witness: '\\x6100',
  when: hasZero,
  predicate: (column) => `encode(${column}, 'hex') ~ '^(..)*00'`,
};

const WHEN_NOT_TEXT: Condition = {
  witness: '\\x00ff',
  when: (value) => hasZero(value) || !isUtf8(value),
  predicate: (column) => `(${WHEN_ZERO.predicate?.(column)} OR ${WHEN_NOT_UTF8.predicate?.(column)})`,
};

const SHARED = {
  reach: 'ordinary',
  fix: { text: 'Replicate a text[] of the elements in hex or base64.' },
  evidence: FILES.parse,
} as const;

const STOPS = {
  ...SHARED,
  id: 'peerdb.bytes-in-strings-stops',
  title: 'Binary elements stop the load',
  verdict: 'fails',
  becomes: REFUSED,
} as const;

const REFUSED_IN_SNAPSHOT = rule({
  ...STOPS,
  ...WHEN_NOT_TEXT,
  message: 'Each element is sent as text, and Postgres refuses a zero byte and bytes that are not UTF-8.',
});

const REFUSED_IN_CDC = rule({
  ...STOPS,
  ...WHEN_ZERO,
  message: 'Each element is sent as text, and Postgres refuses a zero byte.',
});

const REPLACED = rule({
  ...SHARED,
  ...WHEN_NOT_UTF8,
  id: 'peerdb.bytes-replaced',
  title: 'Binary elements are corrupted in CDC',
  verdict: 'lossy',
  message: 'In CDC each element is sent as text, and every byte that is not UTF-8 becomes the character U+FFFD.',
  becomes: repaired,
  evidence: FILES.staging,
});

const NOT_KNOWN = rule({
  ...SHARED,
  ...WHEN_NOT_TEXT,
  id: 'peerdb.bytes-in-strings',
  title: 'Binary elements are sent as text',
  verdict: 'unknown',
  message: 'Each element is sent as text. We don’t know what happens to a zero byte, or to bytes that are not UTF-8.',
  becomes: UNKNOWN,
});

function shown(bytea: string): string {
  if (hasZero(bytea) || !isUtf8(bytea)) return showBytea(bytea);
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(parseBytea(bytea));
}

export const BINARY_ELEMENTS: readonly Entry[] = [
  { to: POSTGRES, step: ({ phase }) => (phase === 'cdc' ? REFUSED_IN_CDC : REFUSED_IN_SNAPSHOT) },
  { to: ['postgres', 'clickhouse'], phase: 'cdc', step: REPLACED },
  { to: ['bigquery', 'snowflake', 'elasticsearch'], step: NOT_KNOWN },
  { print: shown },
];
