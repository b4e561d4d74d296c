import type { Column } from '../../model/catalog';
import { genericType } from '../../model/types';
import { DATES, matchesType } from '../../rules/type-pattern';
import type { ChangeRules } from '../change-rules';
import type { Settings } from '../tool';
import { CONNECTOR, SINK } from './evidence';
import { copiesDefault } from './quirks/failures';
import { JDBC, KAFKA } from './settings';

const inKafka = { to: KAFKA, evidence: CONNECTOR };
const inSink = { to: JDBC, evidence: SINK };
const NEW_SCHEMA = 'The table’s next message has the new schema, and earlier messages keep theirs.';

const ALTERED_ONLY_IN_KAFKA = [
  { ...inKafka, does: 'alters', note: NEW_SCHEMA },
  { ...inSink, does: 'keeps' },
] as const;

function hasCopiedDefault(column: Column, settings: Settings): boolean {
  return column.default !== undefined && copiesDefault(genericType(column.type), settings);
}

/** The default of such a column is usually now(), for which the connector has only a stand-in. */
const isMoment = ({ type }: Column): boolean => matchesType(`${DATES} time`, genericType(type));

export const CHANGES: ChangeRules = {
  addColumn: [
    { ...inKafka, does: 'adds', note: NEW_SCHEMA },
    {
      ...inSink,
      does: 'stops',
      column: (column, settings) => column.notNull && !hasCopiedDefault(column, settings),
      note: 'The sink refuses to add a NOT NULL column unless the message’s schema has a default for it.',
      fix: 'Add the column to the destination first.',
    },
    {
      ...inSink,
      does: 'adds',
      column: (column, settings) => isMoment(column) && hasCopiedDefault(column, settings),
      note: 'If its default is now() or the like, the sink fills old rows with 1970-01-01 in place of NULL.',
    },
    { ...inSink, does: 'adds', note: 'That happens with the table’s next row change.' },
  ],
  backfill: [
    {
      ...inSink,
      does: 'current-default',
      column: (column, settings) => !isMoment(column) && hasCopiedDefault(column, settings),
    },
  ],
  dropColumn: [
    { ...inKafka, does: 'drops', note: NEW_SCHEMA },
    { ...inSink, does: 'keeps' },
  ],
  renameColumn: [{ does: 'drop-and-add', evidence: CONNECTOR }],
  retypeColumn: ALTERED_ONLY_IN_KAFKA,
  dropNotNull: ALTERED_ONLY_IN_KAFKA,
  changeKey: [
    {
      ...inSink,
      does: 'stops',
      note: 'The sink does not change the primary key, so its upsert has no matching constraint.',
      unconfirmed: 'This was not run.',
    },
  ],
  updateKey: [{ does: 'moves', evidence: CONNECTOR }],
  truncate: [{ does: 'ignores', evidence: CONNECTOR, note: 'The default of skipped.operations leaves it out.' }],
  renameTable: [
    { does: 'new-table', evidence: CONNECTOR, note: 'That holds only if table.include.list takes the new name.' },
  ],
  replaceTable: [
    { does: 'continues', evidence: CONNECTOR, note: 'That holds for the default publication, which has all tables.' },
  ],
};
