import type { Column } from '../../model/catalog';
import type { ChangeRule, ChangeRules, Interruption } from '../change-rules';
import { type Database, migrateFile, WRITE_MODE } from './evidence';
import { STRICT } from './settings';

const ALL: readonly Database[] = [...STRICT, 'bigquery', 'elasticsearch'];

function each<Action extends string>(
  databases: readonly Database[],
  rule: Omit<ChangeRule<Action>, 'evidence'>,
): ChangeRule<Action>[] {
  return databases.map((to) => ({ ...rule, to: [to], evidence: migrateFile(to) }));
}

function unsafe(databases: readonly Database[], column?: (column: Column) => boolean): ChangeRule<Interruption>[] {
  const fix = 'Make the same change by hand in the destination, or set migrate_mode: forced, which drops the table.';
  return [
    ...each(databases, { does: 'recreates', settings: { migrate_mode: 'forced' }, column }),
    ...each(databases, { does: 'stops', column, fix }),
  ];
}

const isRequired = ({ notNull }: Column): boolean => notNull;
const BUT_SNOWFLAKE = STRICT.filter((to) => to !== 'snowflake');

export const CHANGES: ChangeRules = {
  rows: [
    { does: 'appended', to: ['bigquery'], evidence: WRITE_MODE },
    // The default write mode is overwrite-delete-stale.
    { does: 'replaced', to: ALL, evidence: WRITE_MODE },
  ],
  addColumn: [
    // An array is not part of the sort key.
    ...each(['clickhouse'], { does: 'adds', column: ({ type }) => type.kind === 'array' }),
    ...unsafe(STRICT, isRequired),
    ...each(ALL, { does: 'adds' }),
  ],
  dropColumn: [...unsafe(STRICT, isRequired), ...each(ALL, { does: 'keeps' })],
  renameColumn: each(ALL, { does: 'drop-and-add' }),
  retypeColumn: [
    ...unsafe(STRICT),
    ...each(['bigquery'], { does: 'stops' }),
    ...each<never>(['elasticsearch'], { does: 'unknown' }),
  ],
  dropNotNull: [...each(['snowflake'], { does: 'alters' }), ...unsafe(BUT_SNOWFLAKE)],
  setNotNull: unsafe(STRICT),
  changeKey: unsafe(['postgres', 'duckdb']),
};
