import type { Cause } from '../../rules/cause';
import { NEW_KEY_COST, type TableRules } from '../table-findings';
import { FILES, KEY_GUIDE } from './evidence';
import { PLACEHOLDER_FORMS, UNAVAILABLE } from './values/placeholder';

export const RENAMED: Cause = {
  id: 'artie.column-renamed',
  title: 'Columns get another name',
  verdict: 'reshaped',
  reach: 'ordinary',
  message: 'A space or # in a name becomes two underscores, and a leading digit or a reserved word gains col_.',
  fix: { text: 'Use the new names in the destination, or restore the old ones in a view.' },
  evidence: FILES.names,
};

export const NAMES_MERGE: Cause = {
  id: 'artie.names-merge',
  title: 'Columns whose names become equal overwrite each other',
  verdict: 'lossy',
  reach: 'ordinary',
  message: 'These columns get the same name. Only one value arrives in each row, with no error, and it may be either.',
  fix: { text: 'Rename one of the columns in the source.' },
  evidence: FILES.events,
};

export const TOPIC_NAME: Cause = {
  id: 'artie.topic-name',
  title: 'Kafka refuses the table’s name',
  verdict: 'fails',
  reach: 'ordinary',
  message:
    'Reader puts the schema’s and table’s names in its topic, where Kafka takes only ASCII letters, digits, “.”, “_” and “-”.',
  fix: { text: 'Rename the table or its schema in the source.' },
  evidence: FILES.readerMessages,
  unconfirmed: 'That is the open-source Reader, writing to Kafka. The hosted service may name its topics otherwise.',
};

/** Where changes are merged into the stored rows, which keeps an unchanged large value. */
export const WHEN_MERGING: TableRules = {
  tool: 'artie',
  key: 'primary',
  noKey: {
    title: 'No primary key: the table is not replicated',
    message: 'Artie orders and merges rows by the primary key, and the table has none.',
    fix: { text: 'Give the table a primary key.', cost: NEW_KEY_COST },
    evidence: KEY_GUIDE,
  },
  generated: { evidence: FILES.buffer },
};

export const WHEN_APPENDING: TableRules = {
  ...WHEN_MERGING,
  unchangedToast: {
    becomes: UNAVAILABLE,
    erasedAs: PLACEHOLDER_FORMS,
    message: `Rows are only appended, so an update that leaves a value of over about 2 kB unchanged writes ${UNAVAILABLE} in its place, wrapped as {"key":…} in a document and […] in an array.`,
    evidence: FILES.buffer,
  },
};
