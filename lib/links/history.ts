import { array, boolean, literal, object, optional, type output, string, union } from 'zod/mini';
import { type OldValues, REWRITES, SENTINEL, type TableHistory } from '../model/history';
import { NAME } from './catalog-types';

const FLAG = optional(boolean());

const VALUES = union([
  object({ kind: literal(['unchanged', 'null', 'computed', 'updated']) }),
  object({ kind: literal('constant'), text: optional(string()) }),
  object({ kind: literal('rewritten'), how: literal(REWRITES) }),
]);

const COLUMN = object({
  name: NAME,
  added: FLAG,
  values: VALUES,
  partlyUpdated: FLAG,
  resent: FLAG,
  constantStored: FLAG,
  laterDefault: optional(VALUES),
  retyped: FLAG,
  sentEarlier: FLAG,
});

/** What a migration did to old rows, as a link holds it. It has no file names or digests. */
export const PACKED_HISTORY = array(
  object({
    schema: NAME,
    name: NAME,
    created: FLAG,
    truncated: optional(literal(['alone', 'cascade'])),
    filledAlone: FLAG,
    madeLogged: FLAG,
    temporaryColumns: optional(array(NAME)),
    columns: array(COLUMN),
  }),
);

/** Booleans, and the values that a destination may fill in by itself. */
const BLANK = /^(?:|true|false|\{\}|[0-]+|19[07]0-01-01)$/;

/** Blanks and sentinels stay, since verdicts depend on them and they are no secret. */
function withoutText(values: OldValues): OldValues {
  if (values.kind !== 'constant') return values;
  return [BLANK, SENTINEL].some((kept) => kept.test(values.text ?? '')) ? values : { kind: 'constant' };
}

/** Leaves out the text of defaults, and every field that the link's schema does not list. */
export function packHistory(history: readonly TableHistory[]): output<typeof PACKED_HISTORY> {
  const tables = history.map((table) => ({
    ...table,
    columns: table.columns.map((column) => ({
      ...column,
      values: withoutText(column.values),
      laterDefault: column.laterDefault && withoutText(column.laterDefault),
    })),
  }));
  return PACKED_HISTORY.parse(tables);
}
