import { type RouteCondition, rowsFor } from '../../rules/context';
import type { ChangeRules } from '../change-rules';
import type { RouteNote, Tool } from '../tool';
import { DMS } from './about';
import { PAGES } from './evidence';
import { plan } from './mapping';
import { tablePlan } from './tables';

const NOTES: readonly (RouteNote & RouteCondition)[] = [
  {
    id: 'dms.change-files',
    to: ['parquet'],
    title: 'Changes are added as new rows',
    message:
      'Each change is a row in a new file, whose first field holds I, U or D. The files of the first load lack that field.',
    evidence: PAGES.s3,
    cdcOnly: true,
  },
  {
    id: 'dms.data-format',
    to: ['parquet'],
    title: 'Choose Parquet',
    message: 'DMS writes CSV unless DataFormat is set to parquet.',
    evidence: PAGES.s3,
  },
  {
    id: 'dms.deletes',
    to: ['redshift'],
    title: 'Deletes are presumably applied',
    message: 'We infer that a deleted row is removed from Redshift. The pages that we read do not state it.',
    evidence: PAGES.redshift,
    cdcOnly: true,
  },
  {
    id: 'dms.key-updates',
    title: 'Key updates are ignored',
    message: 'DMS ignores an update of a primary key column.',
    evidence: PAGES.source,
    cdcOnly: true,
  },
  {
    id: 'dms.partitions',
    title: 'Select a partitioned table or its partitions',
    message: 'A parent table and its partitions each become a plain table, so selecting both copies the rows twice.',
    evidence: PAGES.source,
  },
  {
    id: 'dms.unchanged-toast',
    title: 'Large values are read again',
    message:
      'In CDC, DMS reads text, JSON, arrays and bytea from the source by key. Its docs do not say what happens to a long varchar that an update leaves unchanged (TOAST).',
    evidence: PAGES.lobs,
    cdcOnly: true,
  },
];

const evidence = PAGES.ddl;
const to = ['redshift'];

const CHANGES: ChangeRules = {
  addColumn: [{ does: 'adds', to, note: 'DMS misses a change that is made inside a function.', evidence }],
  dropColumn: [{ does: 'drops', to, evidence }],
  renameColumn: [{ does: 'renames', to, evidence }],
  retypeColumn: [
    {
      does: 'unknown',
      to,
      note: 'The docs say that DMS cannot change a column’s type in Redshift.',
      evidence: PAGES.redshift,
    },
  ],
  changeKey: [{ does: 'stops', evidence: PAGES.source }],
  updateKey: [{ does: 'ignores', evidence: PAGES.source }],
  truncate: [{ does: 'empties', note: 'That needs DMS 3.5 or later.', evidence: PAGES.source }],
  dropTable: [
    { does: 'drops', to, evidence },
    { does: 'unknown', evidence },
  ],
  renameTable: [{ does: 'renames', to, evidence }],
};

export const dms: Tool = {
  ...DMS,
  summary:
    'Amazon’s hosted migration service. Its code is closed, so answers follow its docs, and the rest is unknown.',
  page: PAGES.source,
  // DMS reads changes with test_decoding or pglogical, and neither uses a publication.
  setup: async () => ({ setup: { withoutPublication: true } }),
  plan,
  table: tablePlan,
  notes: (route) => rowsFor<RouteNote>(route, NOTES),
  changes: CHANGES,
};
