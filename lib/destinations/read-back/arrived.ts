export interface ArrivedCell {
  /** The column's type, as the destination names it. In Kafka each message has its own schema. */
  readonly type: string;
  /** As the destination exports it, so `read` comes next. */
  readonly text: string | null;
}

/** By the destination's column name. */
export type ArrivedRow = ReadonlyMap<string, ArrivedCell>;

/** What a destination holds for one table, whether it was read by SQL or from files. */
export interface ArrivedTable {
  readonly name: string;
  readonly rows: readonly ArrivedRow[];
}

const OPERATION = /^_(?:.*_)?(?:op|operation)$/i;

/** Whether a column's name is one by which tools mark a deleted row. */
export const mayMarkDeleted = (name: string): boolean => OPERATION.test(name) || /^_.*delete/i.test(name);

/** Whether the row has one of the columns by which tools mark a deleted row, and it is set. */
export function isMarkedDeleted(row: ArrivedRow): boolean {
  return [...row].some(([name, { text }]) => {
    if (text === null || !mayMarkDeleted(name)) return false;
    if (OPERATION.test(name)) return /^"?d(?:elete)?"?$/i.test(text);
    return !/^"?(?:0|f|false|1970-01-01.*|)"?$/i.test(text);
  });
}
