import type { ChangeRules } from '../change-rules';
import { CONNECTOR, SINK } from './evidence';
import { JDBC, KAFKA } from './settings';

const inKafka = { to: KAFKA, evidence: CONNECTOR };
const inSink = { to: JDBC, evidence: SINK };
const NEW_SCHEMA = 'The table’s next message has the new schema, and earlier messages keep theirs.';

export const CHANGES: ChangeRules = {
  addColumn: [
    { ...inKafka, does: 'adds', note: NEW_SCHEMA },
    {
      ...inSink,
      does: 'stops',
      column: (column) => column.notNull && !column.default,
      note: 'The sink refuses to add a NOT NULL column that has no default.',
      fix: 'Add the column to the destination first, or give it a default.',
    },
    { ...inSink, does: 'adds', note: 'That happens with the table’s next row change.' },
  ],
  backfill: [{ ...inSink, does: 'current-default', column: (column) => column.default === 'constant' }],
  dropColumn: [
    { ...inKafka, does: 'drops', note: NEW_SCHEMA },
    { ...inSink, does: 'keeps' },
  ],
  renameColumn: [{ does: 'drop-and-add', evidence: CONNECTOR }],
  retypeColumn: [
    { ...inKafka, does: 'alters', note: NEW_SCHEMA },
    { ...inSink, does: 'keeps' },
  ],
  dropNotNull: [
    { ...inKafka, does: 'alters', note: NEW_SCHEMA },
    { ...inSink, does: 'keeps' },
  ],
  changeKey: [
    {
      ...inSink,
      does: 'stops',
      note: 'The sink does not change the primary key, so its upsert has no matching constraint.',
      unconfirmed: 'This was not run.',
    },
  ],
  truncate: [{ does: 'ignores', evidence: CONNECTOR, note: 'The default of skipped.operations leaves it out.' }],
  renameTable: [
    { does: 'new-table', evidence: CONNECTOR, note: 'That holds only if table.include.list takes the new name.' },
  ],
  replaceTable: [
    { does: 'continues', evidence: CONNECTOR, note: 'That holds for the default publication, which has all tables.' },
  ],
};
