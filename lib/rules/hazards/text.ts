import { parseBytea, toBase64 } from '../../model/text/bytes';
import type { BaseType } from '../../model/types';
import { sampleOf } from '../../sources/postgres/samples';
import { cutToBytes } from '../../text';
import { describeBytes, whenTextLongerThan } from '../long-values';
import { type Hazard, NEW_FORM, PARSE_IN_A_VIEW } from './hazard';

const AS_SMALLINT = { text: 'Replicate the column as text or smallint.' };

export const TEXT_HAZARDS = {
  'over-long': {
    name: 'very long values',
    explanation: 'A Postgres value can take 1 GB. Tools and destinations have limits that start at a few kilobytes.',
    types: '* array',
    values: (type, { limit }) => whenTextLongerThan(type, limit),
    typical: { limit: 65_535 },
    subject: ({ limit }) => `values of more than ${describeBytes(limit)}`,
    title: 'Very long values are lost',
    changes: {
      cut: {
        message: ({ limit }) => `A value of more than ${describeBytes(limit)} is cut to that length.`,
        apply: (value, _, { limit }) => cutToBytes(value, limit),
        ends: true,
      },
    },
    fix: { text: 'Leave the column out, or split such values over several rows.' },
  },
  'empty-string': {
    name: 'empty strings',
    explanation: 'In a CSV file an empty string and NULL can look the same, so one may be loaded as the other.',
    types: 'text varchar citext name',
    values: () => ({ witness: '', when: (value) => value === '', predicate: (column) => `${column}::text = ''` }),
    title: 'Empty strings are lost',
    reach: 'ordinary',
    fix: { text: 'Do not rely on the difference between an empty string and NULL.' },
  },
  'empty-bytes': {
    name: 'empty binary values',
    explanation: 'A bytea without bytes is not NULL, but code that tests for a missing value often takes it for one.',
    types: 'bytea',
    values: () => ({
      witness: '\\x',
      when: (value) => value === '\\x',
      predicate: (column) => `octet_length(${column}) = 0`,
    }),
    title: 'Empty binary values are lost',
    fix: { text: 'Do not rely on the difference between an empty bytea and NULL.' },
  },
  'char-zero': {
    name: 'empty "char" values',
    explanation: 'The one-byte type "char" stores an empty value as a zero byte, which many text columns refuse.',
    types: 'char',
    values: () => ({ witness: '', when: (value) => value === '', predicate: (column) => `${column}::int = 0` }),
    title: 'An empty "char" changes',
    awkward: true,
    fix: AS_SMALLINT,
  },
  'char-high': {
    name: '"char" values above 127',
    explanation:
      'The type "char" holds any one byte. A byte above 127 is not a character in UTF-8, and Postgres prints it in octal.',
    types: 'char',
    values: () => ({
      witness: '\\303',
      when: (value) => value.length > 1,
      predicate: (column) => `${column}::int < 0`,
    }),
    title: 'A "char" above 127 grows to two bytes',
    message: 'A byte above 127 arrives as the character with that number.',
    verdict: 'reshaped',
    awkward: true,
    fix: AS_SMALLINT,
  },
  'inet-mask': {
    name: 'host addresses',
    explanation: 'Postgres prints the address of a single host without a mask. Some drivers add /32 or /128.',
    types: 'inet',
    values: (type) => ({
      witness: sampleOf(type),
      when: (value) => !value.includes('/'),
      predicate: (column) => `masklen(${column}) = CASE family(${column}) WHEN 4 THEN 32 ELSE 128 END`,
    }),
    title: 'A host address gains a mask',
    message: 'The address of a single host arrives with /32 or /128 after it.',
    verdict: 'reshaped',
    reach: 'ordinary',
    fix: { text: 'Strip /32 and /128 in a view before you join or group by it.' },
  },
  'ipv6-respelled': {
    name: 'IPv4-compatible addresses',
    explanation:
      'Postgres prints the last four bytes of an address such as ::1.2.3.4 in decimal. Most libraries print them in hex.',
    types: 'inet cidr',
    values: ({ name }: BaseType) => ({
      witness: name === 'cidr' ? '::1.2.3.0/120' : '::1.2.3.4/120',
      when: (value) => /^::\d+\./.test(value),
      predicate: (column) => `host(${column}) ~ '^::[0-9]+[.]'`,
    }),
    title: 'Some IPv6 addresses are respelled',
    message: 'An IPv4-compatible address, such as ::1.2.3.4, arrives with its last four bytes in hex.',
    verdict: 'reshaped',
    fix: { text: 'Compare the addresses parsed, and not as text.' },
  },
  'bits-leading-zeros': {
    name: 'bit strings that start with 0',
    explanation: 'A bit varying has a length of its own. A format that sends the bits as one number does not keep it.',
    types: 'varbit',
    values: (type) => ({
      witness: sampleOf(type).replace('1', '0'),
      when: (value) => value.startsWith('0'),
      predicate: (column) => `${column}::text LIKE '0%'`,
    }),
    title: 'A bit string loses its leading zeros',
    message: 'The bits are sent as one number, so 0010 and 10 arrive as the same value.',
    reach: 'ordinary',
    fix: { text: 'Declare the column as bit(n), or replicate a copy of it as text.' },
  },
  'bit-as-boolean': {
    ...NEW_FORM,
    name: 'single bits',
    explanation: 'Few systems have bit strings, so tools and drivers often take one of a single bit for a boolean.',
    types: 'bit(1) varbit(1) bit()',
    title: 'A single bit becomes a boolean',
    message: 'A single bit arrives as true or false.',
    fix: { text: 'Compare it with true and not with 1.' },
  },
  'bits-as-base64': {
    ...NEW_FORM,
    name: 'bit strings as base64',
    explanation: 'Debezium’s format has no bit strings. It sends the bytes of the number that the bits spell.',
    types: 'bit varbit',
    title: 'Bits become base64',
    message: 'The bits arrive as one number in base64, with its lowest byte first and without zero bytes at the end.',
    fix: { text: 'Decode it where you read it, or replicate the column as text.' },
  },
  'bytes-encoded': {
    ...NEW_FORM,
    name: 'bytes as text',
    explanation: 'JSON and CSV cannot hold raw bytes, so tools send them as base64 or hex.',
    types: 'bytea',
    title: 'Bytes are encoded as text',
    message: 'The bytes arrive encoded as text.',
    changes: {
      base64: { message: () => 'The bytes arrive as base64 text.', apply: (value) => toBase64(parseBytea(value)) },
      hex: { message: () => 'The bytes arrive as hex text.', apply: (value) => value.slice(2).toUpperCase() },
    },
    fix: { text: 'Decode it where you read it.' },
  },
  'other-form': {
    ...NEW_FORM,
    name: 'values in another form',
    explanation: 'Where a destination or a format lacks a type, a tool writes its values in a form of its own.',
    types: '* array',
    title: 'The value takes another form',
    message: 'The value arrives in a form of the tool’s own, from which it can be recovered.',
    fix: PARSE_IN_A_VIEW,
  },
} satisfies Record<string, Hazard>;
