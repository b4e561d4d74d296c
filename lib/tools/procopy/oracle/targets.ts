import type { Fix } from '../../../rules/cause';
import type { OracleType } from '../../../sources/oracle/types';
import type { Setting } from '../../tool';

export type GoType =
  'string' | 'float64' | 'Decimal' | 'float32' | 'time.Time' | '[]byte' | 'model.BFile' | 'bool' | 'model.Interval';

/** One row of the page's Oracle table. */
export interface Row {
  readonly names: readonly string[];
  readonly go: GoType;
  /** In the page's order. */
  readonly targets: readonly string[];
  /** The target that loses least and that any Postgres has. */
  readonly usual: string;
  /** Where the cell is not simply the list of targets. */
  readonly cell?: string;
}

const row = (names: string, go: GoType, targets: string, usual = targets): Row => ({
  names: names.split(', '),
  go,
  targets: targets.split(', '),
  usual,
});

const timestamps = (name: string, usual: string): Row => ({
  ...row(name, 'time.Time', 'timestamp, timestamptz', usual),
  cell: 'timestamp [with timezone]',
});

const ROWS: readonly Row[] = [
  row('VARCHAR2, NVARCHAR2, CHAR, NCHAR, LONG', 'string', 'text, char(n), varchar(n), bool', 'text'),
  row('CLOB, NCLOB', 'string', 'dbms_lob.clob, text', 'text'),
  row(
    'BINARY_DOUBLE',
    'float64',
    'real, double precision, smallint, integer, bigint, numeric, smallserial, serial, bigserial',
    'double precision',
  ),
  row('FLOAT, DEC, DECIMAL, NUMBER', 'Decimal', 'numeric'),
  row('BINARY_FLOAT', 'float32', 'real'),
  row('DATE', 'time.Time', 'timestamp'),
  timestamps('TIMESTAMP', 'timestamp'),
  timestamps('TIMESTAMP WITH TIME ZONE', 'timestamptz'),
  row('LONG RAW, BLOB, RAW', '[]byte', 'sfile, dbms_lob.blob, bytea', 'bytea'),
  row('BFILE', 'model.BFile', 'bfile'),
  row('BOOLEAN', 'bool', 'bool'),
  row('INTERVAL, INTERVAL YEAR TO MONTH, INTERVAL DAY TO SECOND', 'model.Interval', 'interval'),
];

export function rowOf({ name }: OracleType): Row | undefined {
  return ROWS.find(({ names }) => names.includes(name));
}

export const TARGET_SETTING: Setting = {
  name: 'target',
  description: 'The Postgres type that you give an Oracle column; it is ignored where its docs do not allow the pair.',
  choices: ['auto', ...new Set(ROWS.flatMap(({ targets }) => (targets.length > 1 ? targets : [])))],
  default: 'auto',
  from: 'oracle',
  scope: 'column',
};

/** A fix that gives the column another target. */
export function retarget(value: string, cost?: string): Fix {
  return { text: `Make the destination column ${value}.`, override: { name: TARGET_SETTING.name, value }, cost };
}
