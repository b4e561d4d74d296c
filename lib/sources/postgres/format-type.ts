import type { BaseType, QualifiedName, SourceType } from '../../model/types';
import { BUILTINS } from './builtins';
import { quoteIdent } from './quote';

const SQL_NAMES: Readonly<Record<string, string>> = {
  bool: 'boolean',
  int2: 'smallint',
  int4: 'integer',
  int8: 'bigint',
  float4: 'real',
  float8: 'double precision',
  varchar: 'character varying',
  varbit: 'bit varying',
  char: '"char"',
};

/** A name as Postgres prints it with `search_path = public`. */
export function formatName({ schema, name }: QualifiedName): string {
  return schema === 'public' || schema === 'pg_catalog'
    ? quoteIdent(name)
    : `${quoteIdent(schema)}.${quoteIdent(name)}`;
}

/** A type in `public` keeps its schema where a built-in one of that name would be found first. */
function formatTypeName(type: QualifiedName): string {
  return (type.schema === 'public' && BUILTINS.has(type.name) ? 'public.' : '') + formatName(type);
}

function brackets(...modifiers: (string | number | undefined)[]): string {
  const given = modifiers.filter((modifier) => modifier !== undefined);
  return given.length ? `(${given.join(',')})` : '';
}

function formatBase(type: BaseType): string {
  const { name, precision, length } = type;
  switch (name) {
    case 'time':
    case 'timestamp':
      return `${name}${brackets(precision)} without time zone`;
    case 'timetz':
    case 'timestamptz':
      return `${name.slice(0, -2)}${brackets(precision)} with time zone`;
    case 'interval':
      return `interval${type.fields ? ` ${type.fields}` : ''}${brackets(precision)}`;
    case 'bpchar':
      return length === undefined ? 'bpchar' : `character(${length})`;
    case 'bit':
      return length === undefined ? '"bit"' : `bit(${length})`;
    default: {
      const schema = type.schema ? `${quoteIdent(type.schema)}.` : '';
      return schema + (SQL_NAMES[name] ?? name) + brackets(length, precision, type.scale, type.shape, type.srid);
    }
  }
}

/** As Postgres's `format_type` with `search_path = public`. */
export function formatType(type: SourceType): string {
  switch (type.kind) {
    case 'base':
      return formatBase(type);
    case 'array':
      return `${formatType(type.element)}[]`;
    case 'foreign':
      return type.text;
    case 'unknown':
      return formatTypeName(type) + brackets(...(type.modifiers ?? []));
    default:
      return formatTypeName(type);
  }
}
