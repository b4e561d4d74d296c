import { base, type ForeignType } from '../../../model/types';
import { oracleExamples } from '../../../sources/oracle/examples';
import { readOracleValue } from '../../../sources/oracle/read-value';
import { type OracleType, parseOracleType } from '../../../sources/oracle/types';
import type { Remark } from '../../mapping';
import { contextOf, quirksStep, remarksOn } from '../../mapping/parts';
import { silentPlan } from '../../silence';
import type { Plan } from '../../tool';
import { ORACLE, PAGE } from '../evidence';
import { QUIRKS } from './quirks';
import { goInterval } from './times';
import { rowOf, TARGET_SETTING } from './types';

const REMARKS: readonly Remark[] = [
  { kinds: 'model.BFile', note: 'model.BFile has two strings: alias and filename.' },
  {
    kinds: 'model.Interval',
    note: 'model.Interval has eight integers: Years, Months, Days, Hours, Minutes, Seconds, Milliseconds and Sign.',
  },
  { into: /^(?:dbms_lob|[bs]file)/, note: '{column} exists only in Postgres Pro.' },
  { into: /serial$/, note: 'Copied rows do not advance the column’s sequence, so call setval afterwards.' },
  { kinds: 'float64', into: /^numeric$/, note: 'A numeric holds an infinity only from Postgres 14.' },
  { foreign: ['DATE'], note: 'An Oracle DATE has a time of day, which is kept.' },
  {
    kinds: 'time.Time',
    if: ({ foreign }) => (foreign?.scale ?? 0) % 3 > 0,
    unconfirmed: 'Its docs list only the precisions 0, 3, 6 and 9; this one is taken to go the same way.',
  },
];

/** Oracle's other names for a type that the docs do map. */
const STORED_AS: ReadonlyMap<string, string> = new Map([
  ['INT', 'NUMBER(38)'],
  ['INTEGER', 'NUMBER(38)'],
  ['SMALLINT', 'NUMBER(38)'],
  ['REAL', 'FLOAT(63)'],
  ['DOUBLE PRECISION', 'FLOAT(126)'],
  ['VARCHAR', 'VARCHAR2'],
]);

const UNLISTED = /^(?:OBJECT|JSON|VECTOR|SDO_GEOMETRY|ANYDATA|URITYPE)$/;

function unmapped(type: OracleType): Plan {
  const message =
    type.name === 'VIRTUAL'
      ? 'The column is virtual and declares no type, so Oracle takes one from its expression.'
      : UNLISTED.test(type.name)
        ? 'The type is not in procopy’s list of supported Oracle types.'
        : 'procopy supports the type, but its docs give it no Go or Postgres type.';
  const storedAs = STORED_AS.get(type.name);
  return {
    ...silentPlan(PAGE, message, readOracleValue(type, oracleExamples(type)[0]?.text ?? '')),
    notes: storedAs ? [`Oracle stores it as ${storedAs}, so the answer for that type probably holds.`] : [],
  };
}

/** `n` is the source's own length. Without one, the column has no limit. */
function spell(target: string, { size }: OracleType): string {
  if (!target.endsWith('(n)')) return target;
  return size ? target.replace('(n)', `(${size})`) : target === 'char(n)' ? 'bpchar' : 'varchar';
}

export function oraclePlan({ text }: ForeignType, wanted = TARGET_SETTING.default): Plan {
  const type = parseOracleType(text);
  const row = rowOf(type);
  if (!row) return unmapped(type);
  const { kind, targets = [row.column] } = row;
  const column = targets.includes(wanted) ? wanted : row.column;
  const context = contextOf('postgres', base('text'), { foreign: type, kind, column });
  const isOverruled = wanted !== column && wanted !== TARGET_SETTING.default;
  const aboutTargets: Remark[] = [
    { if: () => targets.length > 1, note: `Its docs allow ${targets.join(', ')}; the setting "target" picks one.` },
    { if: () => isOverruled, note: `Its docs do not allow ${wanted} here, so {column} is shown.` },
  ];
  return {
    type: spell(column, type),
    asPrinted: row.asPrinted ?? targets.join(' '),
    via: [{ label: 'Go', text: kind }],
    step: quirksStep('procopy', QUIRKS, context, PAGE),
    evidence: [PAGE, ORACLE],
    ...remarksOn([...aboutTargets, ...REMARKS], context),
    details:
      kind === 'model.Interval'
        ? (_, reading) => [{ label: kind, text: JSON.stringify(goInterval(reading.text ?? '')) }]
        : undefined,
  };
}
