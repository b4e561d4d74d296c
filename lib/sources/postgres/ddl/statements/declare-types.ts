import type {
  AlterDomainStmt,
  AlterEnumStmt,
  CompositeTypeStmt,
  Constraint,
  CreateDomainStmt,
  CreateEnumStmt,
  CreateExtensionStmt,
  CreateRangeStmt,
  DefineStmt,
  Node,
} from 'libpg-query';
import { EXTENSION_OF } from '../../builtins';
import { byteLength, clip } from '../../identifiers';
import { type Database, refuse } from '../database/database';
import { type DomainConstraint, noteUser, type TypeBody, type TypeDef } from '../database/model';
import { freeName, parseName } from '../database/names';
import { noteRenamedLabel } from '../history/column-events';
import { listName, objectName, option, pick, pickAll, strings } from '../script/ast';
import { createTable } from './create-table';
import { resolveType } from './type-uses';

/** The types of common extensions that no tool maps. Knowing them places each in its extension's schema. */
const OTHER_EXTENSION_TYPES: ReadonlyMap<string, readonly string[]> = new Map([
  ['cube', ['cube']],
  ['earthdistance', ['earth']],
  ['intarray', ['query_int']],
  ['isn', ['ean13', 'isbn', 'isbn13', 'ismn', 'ismn13', 'issn', 'issn13', 'upc']],
  ['lo', ['lo']],
  ['seg', ['seg']],
  ['postgis', ['box2d', 'box3d', 'spheroid']],
  ['postgis_raster', ['raster']],
  ['orafce', ['varchar2', 'nvarchar2']],
]);

function declare(db: Database, names: readonly Node[] | undefined, body: TypeBody): TypeDef {
  const { schema, name } = listName(names);
  return db.declareType(db.home(schema), name, body);
}

function checkLabel(label: string, exists: boolean): void {
  if (byteLength(label) > 63) refuse(`invalid enum label "${clip(label)}…": labels must be 63 bytes or less`);
  if (exists) refuse(`enum label "${label}" already exists`);
}

export function createEnum(db: Database, { typeName, vals }: CreateEnumStmt): void {
  const labels = new Set<string>();
  for (const label of strings(vals)) {
    checkLabel(label, labels.has(label));
    labels.add(label);
  }
  declare(db, typeName, { kind: 'enum', labels: [...labels] });
}

export function alterEnum(db: Database, statement: AlterEnumStmt): void {
  const { oldVal, newVal = '', newValNeighbor, newValIsAfter, skipIfNewValExists } = statement;
  const def = db.type(listName(statement.typeName));
  const { labels } = def.body.kind === 'enum' ? def.body : refuse(`${def.name} is not an enum`);
  if (skipIfNewValExists && labels.includes(newVal)) return;
  checkLabel(newVal, labels.includes(newVal));
  const anchor = oldVal ?? newValNeighbor;
  const at = anchor === undefined ? labels.length : labels.indexOf(anchor);
  if (at < 0) refuse(`"${anchor}" is not an existing enum label`);
  const changed =
    oldVal === undefined ? labels.toSpliced(newValIsAfter ? at + 1 : at, 0, newVal) : labels.with(at, newVal);
  db.set(def, 'body', { kind: 'enum', labels: changed });
  if (oldVal !== undefined) noteRenamedLabel(db, def, oldVal);
}

function withConstraint(
  domain: string,
  constraints: readonly DomainConstraint[],
  { contype, conname }: Constraint,
): readonly DomainConstraint[] {
  const kind = contype === 'CONSTR_CHECK' ? 'check' : contype === 'CONSTR_NOTNULL' ? 'not null' : undefined;
  if (!kind || (kind === 'not null' && constraints.some((other) => other.kind === kind))) return constraints;
  const taken = new Set(constraints.map(({ name }) => name));
  const name = conname ?? freeName(domain, '', kind.replace(' ', '_'), (candidate) => taken.has(candidate));
  if (taken.has(name)) refuse(`constraint "${name}" for domain "${domain}" already exists`);
  return [...constraints, { name, kind }];
}

