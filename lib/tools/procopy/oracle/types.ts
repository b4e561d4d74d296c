import type { Fix } from '../../../rules/cause';
import { type OracleType, parseOracleType } from '../../../sources/oracle/types';
import { formatType } from '../../../sources/postgres/format-type';
import type { TypeRow } from '../../mapping';
import type { Setting } from '../../tool';

/** The kind is procopy's Go type. The column is the target that loses least and that any Postgres has. */
export interface OracleRow extends TypeRow {
  readonly kind: string;
  readonly column: string;
  /** The targets that its docs allow, in their order, where there are several. */
  readonly targets?: readonly string[];
}

const TEXTS = ['text', 'char(n)', 'varchar(n)', 'bool'];
const NUMBERS = 'real,double precision,smallint,integer,bigint,numeric,smallserial,serial,bigserial'.split(',');
const TIMESTAMPS = { kind: 'time.Time', targets: ['timestamp', 'timestamptz'], asPrinted: 'timestamp [with timezone]' };

const TYPES: readonly OracleRow[] = [
  { foreign: ['VARCHAR2', 'NVARCHAR2', 'CHAR', 'NCHAR', 'LONG'], kind: 'string', column: 'text', targets: TEXTS },
  { foreign: ['CLOB', 'NCLOB'], kind: 'string', column: 'text', targets: ['dbms_lob.clob', 'text'] },
  { foreign: ['BINARY_DOUBLE'], kind: 'float64', column: 'double precision', targets: NUMBERS },
  { foreign: ['FLOAT', 'DEC', 'DECIMAL', 'NUMBER'], kind: 'Decimal', column: 'numeric' },
  { foreign: ['BINARY_FLOAT'], kind: 'float32', column: 'real' },
  { foreign: ['DATE'], kind: 'time.Time', column: 'timestamp' },
  { foreign: ['TIMESTAMP'], ...TIMESTAMPS, column: 'timestamp' },
  { foreign: ['TIMESTAMP WITH TIME ZONE'], ...TIMESTAMPS, column: 'timestamptz' },
  {
    foreign: ['LONG RAW', 'BLOB', 'RAW'],
    kind: '[]byte',
    column: 'bytea',
    targets: ['sfile', 'dbms_lob.blob', 'bytea'],
  },
  { foreign: ['BFILE'], kind: 'model.BFile', column: 'bfile' },
  { foreign: ['BOOLEAN'], kind: 'bool', column: 'bool' },
  {
    foreign: ['INTERVAL', 'INTERVAL YEAR TO MONTH', 'INTERVAL DAY TO SECOND'],
    kind: 'model.Interval',
    column: 'interval',
  },
];

export const rowOf = ({ name }: OracleType): OracleRow | undefined =>
  TYPES.find(({ foreign }) => foreign?.includes(name));

export const TARGET_SETTING: Setting = {
  name: 'target',
  description: 'The Postgres type that you give an Oracle column; it is ignored where its docs do not allow the pair.',
  choices: ['auto', ...new Set(TYPES.flatMap(({ targets = [] }) => targets))],
  choicesFor: (type) => rowOf(parseOracleType(formatType(type)))?.targets ?? [],
  default: 'auto',
  from: 'oracle',
  scope: 'column',
};

/** A fix that gives the column another target. */
export function retarget(value: string, cost?: string): Fix {
  return { text: `Make the destination column ${value}.`, override: { name: TARGET_SETTING.name, value }, cost };
}
