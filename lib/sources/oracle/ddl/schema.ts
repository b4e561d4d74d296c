import { InputError, messageOf } from '../../../errors';
import type { Catalog, Column, Problem } from '../../../model/catalog';
import type { ForeignType } from '../../../model/types';
import type { Reference } from './tokens';

export type ColumnDraft = { -readonly [Key in keyof Column]: Column[Key] } & { dropped?: boolean };

export interface TableDraft {
  readonly schema: string;
  name: string;
  readonly temporary: boolean;
  readonly columns: ColumnDraft[];
  readonly byName: Map<string, ColumnDraft>;
  key?: { name?: string; readonly columns: readonly ColumnDraft[] };
  dropped?: boolean;
}

/** The schema of a table whose script names none. */
const UNNAMED = 'public';

/** What the statements so far have built. */
export class Schema {
  readonly problems: Problem[] = [];
  /** The types that CREATE TYPE declared, and whether each is a VARRAY. */
  readonly declared = new Map<string, boolean>();
  file = '';
  current = UNNAMED;
  private readonly tables: TableDraft[] = [];
  /** By name, then by schema. */
  private readonly index = new Map<string, Map<string, TableDraft>>();
  private readonly types = new Map<string, ForeignType>();

  report(line: number, message: string): void {
    this.problems.push({ file: this.file, line, message });
  }

  /** Runs one piece of reading, so that a fault in it sinks nothing else. */
  attempt(line: number, read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.report(line, messageOf(error));
    }
  }

  /** Columns of one type share one object. */
  typeOf(text: string): ForeignType {
    const type = this.types.get(text) ?? { kind: 'foreign', system: 'oracle', text };
    this.types.set(text, type);
    return type;
  }

  /** Scripts name the owner in some statements and not in others, so an only namesake will do then. */
  find({ schema, name }: Reference): TableDraft | undefined {
    const namesakes = this.index.get(name);
    const exact = namesakes?.get(schema ?? this.current) ?? namesakes?.get(UNNAMED);
    return exact ?? (schema === undefined && namesakes?.size === 1 ? [...namesakes.values()][0] : undefined);
  }

  table(reference: Reference): TableDraft {
    const table = this.find(reference);
    if (!table) throw new InputError(`The table ${reference.name} is not created before this statement.`);
    return table;
  }

  create({ schema = this.current, name }: Reference, temporary: boolean): TableDraft {
    const table = { schema, name, temporary, columns: [], byName: new Map() };
    this.place(table, name);
    this.tables.push(table);
    return table;
  }

  rename(table: TableDraft, name: string): void {
    this.place(table, name);
    this.index.get(table.name)?.delete(table.schema);
    table.name = name;
  }

  drop(table: TableDraft): void {
    this.index.get(table.name)?.delete(table.schema);
    table.dropped = true;
  }

  private place(table: TableDraft, name: string): void {
    const namesakes = this.index.get(name) ?? new Map<string, TableDraft>();
    if (namesakes.has(table.schema)) throw new InputError(`The table ${name} exists already.`);
    this.index.set(name, namesakes.set(table.schema, table));
  }

  toCatalog(): Catalog {
    const tables = this.tables
      .filter(({ dropped, temporary }) => !dropped && !temporary)
      .map(({ schema, name, columns, key }) => {
        const keyed = new Set(key?.columns.some(({ dropped }) => dropped) ? [] : key?.columns);
        return {
          schema,
          name,
          columns: columns
            .filter(({ dropped }) => !dropped)
            .map((column) => ({ ...column, notNull: column.notNull || keyed.has(column) })),
          primaryKey: [...keyed].map((column) => column.name),
          replicaIdentity: { kind: 'default' } as const,
          uniqueKeys: [],
        };
      });
    return { from: 'oracle', tables, types: [] };
  }
}

export function columnOf(table: TableDraft, name: string): ColumnDraft {
  const column = table.byName.get(name);
  if (!column) throw new InputError(`The table ${table.name} has no column ${name}.`);
  return column;
}
