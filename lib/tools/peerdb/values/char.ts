import type { BaseType } from '../../../model/types';
import { type Condition, chain, rule, type Step } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { type Leg, STOPS, UNSETTLED } from '../leg';

// The one-byte "char".

const AS_SMALLINT = { text: 'Replicate the column as text or smallint.' };

/** Postgres prints a "char" above 127 in octal, and zero as nothing. */
export const WHEN_NO_CHARACTER: Condition = {
  witness: '\\303',
  when: (value) => value.length !== 1,
  predicate: (column) => `${column}::int <= 0`,
};

export const ODD_CHAR_ELEMENT: Step = rule({
  ...UNSETTLED,
  ...WHEN_NO_CHARACTER,
  id: 'peerdb.char-element',
  title: 'Odd "char" elements have an unknown fate',
  message: 'It is not known what arrives for a "char" element that is zero or above 127.',
  fix: AS_SMALLINT,
  evidence: FILES.parse,
});

const byteOf = (value: string): number =>
  value.length > 1 ? Number.parseInt(value.slice(1), 8) : (value.codePointAt(0) ?? 0);

function highByte({ to, cdc }: Leg): Step | undefined {
  const high = {
    id: 'peerdb.char-high',
    title: 'A "char" above 127 grows to two bytes',
    reach: 'edge',
    witness: WHEN_NO_CHARACTER.witness,
    when: (value: string) => byteOf(value) > 127,
    predicate: (column: string) => `${column}::int < 0`,
    fix: AS_SMALLINT,
    evidence: cdc ? FILES.staging : FILES.parse,
    unconfirmed: 'It is inferred from how Go turns a byte into a string.',
  } as const;
  if (cdc || to === 'clickhouse') {
    return rule({
      ...high,
      ...STOPS,
      id: 'peerdb.char-high-stops',
      title: 'A "char" above 127 stops the load',
      message: 'A byte above 127 is no character of its own, so the load fails.',
    });
  }
  if (to === 'elasticsearch') return undefined;
  if (to === 'postgres') {
    const message = 'A byte above 127 is sent as a two-byte character, and it is not known what arrives.';
    return rule({ ...high, ...UNSETTLED, message });
  }
  return rule({
    ...high,
    verdict: 'reshaped',
    message: 'A byte above 127 arrives as the character with that number.',
    becomes: (value) => String.fromCharCode(byteOf(value)),
  });
}

const ZERO_BYTE = rule({
  ...UNSETTLED,
  id: 'peerdb.char-zero',
  title: 'An empty "char" has an unknown fate',
  message: 'An empty "char" is a zero byte, and it is not known what arrives for it.',
  witness: '',
  when: (value) => value === '',
  predicate: (column) => `${column}::int = 0`,
  fix: AS_SMALLINT,
  evidence: FILES.parse,
});

export function qcharStep(leg: Leg, type: BaseType): Step {
  if (leg.to !== 'elasticsearch') return chain(ZERO_BYTE, highByte(leg));
  return chain(
    highByte(leg),
    rule({
      id: 'peerdb.char-as-number',
      title: 'A "char" becomes a number',
      verdict: 'reshaped',
      reach: 'ordinary',
      message: 'A "char" arrives as the number of its byte.',
      witness: sampleOf(type),
      becomes: (value) => String(byteOf(value)),
      fix: AS_SMALLINT,
      evidence: FILES.elasticsearch,
    }),
  );
}
