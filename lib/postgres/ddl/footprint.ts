import { isTableRow, type Schema, type TypeDef } from './model';

/** What one statement had to do with the rest of its script. Names are kept without their schema. */
export interface Footprint {
  /** The tables, indexes, views and sequences that it looked for or made, and the types whose every user it visited. */
  readonly relations: readonly string[];
  /** The types that it looked for. */
  readonly types: readonly string[];
  /** Only where it did, or read, something that is not one table's own. Such a statement is always run. */
  readonly shared: Shared | undefined;
  readonly problem: string | undefined;
}

export interface Shared {
  /** The types that it made, moved or dropped. */
  readonly declared: string[];
  /** What it did to those names. A type's labels, base or fields are no part of that: no table's statement reads them. */
  declarations: string;
  /** What it did that any later statement may depend on: to schemas, functions, extensions or the session. */
  global: string;
}

const NONE: readonly string[] = [];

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

  share(): Shared {
    this.shared ??= { declared: [], declarations: '', global: '' };
    return this.shared;
  }

  affectAll(effect: string): void {
    this.share().global += `${effect}\0`;
  }

  /** All since the last call. */
  take(problem: string | undefined): Footprint {
    const { relations, types, shared } = this;
    this.shared = undefined;
    return { relations: relations.take(), types: types.take(), shared, problem };
  }

  schema(name: string): Schema {
    this.affectAll(`new ${name}`);
    return { name, relations: new Relations(this), types: new Types(this) };
  }

  /** A map that any statement may read. */
  global<Value>(what: string): Map<string, Value> {
    return new Global(this, what);
  }
}

class Global<Value> extends Map<string, Value> {
  constructor(
    private readonly watch: Watch,
    private readonly what: string,
  ) {
    super();
  }

  override set(name: string, value: Value): this {
    this.watch.affectAll(`${this.what} ${name} ${typeof value === 'string' ? value : ''}`);
    return super.set(name, value);
  }

  override delete(name: string): boolean {
    if (this.has(name)) this.watch.affectAll(`no ${this.what} ${name}`);
    return super.delete(name);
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
    const shared = this.watch.share();
    shared.declared.push(name);
    shared.declarations += `${sign}${body.kind} ${schema.name}\0${name}\0`;
  }
}
