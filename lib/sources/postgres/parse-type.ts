import { InputError } from '../../errors';
import { checkDeclaration } from '../../limits';
import { arrayOf, base, type DeclaredType, type PgType } from '../../model/types';
import { BUILTINS, EXTENSION_OF, SERIALS } from './builtins';
import { unquote } from './identifiers';
import { withModifiers } from './modifiers';

// A type declaration is parsed here and not by Postgres's parser, so that the matrix needs no WebAssembly.

const IDENTIFIER = String.raw`(?:"(?:[^"]|"")+"|[\p{L}_][\p{L}\p{N}_$]*)`;
const NAMED = new RegExp(String.raw`^(?:(${IDENTIFIER}) ?\. ?)?(${IDENTIFIER}) ?(?:\(([^()]+)\))?$`, 'u');
const ARRAY_SUFFIX = /(?:(?: ?\[ ?\d* ?\])+|(?<=[ )"])array(?: ?\[ ?\d+ ?\])?)$/i;
const SIZE = String.raw`(?: ?\(([^()]+)\))?`;
const TIME = new RegExp(`^(time|timestamp)${SIZE}(?: ?(with|without) time zone)?$`);
const INTERVAL = new RegExp(
  `^interval (year to month|day to (?:hour|minute|second)|hour to (?:minute|second)|minute to second|year|month|day|hour|minute|second)${SIZE}$`,
);
const CHARACTER = new RegExp(`^(?:(?:national )?char(?:acter)?|nchar|(bit))( varying)?${SIZE}$`);
const FLOAT = /^float(?: ?\( ?(\d+) ?\))?$/;

const KEYWORD_TYPES: ReadonlyMap<string, string> = new Map([
  ['boolean', 'bool'],
  ['smallint', 'int2'],
  ['int', 'int4'],
  ['integer', 'int4'],
  ['bigint', 'int8'],
  ['real', 'float4'],
  ['dec', 'numeric'],
  ['decimal', 'numeric'],
]);

/** The other spellings of a built-in type, by `typname`. */
export function aliasesOf(name: string): string[] {
  const phrases: Readonly<Record<string, string[]>> = { float8: ['float', 'double'], bpchar: ['char', 'nchar'] };
  const words = [...KEYWORD_TYPES, ...SERIALS].filter(([, target]) => target === name).map(([word]) => word);
  return [name, ...words, ...(phrases[name] ?? [])];
}

function split(modifiers: string | undefined): string[] {
  return (
    modifiers?.split(',').map((modifier) =>
      modifier
        .trim()
        .replace(/^(['"])(.*)\1$/, '$2')
        .replace(/^- /, '-'),
    ) ?? []
  );
}

/** The types that SQL spells with keywords of its own. */
function parsePhrase(text: string): PgType | undefined {
  if (text === 'double precision') return base('float8');
  const time = TIME.exec(text);
  if (time) return withModifiers(base(`${time[1]}${time[3] === 'with' ? 'tz' : ''}`), split(time[2]));
  const interval = INTERVAL.exec(text);
  if (interval && (!interval[2] || interval[1]?.endsWith('second'))) {
    return withModifiers(base('interval', { fields: interval[1] }), split(interval[2]));
  }
  const character = CHARACTER.exec(text);
  if (character) {
    const [, bit, varying, size] = character;
    if (varying) return withModifiers(base(bit ? 'varbit' : 'varchar'), split(size));
    return withModifiers(base(bit ? 'bit' : 'bpchar'), split(size ?? '1'));
  }
  const float = FLOAT.exec(text);
  if (!float) return undefined;
  const bits = Number(float[1] ?? 53);
  if (bits < 1 || bits > 53) throw new InputError('precision for type float must be between 1 and 53 bits');
  return base(bits <= 24 ? 'float4' : 'float8');
}

function findNamed(schema: string | undefined, name: string, declared: readonly DeclaredType[]): PgType | undefined {
  const builtin = schema === undefined || schema === 'pg_catalog' ? BUILTINS.get(name) : undefined;
  if (builtin) return builtin;
  const namesakes = declared.filter((type) => type.name === name);
  const own = namesakes.find((type) => type.schema === (schema ?? 'public'));
  if (own) return own;
  if (EXTENSION_OF.has(name)) return base(name, schema && schema !== 'public' ? { schema } : undefined);
  if (schema === undefined && namesakes.length === 1) return namesakes[0];
  const element = /^_[^_]/.test(name) ? findNamed(schema, name.slice(1), declared) : undefined;
  return element && arrayOf(element);
}

function parseNamed(text: string, declared: readonly DeclaredType[]): PgType | undefined {
  const [, schemaText, nameText, modifierText] = NAMED.exec(text) ?? [];
  if (nameText === undefined) return undefined;
  const schema = schemaText === undefined ? undefined : unquote(schemaText);
  const written = unquote(nameText);
  const keyword = schema === undefined && !nameText.startsWith('"') ? KEYWORD_TYPES.get(written) : undefined;
  const name = keyword ?? (schema === undefined ? SERIALS.get(written) : undefined) ?? written;
  const modifiers = split(modifierText);
  const type = findNamed(schema, name, declared);
  if (!type) return { kind: 'unknown', schema: schema ?? 'public', name, ...(modifiers.length ? { modifiers } : {}) };
  if (type.kind === 'base') return withModifiers(type, modifiers);
  if (type.kind === 'array' && type.element.kind === 'base') return arrayOf(withModifiers(type.element, modifiers));
  if (modifiers.length) throw new InputError(`type modifier is not allowed for type "${name}"`);
  return type;
}

/** Any spelling of a type. A name that is neither built in nor among `declared` gives an `unknown` type. */
export function parseType(declaration: string, declared: readonly DeclaredType[] = []): PgType {
  checkDeclaration(declaration);
  const text = declaration.trim().replace(/"[^"]*"|\s+/g, (part) => (part.startsWith('"') ? part : ' '));
  const scalar = text.replace(ARRAY_SUFFIX, '').trimEnd();
  const type = parsePhrase(scalar.toLowerCase()) ?? parseNamed(scalar, declared);
  if (!type) {
    throw new InputError(
      `"${text}" is not a Postgres type. Write it as in CREATE TABLE, such as numeric(10,2) or text[].`,
    );
  }
  if (scalar === text) return type;
  if (SERIALS.has(unquote(scalar))) throw new InputError('array of serial is not implemented');
  return arrayOf(type);
}
