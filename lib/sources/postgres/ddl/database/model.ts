import type { Node } from 'libpg-query';
import type { Column } from '../../../../model/catalog';
import type { PgType, QualifiedName } from '../../../../model/types';

// What a server would hold while the statements run. Objects refer to each other, so a rename is one assignment.
// Fields change only through the journal, so that a refused statement or a ROLLBACK can be undone.

export interface Schema {
  readonly name: string;
  readonly relations: ReadonlyMap<string, Relation | Index | Unread>;
  readonly types: ReadonlyMap<string, TypeDef>;
}

export interface Member {
  readonly schema: Schema;
  readonly name: string;
}

export interface Relation extends Member {
  readonly kind: 'table' | 'foreign' | 'composite';
  readonly columns: readonly Attribute[];
  readonly indexes: readonly Index[];
  /** What it inherits from, is a partition of, or (a composite) is typed by. */
  readonly parents: readonly Relation[];
  readonly children: ReadonlyMap<Relation, true>;
  readonly isPartition: boolean;
  readonly partitionKey?: KeyColumns;
  readonly rowType: TypeDef;
  readonly unlogged: boolean;
  readonly hypertable?: boolean;
  readonly replicaIdentity: 'default' | 'full' | 'nothing' | Index;
  readonly formerNames: readonly QualifiedName[];
  /** Only the name is known: a description of its child mentions it. */
  readonly absent?: boolean;
  /** It comes from a saved catalog, which lacks the primary key's name and which unique keys are constraints. */
  readonly restored?: boolean;
}

export interface KeyColumns {
  /** The parts that are plain columns. */
  readonly columns: readonly string[];
  /** Every column that it depends on. */
  readonly reads: readonly string[];
}

export interface IndexShape extends KeyColumns {
  readonly role: 'primary' | 'unique' | 'exclusion' | 'unique index' | 'index';
  /** What its default name is made of. */
  readonly labels: readonly string[];
  /** It has an expression or a WHERE clause. */
  readonly computed: boolean;
  readonly deferrable: boolean;
}

export interface Index extends Member, IndexShape {
  readonly kind: 'index';
  readonly table: Relation;
  /** The index of the partitioned table that this one is part of. */
  readonly parent?: Index;
}

/** A view, a sequence, or a table made by a query: only its name is known. */
export interface Unread extends Member {
  readonly kind: 'unread';
}

/** A NOT NULL constraint. Without a name of its own, it is named after the table and column as they were then. */
export interface NotNull {
  readonly name?: string;
  readonly table: string;
  readonly column: string;
  readonly local: boolean;
  readonly noInherit: boolean;
}

export interface Attribute {
  readonly name: string;
  readonly type: TypeUse;
  readonly notNull: NotNull | undefined;
  readonly default: Column['default'];
  readonly identity: boolean;
  readonly generated: { readonly kind: 'stored' | 'virtual'; readonly reads: readonly string[] } | undefined;
  /** The table declares it itself, whether or not it also inherits it. */
  readonly local: boolean;
  readonly formerNames: readonly string[] | undefined;
}

export interface DomainConstraint {
  readonly name: string;
  readonly kind: 'check' | 'not null';
}

export type TypeBody =
  | { readonly kind: 'builtin'; readonly type: PgType }
  | { readonly kind: 'undeclared' }
  | { readonly kind: 'opaque'; readonly extension?: string }
  | { readonly kind: 'enum'; readonly labels: readonly string[] }
  | {
      readonly kind: 'domain';
      readonly base: TypeUse;
      readonly constraints: readonly DomainConstraint[];
      readonly default?: Node;
    }
  | { readonly kind: 'row'; readonly relation: Relation }
  | { readonly kind: 'range'; readonly subtype: TypeUse }
  | { readonly kind: 'multirange'; readonly range: TypeDef };

export interface TypeDef extends Member {
  readonly body: TypeBody;
  /** By their modifiers; made on first use. */
  uses?: Map<string, TypeUse>;
  /** All that ever used it, so that a DROP need not search the database. */
  users?: Set<Relation | TypeDef>;
}

/** A type as a column has it. Equal ones are one object. */
export interface TypeUse {
  readonly def: TypeDef;
  readonly modifiers: readonly string[];
  readonly array: boolean;
}

/** A function or a procedure. */
export interface Routine {
  /** Tells overloads apart. */
  readonly signature: string;
  readonly parameters: readonly string[];
  readonly body: string;
}

export function isRelation(member: Relation | Index | Unread | undefined): member is Relation {
  return member !== undefined && member.kind !== 'index' && member.kind !== 'unread';
}

/** The type that a table has for its rows, which unlike a composite comes and goes with it. */
export function isTableRow({ body }: TypeDef): boolean {
  return body.kind === 'row' && body.relation.kind !== 'composite';
}

export function qualified({ schema, name }: Member): QualifiedName {
  return { schema: schema.name, name };
}

export function findColumn(table: Relation, name: string): Attribute | undefined {
  return table.columns.find((column) => column.name === name);
}

/** The table and all its descendants, each once. */
export function family(table: Relation): Set<Relation> {
  const members = new Set([table]);
  for (const member of members) for (const child of member.children.keys()) members.add(child);
  return members;
}

export function noteUser(def: TypeDef, user: Relation | TypeDef): void {
  if (def.body.kind === 'builtin') return;
  def.users ??= new Set();
  def.users.add(user);
}
