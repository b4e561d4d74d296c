import type { ColumnHistory, StatementPlace, TableHistory } from '../../../../model/history';
import type { QualifiedName } from '../../../../model/types';
import type { Database } from '../database/database';
import { type Attribute, qualified, type Relation, type TypeUse } from '../database/model';

export interface ColumnState extends Omit<ColumnHistory, 'name' | 'added' | 'resent' | 'sentEarlier'> {
  /** The name under which every row was last sent, unless values have changed since. */
  readonly resentAs?: string;
  /** The names that it had when an UPDATE set it; `UNLOGGED` where that was not sent at all. */
  readonly updatedAs?: readonly string[];
}

/** No column can have this name. */
export const UNLOGGED = '';

export interface TableState extends Pick<TableHistory, 'truncated' | 'filledAlone' | 'madeLogged' | 'statements'> {
  /** What each column name stood for when an UPDATE first sent it. */
  readonly firstSent?: ReadonlyMap<string, { readonly column: Attribute; readonly type: TypeUse }>;
  /** The last statement that made Postgres write the whole table anew. */
  readonly rewrittenBy?: StatementPlace;
}

/** What a table and its columns were called before the migration. */
export interface Origin {
  readonly name: QualifiedName;
  readonly columns: ReadonlyMap<Attribute, string | undefined>;
}

/** Follows the old rows of a database while a migration runs. Its maps change through the database's journal. */
export class Tracker {
  readonly origins = new Map<Relation, Origin>();
  readonly tables: ReadonlyMap<Relation, TableState> = new Map();
  readonly columns: ReadonlyMap<Attribute, ColumnState> = new Map();
  /** The statement that is running. */
  statement: StatementPlace | undefined;

  constructor(private readonly db: Database) {
    for (const table of db.tables()) {
      const columns = new Map(table.columns.map((column) => [column, column.name]));
      this.origins.set(table, { name: qualified(table), columns });
    }
  }

  isOld(table: Relation, column: Attribute): boolean {
    return this.origins.get(table)?.columns.has(column) === true;
  }

  stateOf(table: Relation, column: Attribute): ColumnState {
    return this.columns.get(column) ?? { values: { kind: this.isOld(table, column) ? 'unchanged' : 'null' } };
  }

  /** The list with the running statement at its end. A few are enough to tell one migration from another. */
  private withStatement(earlier: readonly StatementPlace[] = []): readonly StatementPlace[] {
    return !this.statement || earlier.at(-1) === this.statement ? earlier : [...earlier.slice(-9), this.statement];
  }

  /** Records something about a column without naming the running statement as its cause. */
  amendColumn(table: Relation, column: Attribute, change: Partial<ColumnState>): void {
    this.db.put(this.columns, column, { ...this.stateOf(table, column), ...change });
  }

  changeColumn(table: Relation, column: Attribute, change: Partial<ColumnState> = {}): void {
    this.amendColumn(table, column, {
      ...change,
      statements: this.withStatement(this.columns.get(column)?.statements),
    });
  }

  /** As `amendColumn`. */
  amendTable(table: Relation, change: TableState): void {
    this.db.put(this.tables, table, { ...this.tables.get(table), ...change });
  }

  changeTable(table: Relation, change: TableState = {}): void {
    this.amendTable(table, { ...change, statements: this.withStatement(this.tables.get(table)?.statements) });
  }
}
