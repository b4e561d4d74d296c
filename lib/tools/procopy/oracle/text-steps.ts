import { whenLongerThan } from '../../../rules/conditions';
import { chain, REFUSED, rule, type Step, UNKNOWN } from '../../../rules/rule';
import { bfileParts } from '../../../sources/oracle/read-value';
import type { OracleType } from '../../../sources/oracle/types';
import { ORACLE, PAGE, REFUSAL_INFERRED } from '../evidence';
import { retarget } from './targets';

const GIGABYTE = 2 ** 30;

const emptyRule = rule({
  id: 'procopy.oracle-empty-string',
  title: 'An empty string is NULL',
  verdict: 'reshaped',
  reach: 'edge',
  prominent: true,
  message: 'Oracle stores an empty string as NULL, so NULL arrives and never an empty string.',
  witness: { text: null, typed: '' },
  when: (value) => value === '',
  becomes: null,
  fix: { text: 'Have the application treat NULL and the empty string alike in Postgres, where they differ.' },
  evidence: ORACLE,
});

/** The value is NULL by the time it is read, so only the typed text shows it. */
const EMPTY_STRING: Step = {
  ...emptyRule,
  run: (value, trace) => emptyRule.run(trace.reading.typed === '' ? '' : value, trace),
};

/** `large` is the target that takes more, where the page has one. */
function overGigabyte(large?: string): Step {
  const { witness, when } = whenLongerThan(GIGABYTE, 'a value of more than 1 GB');
  return rule({
    id: 'procopy.oracle-large-lob',
    title: 'Values over 1 GB are refused',
    verdict: 'fails',
    reach: 'edge',
    message: 'A Postgres text or bytea ends at 1 GB, so a longer value cannot be written.',
    witness,
    when,
    becomes: REFUSED,
    fix: large
      ? retarget(large, 'The type exists only in Postgres Pro.')
      : { text: 'Make the column a CLOB in Oracle first.' },
    evidence: PAGE,
    unconfirmed: REFUSAL_INFERRED,
  });
}

function padding({ name, size }: OracleType, target: string): Step | undefined {
  if (size === undefined || size === 1) return undefined;
  const shared = { reach: 'ordinary', evidence: PAGE, verdict: 'reshaped' } as const;
  if (/^N?CHAR$/.test(name)) {
    if (target === 'char(n)') return undefined;
    return rule({
      ...shared,
      id: 'procopy.oracle-padding-counts',
      title: 'Padding counts in comparisons',
      message: 'The padding arrives as part of the text, so the value no longer equals its unpadded spelling.',
      witness: 'a'.padEnd(size),
      when: (value) => value.endsWith(' '),
      fix: retarget('char(n)'),
    });
  }
  if (target !== 'char(n)') return undefined;
  const missing = (value: string): number => size - [...value].length;
  return chain(
    rule({
      ...shared,
      id: 'procopy.oracle-trailing-spaces',
      title: 'Trailing spaces merge with the padding',
      verdict: 'lossy',
      reach: 'edge',
      message: 'In a char(n), a value’s own trailing spaces cannot be told from the padding.',
      witness: 'a ',
      when: (value) => value.endsWith(' '),
      fix: retarget('varchar(n)'),
    }),
    rule({
      ...shared,
      id: 'procopy.oracle-padded',
      title: 'Values are padded',
      message: `Postgres pads the value with spaces to ${size} characters.`,
      witness: 'a',
      when: (value) => missing(value) > 0,
      becomes: (value) => value + ' '.repeat(missing(value)),
      fix: retarget('varchar(n)'),
    }),
  );
}

export function stringStep(type: OracleType, target: string): Step {
  const { name, size } = type;
  const sample = (text: string): string => text.slice(-(size ?? 2)).padEnd(/^N?CHAR$/.test(name) ? (size ?? 0) : 0);
  if (target === 'bool') {
    const spelling = rule({
      id: 'procopy.oracle-text-to-bool',
      title: 'The spellings of true are not documented',
      verdict: 'unknown',
      reach: 'ordinary',
      message: 'Its docs allow text into a bool, and do not say which spellings are true and false.',
      witness: sample('Y'),
      becomes: UNKNOWN,
      fix: retarget('text'),
      evidence: PAGE,
    });
    return chain(EMPTY_STRING, spelling);
  }
  return chain(
    EMPTY_STRING,
    rule({
      id: 'procopy.oracle-nul',
      title: 'NUL characters are refused',
      verdict: 'fails',
      reach: 'edge',
      message: 'Postgres refuses text that has a NUL character, which Oracle allows.',
      witness: sample('a\0'),
      when: (value) => value.includes('\0'),
      becomes: REFUSED,
      fix: { text: 'Remove them with REPLACE(column, CHR(0)) in the query that procopy reads.' },
      evidence: PAGE,
      unconfirmed: 'Its docs do not say whether procopy removes the character first.',
    }),
    /LONG|LOB/.test(name) && target !== 'dbms_lob.clob' && overGigabyte(name === 'LONG' ? undefined : 'dbms_lob.clob'),
    padding(type, target),
  );
}

export function bytesStep({ name }: OracleType, target: string): Step {
  return chain(name !== 'RAW' && target === 'bytea' && overGigabyte('dbms_lob.blob'));
}

export function bfileStep(): Step {
  return rule({
    id: 'procopy.oracle-bfile',
    title: 'Only the file’s name is copied',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: 'The directory’s alias and the file’s name arrive, and the file itself does not.',
    witness: "BFILENAME('DOCS', 'report.pdf')",
    becomes(value) {
      const [alias, filename] = bfileParts(value) ?? [];
      return JSON.stringify({ alias, filename });
    },
    fix: { text: 'Copy the files yourself, and register a directory with the same alias in the destination.' },
    evidence: PAGE,
    unconfirmed: 'The value is shown as the documented Go structure; how a bfile prints is not in its docs.',
  });
}
