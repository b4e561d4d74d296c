import type { ChangeRules } from '../change-rules';
import type { RouteNote, Tool } from '../tool';
import { DATASTREAM } from './about';
import { PAGES } from './evidence';
import { plan } from './mapping';
import { tablePlan } from './tables';

const MERGED: RouteNote = {
  id: 'datastream.deletes',
  title: 'Deleted rows are removed',
  message:
    'In a table with a key, a delete removes the row. The docs say that TRUNCATE and cascading deletes are ignored.',
  evidence: PAGES.faq,
  cdcOnly: true,
};

const APPENDED: RouteNote = {
  id: 'datastream.append-only',
  title: 'Every change is a new row',
  message:
    'Updates and deletes are added as rows, marked in datastream_metadata.CHANGE_TYPE. Read the latest row of each key.',
  evidence: PAGES.configuration,
  cdcOnly: true,
};

const REREAD: RouteNote = {
  id: 'datastream.unchanged-toast',
  title: 'Large values are read again',
  message:
    'Datastream reads a large value that an update leaves unchanged (TOAST) from the source again, so it can miss a version between quick changes.',
  evidence: PAGES.source,
  cdcOnly: true,
};

const UNSAFE = {
  does: 'unknown',
  note: 'The docs warn that this may corrupt data or fail the stream.',
  evidence: PAGES.source,
} as const;

const CHANGES: ChangeRules = {
  addColumn: [{ does: 'adds', evidence: PAGES.faq }],
  dropColumn: [{ does: 'keeps', note: UNSAFE.note, evidence: PAGES.faq }],
  renameColumn: [{ does: 'drop-and-add', evidence: PAGES.faq }],
  retypeColumn: [UNSAFE],
  changeKey: [
    { does: 'unknown', note: 'Adding or removing a key needs Google’s support.', evidence: PAGES.destination },
  ],
  updateKey: [{ does: 'moves', settings: { write_mode: 'append_only' }, evidence: PAGES.configuration }],
  truncate: [{ does: 'ignores', evidence: PAGES.faq }],
  replaceTable: [UNSAFE],
};

export const datastream: Tool = {
  ...DATASTREAM,
  summary: 'Google’s hosted CDC service. Its code is closed, so answers follow its docs, and the rest is unknown.',
  page: PAGES.types,
  plan,
  table: tablePlan,
  notes: ({ settings }) => [settings.write_mode === 'merge' ? MERGED : APPENDED, REREAD],
  changes: CHANGES,
};