export function createDomain(db: Database, statement: CreateDomainStmt): void {
  const base = resolveType(db, statement.typeName);
  const { name } = listName(statement.domainname);
  let constraints: readonly DomainConstraint[] = [];
  for (const added of pickAll(statement.constraints, 'Constraint'))
    constraints = withConstraint(name, constraints, added);
  const own = pickAll(statement.constraints, 'Constraint').find(({ contype }) => contype === 'CONSTR_DEFAULT');
  const value = own?.raw_expr ?? (base.def.body.kind === 'domain' && !base.array ? base.def.body.default : undefined);
  noteUser(base.def, declare(db, statement.domainname, { kind: 'domain', base, constraints, default: value }));
}

/** Replaces a domain's constraints by what `change` makes of them. */
export function changeDomain(
  db: Database,
  def: TypeDef,
  change: (constraints: readonly DomainConstraint[]) => readonly DomainConstraint[],
): void {
  if (def.body.kind !== 'domain') refuse(`${def.name} is not a domain`);
  db.set(def, 'body', { ...def.body, constraints: change(def.body.constraints) });
}

export function alterDomain(db: Database, { subtype, typeName, name, def: added, missing_ok }: AlterDomainStmt): void {
  const def = db.type(listName(typeName));
  if (subtype === 'T' && def.body.kind === 'domain') db.set(def, 'body', { ...def.body, default: added });
  changeDomain(db, def, (constraints) => {
    if (subtype === 'O') return withConstraint(def.name, constraints, { contype: 'CONSTR_NOTNULL' });
    if (subtype === 'N') return constraints.filter(({ kind }) => kind !== 'not null');
    if (subtype === 'C') return withConstraint(def.name, constraints, pick(added, 'Constraint') ?? {});
    if (subtype !== 'X') return constraints;
    const kept = constraints.filter((constraint) => constraint.name !== name);
    if (kept.length === constraints.length && !missing_ok) {
      refuse(`constraint "${name}" of domain "${def.name}" does not exist`);
    }
    return kept;
  });
}

export function createComposite(db: Database, { typevar, coldeflist }: CompositeTypeStmt): void {
  createTable(db, { relation: typevar, tableElts: coldeflist }, 'composite');
}

export function createRange(db: Database, { typeName, params }: CreateRangeStmt): void {
  const subtypeName = pick(option(params, 'subtype'), 'TypeName') ?? refuse('type attribute "subtype" is required');
  const subtype = resolveType(db, { ...subtypeName, typmods: undefined });
  const range = declare(db, typeName, { kind: 'range', subtype });
  noteUser(subtype.def, range);
  const given = option(params, 'multirange_type_name');
  const quoted = pick(given, 'String')?.sval;
  const derived = range.name.includes('range')
    ? clip(range.name.replace('range', 'multirange'))
    : `${clip(range.name, 52)}_multirange`;
  const { schema, name } = given
    ? quoted === undefined
      ? objectName(given)
      : parseName(quoted)
    : { schema: range.schema.name, name: derived };
  noteUser(range, db.declareType(db.home(schema), name, { kind: 'multirange', range }));
}

/** A base type. Its shell, which comes first, only reserves the name. */
export function defineType(db: Database, { kind, defnames, definition }: DefineStmt): void {
  if (kind === 'OBJECT_TYPE') declare(db, defnames, { kind: definition ? 'opaque' : 'undeclared' });
}

export function createExtension(db: Database, { extname = '', if_not_exists, options }: CreateExtensionStmt): void {
  if (db.extensions.has(extname)) {
    if (if_not_exists) return;
    refuse(`extension "${extname}" already exists`);
  }
  const names = [...EXTENSION_OF].filter(([, extension]) => extension === extname).map(([name]) => name);
  names.push(...(OTHER_EXTENSION_TYPES.get(extname) ?? []));
  const schema = pick(option(options, 'schema'), 'String')?.sval;
  const defs = names.map((name) => db.declareType(db.home(schema), name, { kind: 'opaque', extension: extname }));
  db.put(db.extensions, extname, defs);
}
