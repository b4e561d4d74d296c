import type { Node, TypeName } from 'libpg-query';
import { InputError } from '../../../../errors';
import { type BaseType, base } from '../../../../model/types';
import { EXTENSION_OF } from '../../builtins';
import { formatType } from '../../format-type';
import { withModifiers } from '../../modifiers';
import { type Database, refuse } from '../database/database';
import type { TypeDef, TypeUse } from '../database/model';
import { constant, lastString, listName, type Name, pick } from '../script/ast';

/** The grammar turns an interval's fields into a bit mask, its first modifier. */
const INTERVAL_FIELDS: ReadonlyMap<string, string | undefined> = new Map([
  ['32767', undefined],
  ['4', 'year'],
  ['2', 'month'],
  ['8', 'day'],
  ['1024', 'hour'],
  ['2048', 'minute'],
  ['4096', 'second'],
  ['6', 'year to month'],
  ['1032', 'day to hour'],
  ['3080', 'day to minute'],
  ['7176', 'day to second'],
  ['3072', 'hour to minute'],
  ['7168', 'hour to second'],
  ['6144', 'minute to second'],
]);

const PSEUDO_TYPES = new Set(['record', 'void', 'trigger', 'unknown', 'cstring', 'anyelement', 'anyarray', 'internal']);
const NO_MODIFIERS: readonly string[] = [];

/** The built-in or known extension type that a definition stands for, with modifiers applied. */
export function baseTypeOf({ body, schema, name }: TypeDef, modifiers: readonly string[]): BaseType | undefined {
  if (body.kind === 'builtin') {
    if (body.type.kind !== 'base') return undefined;
    const [mask, ...rest] = modifiers;
    if (name !== 'interval' || mask === undefined) return withModifiers(body.type, modifiers);
    if (!INTERVAL_FIELDS.has(mask)) refuse('invalid INTERVAL type modifier');
    const fields = INTERVAL_FIELDS.get(mask);
    return withModifiers(fields ? base(name, { fields }) : body.type, rest);
  }
  if (!isOpaque(body.kind) || !EXTENSION_OF.has(name)) return undefined;
  return withModifiers(base(name, schema.name === 'public' ? undefined : { schema: schema.name }), modifiers);
}

function isOpaque(kind: TypeDef['body']['kind']): boolean {
  return kind === 'opaque' || kind === 'undeclared';
}

function canonical(def: TypeDef, modifiers: readonly string[]): string {
  try {
    const type = baseTypeOf(def, modifiers);
    if (type) return formatType({ ...type, schema: undefined });
  } catch (error) {
    if (error instanceof InputError) refuse(error.message);
    throw error;
  }
  if (modifiers.length && !isOpaque(def.body.kind)) refuse(`type modifier is not allowed for type "${def.name}"`);
  return modifiers.join();
}

export function typeUse(def: TypeDef, modifiers = NO_MODIFIERS, array = false): TypeUse {
  def.uses ??= new Map();
  const suffix = array ? '[]' : '';
  const written = modifiers.length ? modifiers.join() + suffix : suffix;
  let use = def.uses.get(written);
  if (!use) {
    const key = `=${canonical(def, modifiers)}${suffix}`;
    use = def.uses.get(key) ?? { def, modifiers, array };
    def.uses.set(key, use).set(written, use);
  }
  return use;
}

function modifierText(node: Node): string {
  const reference = pick(node, 'ColumnRef');
  if (reference) return lastString(reference.fields);
  return constant(node) ?? refuse('type modifiers must be simple constants or identifiers');
}

/** Hosts such as Supabase put their extensions' schema on the search path outside any script. */
function installed(db: Database, name: string): TypeDef | undefined {
  for (const defs of db.extensions.values()) {
    const def = defs.find((candidate) => candidate.name === name);
    if (def) return def;
  }
  return undefined;
}

function undeclared(db: Database, { schema, name }: Name): TypeDef {
  if (schema === undefined && PSEUDO_TYPES.has(name)) refuse(`a column cannot have the pseudo-type ${name}`);
  const place = db.schema(schema ?? (name.startsWith('pg_') ? 'pg_catalog' : 'public'));
  return place.types.get(name) ?? db.declareType(place, name, { kind: 'undeclared' });
}

export function resolveType(db: Database, typeName: TypeName | undefined): TypeUse {
  if (typeName?.setof) refuse('a column cannot be declared SETOF');
  const name = listName(typeName?.names);
  const modifiers = typeName?.typmods?.map(modifierText);
  const array = typeName?.arrayBounds !== undefined;
  const def = db.findType(name) ?? (name.schema === undefined ? installed(db, name.name) : undefined);
  if (def) return typeUse(def, modifiers, array);
  const element = name.name.startsWith('_') ? { schema: name.schema, name: name.name.slice(1) } : undefined;
  if (element && (db.findType(element) || EXTENSION_OF.has(element.name))) {
    return typeUse(db.findType(element) ?? undeclared(db, element), modifiers, true);
  }
  return typeUse(undeclared(db, name), modifiers, array);
}
