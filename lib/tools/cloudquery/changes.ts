import type { Column } from '../../model/catalog';
import type { ChangeRule, ChangeRules, Interruption } from '../change-rules';
import { migrateFile, WRITE_MODE } from './evidence';
import { STRICT } from './settings';

const ALL = [...STRICT, 'bigquery', 'elasticsearch'];

const evidence = migrateFile;

function unsafe(to: readonly string[], column?: (column: Column) => boolean): ChangeRule<Interruption>[] {
  const fix = 'Make the same change by hand in the destination, or set migrate_mode: forced, which drops the table.';
  return [
    { does: 'recreates', to, settings: { migrate_mode: 'forced' }, column, evidence },
    { does: 'stops', to, column, fix, evidence },
  ];
}

const UNSAFE_IF_NOT_NULL = unsafe(STRICT, ({ notNull }) => notNull);

export const CHANGES: ChangeRules = {
  rows: [
    { does: 'appended', to: ['bigquery'], evidence: WRITE_MODE },
    // The default write mode is overwrite-delete-stale.
    { does: 'replaced', to: ALL, evidence: WRITE_MODE },
  ],
  addColumn: [
    // An array is not part of the sort key.
    { does: 'adds', to: ['clickhouse'], column: ({ type }) => type.kind === 'array', evidence },
    ...UNSAFE_IF_NOT_NULL,
    { does: 'adds', to: ALL, evidence },
  ],
  dropColumn: [...UNSAFE_IF_NOT_NULL, { does: 'keeps', to: ALL, evidence }],
  renameColumn: [{ does: 'drop-and-add', to: ALL, evidence }],
  retypeColumn: [
    ...unsafe(STRICT),
    { does: 'stops', to: ['bigquery'], evidence },
    { does: 'unknown', to: ['elasticsearch'], evidence },
  ],
  dropNotNull: [{ does: 'alters', to: ['snowflake'], evidence }, ...unsafe(STRICT)],
  setNotNull: unsafe(STRICT),
  changeKey: unsafe(['postgres', 'duckdb']),
};
