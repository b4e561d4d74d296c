import type { Cause } from '../../rules/cause';
import { NEW_KEY_COST, NOT_IN_THE_STREAM, RESET_IDENTITY, type Unchanged } from '../keys';
import { FILES, KEY_GUIDE } from './evidence';

export const NO_KEY: Cause = {
  id: 'artie.no-key',
  title: 'No primary key: the table is not replicated',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'Artie orders and merges rows by the primary key, and the table has none.',
  fix: {
    text: 'Give the table a primary key.',
    cost: NEW_KEY_COST,
  },
  evidence: KEY_GUIDE,
};

export const IDENTITY_NOTHING: Cause = {
  id: 'artie.identity-nothing',
  title: 'REPLICA IDENTITY NOTHING blocks updates',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'Once a table with REPLICA IDENTITY NOTHING is published, Postgres refuses its updates and deletes.',
  fix: RESET_IDENTITY,
  evidence: {
    kind: 'docs',
    label: 'PostgreSQL’s documentation of publications',
    url: 'https://www.postgresql.org/docs/current/logical-replication-publication.html',
  },
};

export const RENAMED: Cause = {
  id: 'artie.column-renamed',
  title: 'Columns get another name',
  verdict: 'reshaped',
  reach: 'ordinary',
  message: 'A space or # in a name becomes two underscores, and a leading digit or a reserved word gains col_.',
  fix: { text: 'Use the new names in the destination, or restore the old ones in a view.' },
  evidence: FILES.names,
};

export const GENERATED: Cause = {
  ...NOT_IN_THE_STREAM,
  id: 'artie.generated-column',
  title: 'Generated columns are not in the changes',
  message: 'The snapshot fills a generated column, but later changes do not carry its value.',
  evidence: FILES.buffer,
};

export const UNAVAILABLE = '__debezium_unavailable_value';

const TOAST = {
  id: 'artie.unchanged-toast',
  title: 'An update replaces an unchanged large value',
  verdict: 'lossy',
  reach: 'ordinary',
  message: `Rows are only appended, so an update that leaves a large value alone writes ${UNAVAILABLE} in its place, wrapped as {"key":…} in a document and […] in an array.`,
  fix: {
    text: 'Set REPLICA IDENTITY FULL, so that each change carries the whole row.',
    cost: 'Updates and deletes write more WAL.',
  },
  evidence: FILES.buffer,
} as const;

export const UNCHANGED_TOAST: Unchanged = {
  likely: TOAST,
  possible: {
    ...TOAST,
    id: 'artie.unchanged-toast-wide-row',
    title: 'An update of a very wide row replaces an unchanged value',
    reach: 'edge',
  },
};
