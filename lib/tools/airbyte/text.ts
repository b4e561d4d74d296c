import { hstoreJson } from '../../encodings/debezium';
import { jdbcShape } from '../../encodings/java-text';
import { toBase64 } from '../../model/text/bytes';
import { modifiersOf } from '../../model/types';
import type { Context } from '../../rules/context';
import type { Entry } from '../../rules/quirks';
import { type Condition, UNKNOWN } from '../../rules/rule';
import {
  FLOATS,
  GEOMETRIC,
  INTEGERS,
  JSONS,
  matchesType,
  POSTGIS,
  RANGES,
  TEXTS,
  VECTORS,
} from '../../rules/type-pattern';
import { utf8 } from '../../text';
import { COPY_AS_TEXT, FILES, RECORDED, SILENT, valueCode } from './evidence';

/** The types that arrive as strings and that CDC knows by name. */
const KNOWN_IN_CDC = `${TEXTS} char name citext xml uuid inet cidr macaddr macaddr8 tsvector tsquery pg_lsn enum
  ${RANGES} ${JSONS} bytea bit varbit interval hstore ${GEOMETRIC} ${POSTGIS}`;

/** A domain over one of these has no encoding of Debezium's own. */
const PLAIN_IN_DEBEZIUM = `${TEXTS} citext ${INTEGERS} ${FLOATS} bool uuid ${JSONS}`;

const LOADED_AS_CSV = ['snowflake', 'postgres', 'redshift'];

/** A field with a comma, quote or line break is quoted in the CSV file, and then keeps its spaces. */
function whenSpaced({ type }: Context): Condition {
  const { length } = modifiersOf(type);
  return {
    witness: matchesType('bpchar(1..)', type) ? ' a'.slice(0, length).padEnd(length ?? 0) : ' a '.slice(0, length),
    when: (value) => /^ | $/.test(value) && !/[,"\r\n]/.test(value),
    predicate: (column) => `(concat(${column}) ~ '^ | $' AND concat(${column}) !~ '[,"\\r\\n]')`,
  };
}

const TRIMMED: Entry = {
  id: 'spaces-trimmed',
  types: `${TEXTS} citext name`,
  to: ['snowflake'],
  settings: { trim_space: 'true' },
  title: 'Spaces at the start and end are removed',
  prominent: true,
  message: `Snowflake’s load removes the spaces around a text, and the padding of a char(n). ${SILENT}`,
  values: whenSpaced,
  becomes: (value) => value.replace(/^ +/, '').replace(/(?<! ) +$/, '') || null,
  fix: { text: 'Turn off trim_space in the destination.', setting: { name: 'trim_space', value: 'false' } },
};

/** The spelling of these types is the same in a column and in an array. */
export const SPELLINGS: readonly Entry[] = [
  { types: GEOMETRIC, print: jdbcShape },
  { hazard: 'hstore-as-json', becomes: (value) => hstoreJson(value) },
];

export const UNKNOWN_ENCODING = { hazard: 'other-form', phase: 'cdc', becomes: UNKNOWN, at: FILES.cdc } as const;

/** It comes first, since CDC chooses a type's conversion by the type's name. */
export const DOMAIN_IN_CDC: Entry = {
  ...UNKNOWN_ENCODING,
  types: 'domain',
  if: ({ type }) => !matchesType(PLAIN_IN_DEBEZIUM, type),
  id: 'domain-in-cdc-unknown',
  title: 'We don’t know what CDC makes of this domain',
  message:
    'CDC converts a type by its name, so a domain may keep Debezium’s own encoding, such as a day count for a date.',
  fix: { text: 'Use the base type for the column.' },
};

export const TEXT: readonly Entry[] = [
  {
    types: VECTORS,
    phase: 'cdc',
    id: 'vector-in-cdc',
    title: 'In CDC, vectors are lost',
    message: `In CDC a vector arrives as {arrives}. ${SILENT}`,
    substitute: ({ to }) => (LOADED_AS_CSV.includes(to) ? null : ''),
    unconfirmed: 'It is inferred: Debezium sends an array or a structure, which Airbyte reads as text.',
    fix: COPY_AS_TEXT,
    at: FILES.cdc,
  },
  { ...UNKNOWN_ENCODING, types: 'ltree' },
  {
    kinds: 'string',
    phase: 'cdc',
    if: ({ type }) => !matchesType(`${KNOWN_IN_CDC} ${VECTORS} ltree`, type),
    id: 'base64-in-cdc',
    title: 'In CDC, the text arrives as base64',
    message: `The snapshot sends the value’s text, but CDC sends that text in base64, so one column holds both forms. ${SILENT}`,
    becomes: (value) => toBase64(utf8(value)),
    unconfirmed: 'It is inferred from how another release of Debezium sends types that it does not know.',
    fix: COPY_AS_TEXT,
    at: FILES.cdc,
  },
  {
    kinds: 'string',
    at: valueCode,
    quirks: [
      { hazard: 'over-long', to: ['snowflake'], limit: 16 * 2 ** 20, becomes: null, also: RECORDED },
      { hazard: 'over-long', to: ['redshift'], limit: 65_535, becomes: null, also: RECORDED, prominent: true },
      {
        hazard: 'empty-string',
        to: LOADED_AS_CSV,
        becomes: null,
        also: SILENT,
        unconfirmed: ({ to }) =>
          to === 'redshift'
            ? 'It was reported for version 4.0.3, and we could not confirm a fix.'
            : 'It is inferred from the CSV file, in which NULL and an empty string look the same.',
      },
      TRIMMED,
    ],
  },
  ...SPELLINGS,
];
