import { LIMITS } from '../../../../limits';
import type { Column, ReplicaIdentity, Table } from '../../../../model/catalog';
import { arrayOf, type DeclaredType, type PgType, type QualifiedName } from '../../../../model/types';
import { isKey } from '../statements/indexes';
import { baseTypeOf, typeUse } from '../statements/type-uses';
import type { Database } from './database';
import { type Attribute, isTableRow, qualified, type Relation, type TypeDef, type TypeUse } from './model';

const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export function byName(a: QualifiedName, b: QualifiedName): number {
  return compare(a.schema, b.schema) || compare(a.name, b.name);
}

interface Built {
  readonly type: PgType;
  readonly height: number;
}

/** Turns the types in use into the catalog's, each once. */
class Types {
  /** A type that nests too deeply, or contains itself. It is given as unknown. */
  tooDeep: string | undefined;
  private readonly done = new Map<TypeUse, Built>();
  private depth = 0;
  /** Of the deepest part seen so far of the type that is being built. */
  private height = 0;

  get(use: TypeUse): PgType {
    const known = this.done.get(use) ?? this.add(use);
    if (known.height > this.height) this.height = known.height;
    return known.type;
  }

  private add(use: TypeUse): Built {
    const unknown = { type: { kind: 'unknown', ...qualified(use.def) }, height: 0 } as const;
    const outer = this.height;
    this.done.set(use, unknown);
    this.height = 0;
    const type = ++this.depth > LIMITS.depth ? undefined : this.build(use);
    this.depth--;
    const built = type && this.height <= LIMITS.depth ? { type, height: this.height + 1 } : unknown;
    if (built === unknown) this.tooDeep ??= use.def.name;
    this.height = outer;
    this.done.set(use, built);
    return built;
  }

  private build({ def, modifiers, array }: TypeUse): PgType {
    if (array) return arrayOf(this.get(typeUse(def, modifiers)));
    const { body } = def;
    const name = qualified(def);
    switch (body.kind) {
      case 'builtin':
        return baseTypeOf(def, modifiers) ?? body.type;
      case 'enum':
        return { kind: 'enum', ...name, labels: body.labels };
      case 'domain': {
        const has = (kind: string): boolean => body.constraints.some((constraint) => constraint.kind === kind);
        return { kind: 'domain', ...name, base: this.get(body.base), notNull: has('not null'), checked: has('check') };
      }
      case 'row': {
        const fields = body.relation.columns.map((column) => ({ name: column.name, type: this.get(column.type) }));
        return { kind: 'composite', ...name, fields };
      }
      case 'range':
        return { kind: 'range', ...name, subtype: this.get(body.subtype) };
      case 'multirange': {
        const range = this.get(typeUse(body.range));
        return range.kind === 'range'
          ? { kind: 'multirange', ...name, subtype: range.subtype }
          : { kind: 'unknown', ...name };
      }
      default:
        return baseTypeOf(def, modifiers) ?? { kind: 'unknown', ...name, ...(modifiers.length ? { modifiers } : {}) };
    }
  }

  /** A table's row type is listed only where a column has it. */
  declared(def: TypeDef): DeclaredType | undefined {
    if (isTableRow(def) && !this.done.has(typeUse(def))) return undefined;
    const type = this.get(typeUse(def));
    return type.kind === 'base' || type.kind === 'array' || type.kind === 'unknown' ? undefined : type;
  }
}

/** One type as it stands now. */
export function catalogType(use: TypeUse): PgType {
  return new Types().get(use);
}

function toColumn(column: Attribute, types: Types): Column {
  const { name, generated } = column;
  const type = types.get(column.type);
  const notNull = column.notNull !== undefined;
  if (generated) return { name, type, notNull, generated: generated.kind };
  const value = column.identity ? 'volatile' : column.default;
  return value ? { name, type, notNull, default: value } : { name, type, notNull };
}

function toTable(table: Relation, types: Types): Table {
  const { indexes, replicaIdentity: identity, partitionKey, isPartition } = table;
  const replicaIdentity: ReplicaIdentity =
    typeof identity === 'string' ? { kind: identity } : { kind: 'index', columns: identity.columns };
  const parents = table.parents.filter(({ kind }) => kind !== 'composite').map(qualified);
  const primaryKey = indexes.find(({ role }) => role === 'primary');
  return {
    schema: table.schema.name,
    name: table.name,
    columns: table.columns.map((column) => toColumn(column, types)),
    primaryKey: primaryKey?.columns ?? [],
    ...(primaryKey?.deferrable && { deferrableKey: true }),
    replicaIdentity,
    uniqueKeys: indexes
      .filter((index) => isKey(index) && index.role !== 'primary')
      .map(({ name, columns }) => ({ name, columns }))
      .sort((a, b) => compare(a.name, b.name)),
    ...(table.unlogged && { unlogged: true }),
    ...(table.hypertable && { hypertable: true }),
    ...(partitionKey && { partitionKey: partitionKey.columns }),
    ...(isPartition ? { partitionOf: parents[0] } : parents.length > 0 && { inherits: parents }),
  };
}

interface Found {
  readonly tables: Table[];
  readonly types: DeclaredType[];
  readonly tooDeep: string | undefined;
}

export function toCatalog(db: Database): Found {
  const types = new Types();
  const tables = [...db.tables()].map((table) => toTable(table, types));
  const defs = [...db.schemas.values()].flatMap((schema) => [...schema.types.values()]);
  // Row types come last, when all that may use them has been seen.
  const rows = defs.filter((def) => def.uses && isTableRow(def));
  const declared = [...defs.filter((def) => !isTableRow(def)), ...rows].flatMap((def) => types.declared(def) ?? []);
  return { tables, types: declared, tooDeep: types.tooDeep };
}
