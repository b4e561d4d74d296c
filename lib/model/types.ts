export interface QualifiedName {
  readonly schema: string;
  readonly name: string;
}

/** No name can hold a NUL. */
export const keyOf = ({ schema, name }: QualifiedName): string => `${schema}\0${name}`;

/** A built-in type, or one of a known extension. */
export interface BaseType {
  readonly kind: 'base';
  /** `pg_type.typname`: `int4`, `bpchar`, `timestamptz`, `geometry`. `char` is the one-byte `"char"`. */
  readonly name: string;
  /** An extension's schema, where that is not `public`. */
  readonly schema?: string;
  /** Of character, bit and vector types. */
  readonly length?: number;
  /** Digits of a numeric; fraction digits of a time, timestamp or interval. */
  readonly precision?: number;
  /** Of a numeric; set whenever its precision is. */
  readonly scale?: number;
  /** Of an interval: `year to month`. */
  readonly fields?: string;
  /** Of a PostGIS type, as PostGIS spells it: `LineStringZ`. */
  readonly shape?: string;
  readonly srid?: number;
}

/** Postgres ignores declared dimensions, so an element is never itself an array (it may be a domain over one). */
export interface ArrayType {
  readonly kind: 'array';
  readonly element: PgType;
}

export interface EnumType extends QualifiedName {
  readonly kind: 'enum';
  readonly labels: readonly string[];
}

export interface DomainType extends QualifiedName {
  readonly kind: 'domain';
  readonly base: PgType;
  readonly notNull: boolean;
  /** It has a CHECK. The expression is not kept: pasted SQL is never run. */
  readonly checked: boolean;
}

export interface CompositeType extends QualifiedName {
  readonly kind: 'composite';
  readonly fields: readonly { readonly name: string; readonly type: PgType }[];
}

/** The built-in ranges are in the schema `pg_catalog`. */
export interface RangeType extends QualifiedName {
  readonly kind: 'range' | 'multirange';
  readonly subtype: PgType;
}

/** A name that nothing declares. */
export interface UnknownType extends QualifiedName {
  readonly kind: 'unknown';
  readonly modifiers?: readonly string[];
}

export type DeclaredType = EnumType | DomainType | CompositeType | RangeType;
export type PgType = BaseType | ArrayType | DeclaredType | UnknownType;

/** A type of another system (Oracle, Arrow, Rivery) in its canonical spelling. Its source parses it. */
export interface ForeignType {
  readonly kind: 'foreign';
  readonly system: string;
  readonly text: string;
}

export type SourceType = PgType | ForeignType;

export function base(name: string, modifiers?: Omit<BaseType, 'kind' | 'name'>): BaseType {
  return { kind: 'base', name, ...modifiers };
}

export function arrayOf(element: PgType): ArrayType {
  return element.kind === 'array' ? element : { kind: 'array', element };
}

/** The type under any number of domains. */
export function underlying(type: PgType): Exclude<PgType, DomainType> {
  return type.kind === 'domain' ? underlying(type.base) : type;
}

/** `int4` for an integer or a domain over one; undefined for all but base types. */
export function baseName(type: PgType): string | undefined {
  const inner = underlying(type);
  return inner.kind === 'base' ? inner.name : undefined;
}

/** The declared length, precision and so on. Only a base type has any. */
export function modifiersOf(type: PgType): Omit<BaseType, 'kind' | 'name'> {
  return type.kind === 'base' ? type : {};
}

/** The undeclared type that this one is, or is an array or a domain of. */
export function undeclaredIn(type: SourceType): UnknownType | undefined {
  if (type.kind === 'unknown') return type;
  if (type.kind === 'array') return undeclaredIn(type.element);
  return type.kind === 'domain' ? undeclaredIn(type.base) : undefined;
}

const TEXTUAL = new Set(['text', 'varchar', 'bpchar', 'name', 'char']);

export function isTextual(type: PgType): boolean {
  return TEXTUAL.has(baseName(type) ?? '');
}

const TEXT = base('text');

/** The type as generic code sees it. The values of another system's type are text that only their source can read. */
export function genericType(type: SourceType): PgType {
  return type.kind === 'foreign' ? TEXT : type;
}
