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

/** Whether the row has one of the columns by which tools mark a deleted row, and it is set. */
export function isMarkedDeleted(row: ArrivedRow): boolean {
  return [...row].some(([name, { text }]) => {
    if (text === null || !name.startsWith('_')) return false;
    if (/_(?:op|operation)$/i.test(name)) return /^"?d(?:elete)?"?$/i.test(text);
    return /delete/i.test(name) && !/^"?(?:0|f|false|1970-01-01.*|)"?$/i.test(text);
  });
}
