import type { ForeignType, SourceType } from '../../../model/types';
import { type Step, UNCHANGED } from '../../../rules/rule';
import { oracleExamples } from '../../../sources/oracle/examples';
import { readOracleValue } from '../../../sources/oracle/read-value';
import { type OracleType, parseOracleType } from '../../../sources/oracle/types';
import { formatType } from '../../../sources/postgres/format-type';
import { silentPlan } from '../../silence';
import type { Plan } from '../../tool';
import { ORACLE, PAGE } from '../evidence';
import { doubleStep } from './number-steps';
import { type GoType, rowOf, TARGET_SETTING } from './targets';
import { bfileStep, bytesStep, stringStep } from './text-steps';
import { goInterval, intervalStep, momentStep } from './time-steps';

const STEPS: Readonly<Record<GoType, (type: OracleType, target: string) => Step>> = {
  string: stringStep,
  float64: (_, target) => doubleStep(target),
  float32: () => UNCHANGED,
  Decimal: () => UNCHANGED,
  bool: () => UNCHANGED,
  'time.Time': momentStep,
  '[]byte': bytesStep,
  'model.BFile': bfileStep,
  'model.Interval': intervalStep,
};

const STRUCTURES: Partial<Record<GoType, string>> = {
  'model.BFile': 'model.BFile has two strings: alias and filename.',
  'model.Interval':
    'model.Interval has eight integers: Years, Months, Days, Hours, Minutes, Seconds, Milliseconds and Sign.',
};

/** Oracle's other names for a type that the page does map. */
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

/** None where the page allows only one target. */
export function targetChoices(type: SourceType): readonly string[] {
  const targets = rowOf(parseOracleType(formatType(type)))?.targets ?? [];
  return targets.length > 1 ? targets : [];
}

export function oraclePlan({ text }: ForeignType, wanted = TARGET_SETTING.default): Plan {
  const type = parseOracleType(text);
  const row = rowOf(type);
  if (!row) return unmapped(type);
  const { go, targets, usual, cell } = row;
  const target = targets.includes(wanted) ? wanted : usual;
  const notes = [
    targets.length > 1 && `Its docs allow ${targets.join(', ')}; the setting "target" picks one.`,
    wanted !== target &&
      wanted !== TARGET_SETTING.default &&
      `Its docs do not allow ${wanted} here, so ${target} is shown.`,
    STRUCTURES[go],
    /^(?:dbms_lob|[bs]file)/.test(target) && `${target} exists only in Postgres Pro.`,
    target.endsWith('serial') && 'Copied rows do not advance the column’s sequence, so call setval afterwards.',
    go === 'float64' && target === 'numeric' && 'A numeric holds an infinity only from Postgres 14.',
    type.name === 'DATE' && 'An Oracle DATE has a time of day, which is kept.',
  ];
  return {
    type: spell(target, type),
    asPrinted: cell ?? targets.join(' '),
    via: [{ label: 'Go', text: go }],
    step: STEPS[go](type, target),
    evidence: [PAGE, ORACLE],
    notes: notes.filter((note) => typeof note === 'string'),
    unconfirmed:
      type.name.startsWith('TIMESTAMP') && (type.scale ?? 0) % 3
        ? 'Its docs list only the precisions 0, 3, 6 and 9; this one is taken to go the same way.'
        : undefined,
    details:
      go === 'model.Interval'
        ? (_, reading) => [{ label: go, text: JSON.stringify(goInterval(reading.text ?? '')) }]
        : undefined,
  };
}
