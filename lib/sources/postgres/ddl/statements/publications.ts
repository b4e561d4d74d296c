import type { AlterPublicationStmt, CreatePublicationStmt, Node, PublicationObjSpec } from 'libpg-query';
import { OPERATIONS, type Publication } from '../../../../model/publication';
import { type Database, refuse } from '../database/database';
import { type Attribute, family, isRelation, qualified, type Relation, type Schema } from '../database/model';
import { IDENTIFIER, identifiersIn } from '../database/names';
import { pick, pickAll, relationName, strings } from '../script/ast';
import { requireColumn } from './not-null';

interface PublishedTable {
  readonly table: Relation;
  readonly columns: readonly Attribute[] | undefined;
  readonly hasRowFilter: boolean;
}

/** A publication refers to the objects themselves, so it follows their renames. It is replaced whole on each change. */
export interface PublicationState extends Pick<Publication, 'allTables' | 'viaPartitionRoot' | 'operations'> {
  readonly tables: readonly PublishedTable[];
  readonly schemas: readonly Schema[];
  readonly incomplete: boolean;
}

type Members = Pick<PublicationState, 'tables' | 'schemas' | 'incomplete'>;

const EMPTY: PublicationState = {
  allTables: false,
  viaPartitionRoot: false,
  operations: OPERATIONS,
  tables: [],
  schemas: [],
  incomplete: false,
};

/** A publication may exist without the script having made it, as Supabase's does. */
const stateOf = (db: Database, name: string): PublicationState =>
  db.publications.get(name) ?? { ...EMPTY, incomplete: true };

function withOptions(state: PublicationState, options: readonly Node[] | undefined): PublicationState {
  let { viaPartitionRoot, operations } = state;
  for (const { defname, arg } of pickAll(options, 'DefElem')) {
    const word = pick(arg, 'String')?.sval ?? strings(pick(arg, 'TypeName')?.names).join();
    const value = (pick(arg, 'Integer') ? String(pick(arg, 'Integer')?.ival ?? 0) : word).toLowerCase();
    if (defname === 'publish_via_partition_root') viaPartitionRoot = !['false', 'off', '0'].includes(value);
    if (defname === 'publish') operations = OPERATIONS.filter((operation) => value.includes(operation));
  }
  return { ...state, viaPartitionRoot, operations };
}

/** Without ONLY, a table brings the tables that inherit from it now. Partitions are covered by their parent. */
function tablesOf(db: Database, { pubtable }: PublicationObjSpec): PublishedTable[] | undefined {
  const { relation, columns, whereClause } = pubtable ?? {};
  const named = db.findMember(relationName(relation));
  if (!isRelation(named) || named.absent) return undefined;
  return (relation?.inh && !named.partitionKey ? [...family(named)] : [named]).map((table) => ({
    table,
    columns: columns && strings(columns).map((name) => requireColumn(table, name)),
    hasRowFilter: whereClause !== undefined,
  }));
}

function membersOf(db: Database, objects: readonly Node[] | undefined): Members {
  const specs = pickAll(objects, 'PublicationObjSpec');
  const tables = specs.filter(({ pubtable }) => pubtable).map((spec) => tablesOf(db, spec));
  return {
    tables: tables.flatMap((found) => found ?? []),
    schemas: specs.filter(({ pubtable }) => !pubtable).map(({ name }) => db.home(name)),
    incomplete: tables.includes(undefined),
  };
}

export function createPublication(db: Database, statement: CreatePublicationStmt): void {
  const { pubname = '', for_all_tables: allTables = false, pubobjects, options } = statement;
  const known = db.publications.get(pubname);
  if (known && !known.incomplete) refuse(`publication "${pubname}" already exists`);
  db.put(db.publications, pubname, withOptions({ ...EMPTY, allTables, ...membersOf(db, pubobjects) }, options));
}

function without(state: Members, { tables, schemas }: Members): Omit<Members, 'incomplete'> {
  const dropped = new Set(tables.map(({ table }) => table));
  return {
    tables: state.tables.filter(({ table }) => !dropped.has(table)),
    schemas: state.schemas.filter((schema) => !schemas.includes(schema)),
  };
}

function changedMembers(state: Members, named: Members, action: AlterPublicationStmt['action']): Members {
  if (action === 'AP_SetObjects') return named;
  const { tables, schemas } = without(state, named);
  if (action === 'AP_DropObjects') return { tables, schemas, incomplete: state.incomplete };
  return {
    tables: [...tables, ...named.tables],
    schemas: [...schemas, ...named.schemas],
    incomplete: state.incomplete || named.incomplete,
  };
}

export function alterPublication(db: Database, statement: AlterPublicationStmt): void {
  const { pubname = '', pubobjects, options, action } = statement;
  const state = withOptions(stateOf(db, pubname), options);
  if (pubobjects && state.allTables) refuse(`publication "${pubname}" is defined as FOR ALL TABLES`);
  const members = pubobjects && changedMembers(state, membersOf(db, pubobjects), action);
  db.put(db.publications, pubname, { ...state, ...members });
}

export function renamePublication(db: Database, name: string, to: string): void {
  const state = stateOf(db, name);
  db.put(db.publications, name, undefined);
  db.put(db.publications, to, state);
}

const CHANGED_PUBLICATION = new RegExp(
  String.raw`(?<=\b(?:create|alter|drop)\s{1,9}publication\s{1,9}(?:if exists )?)(?!if exists )${IDENTIFIER}`,
  'gi',
);

export function markIncomplete(db: Database, name: string): void {
  db.put(db.publications, name, { ...stateOf(db, name), incomplete: true });
}

/** Code that we may not be able to follow changes no table by changing a publication, so that is only noted. */
export function notePublicationsIn(db: Database, code: string): void {
  for (const name of (code.match(CHANGED_PUBLICATION) ?? []).flatMap(identifiersIn)) markIncomplete(db, name);
}

/** A table leaves a publication when it is dropped, or when a column of its list is. */
function isStillPublished(db: Database, { table, columns = [] }: PublishedTable): boolean {
  const exists = db.schemas.get(table.schema.name)?.relations.get(table.name) === table;
  return exists && columns.every((column) => table.columns.includes(column));
}

export function publicationsOf(db: Database): Publication[] {
  return [...db.publications].map(([name, { tables, schemas, incomplete, ...settings }]) => ({
    name,
    ...settings,
    tables: tables
      .filter((published) => isStillPublished(db, published))
      .map(({ table, columns, hasRowFilter }) => ({
        ...qualified(table),
        ...(columns && { columns: table.columns.filter((each) => columns.includes(each)).map((each) => each.name) }),
        ...(hasRowFilter && { hasRowFilter }),
      })),
    schemas: schemas.filter((schema) => db.schemas.get(schema.name) === schema).map((schema) => schema.name),
    ...(incomplete && { incomplete }),
  }));
}
