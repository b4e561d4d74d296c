import { rememberByText } from '../../../remember';
import { isTableRow, type Schema, type TypeDef } from './database/model';

/** What one statement had to do with the rest of its script. Names are kept without their schema. */
export interface Footprint {
  /** The tables, indexes, views and sequences that it looked for or made, and the types whose every user it visited. */
  readonly relations: readonly string[];
  /** The types that it looked for, and the facts: whether a schema exists, what a function is like, the search path. */
  readonly types: readonly string[];
  /** Only where it did, or read, something that is not one table's own. Such a statement is always run. */
  readonly shared: Shared | undefined;
  readonly problem: string | undefined;
}

export interface Shared {
  /** The types that it made, moved or dropped, and the facts that it changed. */
  readonly declared: string[];
  /** What it did to those names. A type's labels, base or fields are no part of that: no table's statement reads them. */
  declarations: string;
  /** What it did that reaches statements whatever their names, as a rollback does. */
  global: string;
}

const NONE: readonly string[] = [];

/** A fact is named as no type can be. */
export const SEARCH_PATH = '\0path';

class Names {
  private readonly names: string[] = [];
  private size = 0;

  add(name: string): void {
    if (this.size === 0 || this.names[this.size - 1] !== name) this.names[this.size++] = name;
  }

  take(): readonly string[] {
    const taken = this.size ? this.names.slice(0, this.size) : NONE;
    this.size = 0;
    return taken;
  }
}

/** Sees every name that is looked up in a database, and each write to what tables share. */
export class Watch {
  readonly relations = new Names();
  readonly types = new Names();
  private shared: Shared | undefined;
  /** The transaction commands since the last rollback. */
  private commands = '';

  share(): Shared {
    this.shared ??= { declared: [], declarations: '', global: '' };
    return this.shared;
  }

  declare(name: string, how: string): void {
    const shared = this.share();
    shared.declared.push(name);
    shared.declarations += `${how}\0${name}\0`;
  }

  affectAll(effect: string): void {
    this.share().global += `${effect}\0`;
  }

  /** Where a transaction or a savepoint starts matters to tables only through a later rollback. */
  transact(command: string, undoes: boolean): void {
    this.share();
    this.commands += `${command}\0`;
    if (!undoes) return;
    this.affectAll(this.commands);
    this.commands = '';
  }

  /** All since the last call. */
  take(problem: string | undefined): Footprint {
    const { relations, types, shared } = this;
    this.shared = undefined;
    return { relations: relations.take(), types: types.take(), shared, problem };
  }

  schema(name: string): Schema {
    return { name, relations: new Relations(this), types: new Types(this) };
  }

  /** A map whose every entry is a fact. */
  facts<Value>(what: string): Map<string, Value> {
    return new Facts(this, what);
  }
}

class Facts<Value> extends Map<string, Value> {
  private readonly nameOf: (key: string) => string;

  constructor(
    private readonly watch: Watch,
    what: string,
  ) {
    super();
    this.nameOf = rememberByText((key) => `\0${what} ${key}`);
  }

  override has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  override get(key: string): Value | undefined {
    this.watch.types.add(this.nameOf(key));
    return super.get(key);
  }

  override set(key: string, value: Value): this {
    this.watch.declare(this.nameOf(key), `+${typeof value === 'string' ? value : ''}`);
    return super.set(key, value);
  }

  override delete(key: string): boolean {
    if (super.has(key)) this.watch.declare(this.nameOf(key), '-');
    return super.delete(key);
  }
}

type Listed = NonNullable<ReturnType<Schema['relations']['get']>>;

/** The journal looks a name up before it writes it. */
class Relations extends Map<string, Listed> {
  constructor(private readonly watch: Watch) {
    super();
  }

  override has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  override get(name: string): Listed | undefined {
    const member = super.get(name);
    this.watch.relations.add(name);
    if (member?.kind === 'composite') this.watch.share();
    return member;
  }
}

class Types extends Map<string, TypeDef> {
  constructor(private readonly watch: Watch) {
    super();
  }

  override has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  override get(name: string): TypeDef | undefined {
    this.watch.types.add(name);
    return super.get(name);
  }

  override set(name: string, def: TypeDef): this {
    this.note('+', name, def);
    return super.set(name, def);
  }

  override delete(name: string): boolean {
    const def = super.get(name);
    if (def) this.note('-', name, def);
    return super.delete(name);
  }

  /** A table's row type goes with the table, and an undeclared name with the statement that uses it. */
  private note(sign: string, name: string, def: TypeDef): void {
    const { schema, body } = def;
    if (body.kind === 'undeclared' || isTableRow(def)) return;
    this.watch.declare(name, `${sign}${body.kind} ${schema.name}`);
  }
}
