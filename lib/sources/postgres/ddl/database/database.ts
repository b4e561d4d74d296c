import type { ColumnDef, RangeVar } from 'libpg-query';
import { InputError } from '../../../../errors';
import { BUILTINS } from '../../builtins';
import type { Tracker } from '../history/tracker';
import type { Name } from '../script/ast';
import type { PublicationState } from '../statements/publications';
import { Journal } from './journal';
import {
  type Attribute,
  type Index,
  isRelation,
  type Relation,
  type Routine,
  type Schema,
  type TypeBody,
  type TypeDef,
  type Unread,
} from './model';

/** A statement that the server would refuse. The reason is in the server's words. */
export class Refusal extends InputError {}

export function refuse(reason: string): never {
  throw new Refusal(reason);
}

export const DEFAULT_PATH: readonly string[] = ['public'];

function emptySchema(name: string): Schema {
  return { name, relations: new Map(), types: new Map() };
}

/** One database and the session that is connected to it. */
export class Database extends Journal {
  readonly schemas: ReadonlyMap<string, Schema> = new Map([['public', emptySchema('public')]]);
  readonly extensions: ReadonlyMap<string, readonly TypeDef[]> = new Map();
  /** The user's functions that are not volatile. */
  readonly functions: ReadonlyMap<string, 'stable'> = new Map();
  /** The user's functions and procedures, with all the overloads of each name. */
  readonly routines: ReadonlyMap<string, readonly Routine[]> = new Map();
  readonly publications: ReadonlyMap<string, PublicationState> = new Map();
  /** Names that the script gives to constraints, and that look like the default name of a NOT NULL constraint. */
  readonly takenNotNullNames = new Set<string>();
  readonly builtins = new Map<string, TypeDef>();
  /** What a dump's shared column definitions came to, where nothing that is run later can change that. */
  readonly settled = new Map<ColumnDef, Attribute>();
  readonly temporary = emptySchema('pg_temp');
  /** What a new session starts with. */
  defaultPath = DEFAULT_PATH;
  sessionPath = DEFAULT_PATH;
  /** In force until the transaction ends. */
  localPath: readonly string[] | undefined;
  /** In a transaction: its start, then its savepoints. */
  savepoints: { readonly name?: string; readonly mark: number }[] = [];
  droppedOnCommit: readonly Relation[] = [];
  /** It was made from a saved catalog, so it lacks the functions that earlier files declared. */
  restored = false;
  /** Set while a migration is followed. */
  tracker: Tracker | undefined;

  constructor() {
    super();
    const schema = emptySchema('pg_catalog');
    for (const [name, type] of BUILTINS) this.builtins.set(name, { schema, name, body: { kind: 'builtin', type } });
  }

  get path(): readonly string[] {
    return this.localPath ?? this.sessionPath;
  }

  findSchema(name: string): Schema | undefined {
    return name === 'pg_temp' ? this.temporary : this.schemas.get(name);
  }

  /** A schema is taken to exist once something is put in it: a dump of one table does not create its schema. */
  schema(name: string): Schema {
    const schema = this.findSchema(name) ?? emptySchema(name);
    if (!this.findSchema(name)) this.put(this.schemas, name, schema);
    return schema;
  }

  /** Where a new object goes. */
  home(schema: string | undefined): Schema {
    return this.schema(schema ?? this.path.find((name) => this.findSchema(name)) ?? this.path[0] ?? 'public');
  }

  homeOf(relation: RangeVar | undefined): Schema {
    return relation?.relpersistence === 't' ? this.temporary : this.home(relation?.schemaname);
  }

  private search<T>({ schema }: Name, look: (schema: Schema) => T | undefined): T | undefined {
    const temporaryFirst = schema === undefined && !this.path.includes('pg_temp');
    let found = temporaryFirst ? look(this.temporary) : undefined;
    for (const name of schema === undefined ? this.path : [schema]) {
      const place = this.findSchema(name);
      found ??= place && look(place);
    }
    return found;
  }

  findMember(name: Name): Relation | Index | Unread | undefined {
    return this.search(name, (schema) => schema.relations.get(name.name));
  }

  /** A relation whose columns are known. */
  relation(name: Name): Relation {
    const member = this.findMember(name) ?? refuse(missing('relation', name));
    if (isRelation(member) && !member.absent) return member;
    throw new InputError(`This statement was not read: it needs the columns of "${name.name}", which are not known.`);
  }

  findType(name: Name): TypeDef | undefined {
    const builtin =
      name.schema === undefined || name.schema === 'pg_catalog' ? this.builtins.get(name.name) : undefined;
    return (
      builtin ??
      this.search(name, ({ types }) => {
        const def = types.get(name.name);
        return def?.body.kind === 'undeclared' ? undefined : def;
      })
    );
  }

  /** A type that is to be changed, or looked into. */
  type(name: Name): TypeDef {
    const def = this.findType(name) ?? refuse(missing('type', name));
    return def.body.kind === 'builtin' ? refuse(`type "${name.name}" is built in`) : def;
  }

  /** Columns that used the name before it was declared get the type too, as files are not always given in order. */
  declareType(schema: Schema, name: string, body: TypeBody): TypeDef {
    const known = schema.types.get(name);
    if (known && known.body.kind !== 'undeclared') refuse(`type "${name}" already exists`);
    if (known) this.set(known, 'body', body);
    const def = known ?? { schema, name, body };
    this.put(schema.types, name, def);
    return def;
  }

  /** Views and plain indexes can vanish with a CASCADE that is not followed here, so their names never block. */
  checkFree(schema: Schema, name: string): void {
    const member = schema.relations.get(name);
    if (!member || member.kind === 'unread' || (member.kind === 'index' && member.role === 'index')) return;
    refuse(`relation "${name}" already exists`);
  }

  noteUnread(schema: Schema, name: string): void {
    if (!schema.relations.has(name)) this.put(schema.relations, name, { kind: 'unread', schema, name });
  }

  /** Takes a relation, index or sequence out of its schema. */
  unlist(member: Relation | Index | Unread): void {
    const { relations } = member.schema;
    if (relations.get(member.name) === member) this.put(relations, member.name, undefined);
  }

  *tables(): Generator<Relation> {
    for (const { relations } of this.schemas.values()) {
      for (const member of relations.values()) if (member.kind === 'table' && !member.absent) yield member;
    }
  }
}

export function missing(what: string, { schema, name }: Name): string {
  return `${what} "${schema === undefined ? '' : `${schema}.`}${name}" does not exist`;
}
