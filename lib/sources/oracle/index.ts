import type { ForeignType } from '../../model/types';
import type { Source } from '../source';
import { oracleExamples } from './examples';
import { readOracleValue } from './read-value';
import { parseOracleType } from './types';

const FAMILIES = {
  Numbers: `NUMBER; NUMBER(10,2); DECIMAL; DEC; FLOAT; BINARY_FLOAT; BINARY_DOUBLE; INTEGER; INT; SMALLINT; REAL;
    DOUBLE PRECISION; BINARY_INTEGER; PLS_INTEGER`,
  'Dates and times': `DATE; TIMESTAMP(0); TIMESTAMP(3); TIMESTAMP(6); TIMESTAMP(9); TIMESTAMP(0) WITH TIME ZONE;
    TIMESTAMP(3) WITH TIME ZONE; TIMESTAMP(6) WITH TIME ZONE; TIMESTAMP(9) WITH TIME ZONE;
    TIMESTAMP(6) WITH LOCAL TIME ZONE`,
  Intervals: `INTERVAL YEAR(2) TO MONTH; INTERVAL YEAR(9) TO MONTH; INTERVAL DAY(2) TO SECOND(3);
    INTERVAL DAY(2) TO SECOND(6); INTERVAL DAY(3) TO SECOND(9)`,
  Text: 'VARCHAR2(255); NVARCHAR2(255); CHAR(10); NCHAR(10); LONG; CLOB; NCLOB; VARCHAR(255); NVARCHAR(255); STRING',
  'Bytes and files': 'RAW(16); RAW(32); RAW(2000); LONG RAW; BLOB; BFILE',
  Others: 'BOOLEAN; ROWID; UROWID; XMLTYPE; VARRAY',
};

export const oracle: Source<ForeignType> = {
  id: 'oracle',
  name: 'Oracle',
  features: [],
  parseType: (declaration) => ({ kind: 'foreign', system: 'oracle', text: parseOracleType(declaration).text }),
  readValue: ({ text }, typed) => readOracleValue(parseOracleType(text), typed),
  examples: ({ text }) => oracleExamples(parseOracleType(text)),
  families: Object.entries(FAMILIES).map(([name, types]) => ({ name, types: types.split(/;\s+/) })),
  loadSchemaReader: async () => (await import('./ddl')).readOracleSchema,
};
