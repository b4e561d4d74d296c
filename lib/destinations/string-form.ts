import { TEXT } from './columns/text';
import type { Destination } from './destination';
import { type ColumnTypes, withColumns } from './store';

/** No database, but the text that CloudQuery makes of a value for one that lacks its type. */
const COLUMN_TYPES: ColumnTypes = {
  string: TEXT,
};

export const stringForm: Destination = withColumns(COLUMN_TYPES, {
  id: 'string',
  name: 'String form',
  evidence: { kind: 'assumption', label: 'The string alone, before any database stores it' },
});
