import type { Destination } from './destination';
import { DUCKDB_COLUMNS, duckdb } from './duckdb';
import { withColumns } from './store';

export const motherduck: Destination = withColumns(DUCKDB_COLUMNS, {
  ...duckdb,
  id: 'motherduck',
  name: 'MotherDuck',
  evidence: {
    kind: 'engine',
    label: 'The destination’s step is checked against a real DuckDB, which MotherDuck hosts',
  },
  refusesTable({ columns, primaryKey = [] }) {
    const list = columns.find(({ name, type }) => primaryKey.includes(name) && type?.endsWith('[]'));
    return list && `A key cannot include a column of type ${list.type}.`;
  },
});
