import { array, boolean, int, literal, nonnegative, type output, refine, string, tuple, union } from 'zod/mini';
import { InputError } from '../errors';
import { checkDepth } from '../limits';
import { type BaseType, base, type PgType, type SourceType } from '../model/types';
import { BUILTINS, EXTENSION_OF } from '../sources/postgres/builtins';
import { withModifiers } from '../sources/postgres/modifiers';

// The types of a packed catalog. Each refers to earlier ones by position, so none can contain itself.

export const NAME = string().check(refine((text) => !text.includes('\0')));
export const POSITION = int().check(nonnegative());

const INTERVAL_FIELDS = /^(?:(?:year|month|day|hour|minute|second)(?: to (?:month|hour|minute|second))?)?$/;
const PLAIN_MODIFIER = /^[+-]?[\w.]+$/;
/** Words, figures, brackets and quoted names: nothing that could end a statement or open a comment. */
const PLAIN_DECLARATION = /^(?:[\p{L}\p{N}_$#(),.* ]|-(?=\d)|"[^"\p{Cc}]*")+$/u;
const LONGEST_DECLARATION = 1000;
/** Composites that each hold the one before twice would describe billions of fields in a few bytes. */
const MOST_PARTS = 100_000;

export const PACKED_TYPE = union([
  tuple([literal('base'), NAME, array(string()), NAME, string()]),
  tuple([literal('array'), POSITION]),
  tuple([literal('enum'), NAME, NAME, array(NAME)]),
  tuple([literal('domain'), NAME, NAME, POSITION, boolean(), boolean()]),
  tuple([literal('composite'), NAME, NAME, array(tuple([NAME, POSITION]))]),
  tuple([literal(['range', 'multirange']), NAME, NAME, POSITION]),
  tuple([literal('unknown'), NAME, NAME, array(string())]),
  tuple([literal('foreign'), string()]),
]);
export type PackedType = output<typeof PACKED_TYPE>;

export function packType(type: SourceType, position: (part: PgType) => number): PackedType {
  switch (type.kind) {
    case 'base': {
      const modifiers = [type.length, type.precision, type.scale, type.shape, type.srid];
      const given = modifiers.flatMap((modifier) => (modifier === undefined ? [] : [String(modifier)]));
      return ['base', type.name, given, type.schema ?? '', type.fields ?? ''];
    }
    case 'array':
      return ['array', position(type.element)];
    case 'enum':
      return ['enum', type.schema, type.name, [...type.labels]];
    case 'domain':
      return ['domain', type.schema, type.name, position(type.base), type.notNull, type.checked];
    case 'composite':
      return ['composite', type.schema, type.name, type.fields.map((field) => [field.name, position(field.type)])];
    case 'unknown':
      return ['unknown', type.schema, type.name, type.modifiers?.filter((each) => PLAIN_MODIFIER.test(each)) ?? []];
    case 'foreign':
      return ['foreign', type.text];
    default:
      return [type.kind, type.schema, type.name, position(type.subtype)];
  }
}

export function invalid(what: string): InputError {
  return new InputError(`The schema in it is altered: ${what}.`);
}

function baseType(name: string, modifiers: readonly string[], schema: string, fields: string): BaseType {
  if (BUILTINS.get(name)?.kind !== 'base' && !EXTENSION_OF.has(name)) throw invalid('a type is not one of Postgres’s');
  if (!INTERVAL_FIELDS.test(fields) || (fields && name !== 'interval')) throw invalid('an interval has no such fields');
  try {
    return withModifiers(base(name, { ...(schema && { schema }), ...(fields && { fields }) }), modifiers);
  } catch {
    throw invalid(`the type ${name} has modifiers that Postgres refuses`);
  }
}

function unpackType(packed: PackedType, from: string, part: (position: number) => PgType): SourceType {
  if (packed[0] === 'foreign') {
    const [, text] = packed;
    if (from === 'postgres' || text.length > LONGEST_DECLARATION || !PLAIN_DECLARATION.test(text))
      throw invalid('a type is not a plain declaration');
    return { kind: 'foreign', system: from, text };
  }
  if (from !== 'postgres' && packed[0] !== 'unknown') throw invalid(`a type is not one of ${from}’s`);
  switch (packed[0]) {
    case 'base':
      return baseType(packed[1], packed[2], packed[3], packed[4]);
    case 'array': {
      const element = part(packed[1]);
      if (element.kind === 'array') throw invalid('an array holds arrays');
      return { kind: 'array', element };
    }
    case 'enum':
      return { kind: 'enum', schema: packed[1], name: packed[2], labels: packed[3] };
    case 'domain': {
      const [kind, schema, name, inner, notNull, checked] = packed;
      return { kind, schema, name, base: part(inner), notNull, checked };
    }
    case 'composite': {
      const fields = packed[3].map(([name, position]) => ({ name, type: part(position) }));
      return { kind: 'composite', schema: packed[1], name: packed[2], fields };
    }
    case 'unknown': {
      const [kind, schema, name, modifiers] = packed;
      if (!modifiers.every((each) => PLAIN_MODIFIER.test(each))) throw invalid('a modifier is no word or figure');
      return { kind, schema, name, ...(modifiers.length > 0 && { modifiers }) };
    }
    default:
      return { kind: packed[0], schema: packed[1], name: packed[2], subtype: part(packed[3]) };
  }
}

export function unpackTypes(packed: readonly PackedType[], from: string): SourceType[] {
  const done: { type: SourceType; depth: number; parts: number }[] = [];
  for (const each of packed) {
    let depth = 0;
    let parts = 1;
    const type = unpackType(each, from, (position) => {
      const inner = done[position];
      if (!inner || inner.type.kind === 'foreign') throw invalid('a type refers to one that is missing');
      depth = Math.max(depth, inner.depth + 1);
      parts += inner.parts;
      return inner.type;
    });
    checkDepth(depth, 'A type');
    if (parts > MOST_PARTS) throw new InputError('A type is over the limit of 100,000 nested fields.');
    done.push({ type, depth, parts });
  }
  return done.map(({ type }) => type);
}
