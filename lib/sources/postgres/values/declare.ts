import { InputError } from '../../../errors';
import type { DeclaredType, PgType } from '../../../model/types';
import { formatName, formatType } from '../format-type';
import { sqlName, sqlString } from '../quote';
import { type Engine, query } from './engine';

// Each definition gets a schema of its own, so two types of one name can exist side by side.
const OWN_SCHEMA = /typeatlas_\d+\./g;

/** A message of Postgres's without the schemas that the user never wrote. */
export function withoutOwnSchemas(message: string): string {
  return message.replace(OWN_SCHEMA, '');
}

async function create(engine: Engine, name: string, title: string, ddl: (schema: string) => string): Promise<string> {
  const definition = ddl('');
  let schema = engine.schemas.get(definition);
  if (!schema) {
    schema = `typeatlas_${engine.schemas.size}`;
    const statements = `create schema ${schema}; ${ddl(schema)}`;
    const [result] = await query<{ error: string | null }>(engine, 'select typeatlas.attempt($1) as error', [
      statements,
    ]);
    if (result?.error) throw new InputError(`Postgres refuses the type ${title}: ${withoutOwnSchemas(result.error)}.`);
    engine.schemas.set(definition, schema);
  }
  return `${schema}.${name}`;
}

type Spell = (type: PgType) => Promise<string>;

async function definitionOf(type: DeclaredType, spell: Spell): Promise<(schema: string) => string> {
  const name = sqlName(type.name);
  switch (type.kind) {
    case 'enum':
      return (schema) => `create type ${schema}.${name} as enum (${type.labels.map(sqlString).join(', ')})`;
    case 'domain': {
      const base = await spell(type.base);
      return (schema) => `create domain ${schema}.${name} as ${base}${type.notNull ? ' not null' : ''}`;
    }
    case 'composite': {
      const fields: string[] = [];
      for (const field of type.fields) fields.push(`${sqlName(field.name)} ${await spell(field.type)}`);
      return (schema) => `create type ${schema}.${name} as (${fields.join(', ')})`;
    }
    default: {
      const subtype = await spell(type.subtype);
      const partner = name === 'partner' ? 'other' : 'partner';
      const [range, multirange] = type.kind === 'range' ? [name, partner] : [partner, name];
      return (schema) =>
        `create type ${schema}.${range} as range (subtype = ${subtype}, multirange_type_name = ${schema}.${multirange})`;
    }
  }
}

/**
 * Creates a domain over the type and gives its name. An array of that domain hands each element to the type's input
 * function with its modifiers, which refuses what a cast would cut.
 */
export async function declareCell(engine: Engine, type: PgType): Promise<string> {
  const spelled = new Map<PgType, string>();
  const spell: Spell = async (part) => {
    if (part.kind === 'array') return `${await spell(part.element)}[]`;
    if (part.kind === 'base') return formatType({ ...part, schema: undefined });
    if (part.kind === 'unknown' || part.schema === 'pg_catalog') return formatName(part);
    const name =
      spelled.get(part) ??
      (await create(engine, sqlName(part.name), formatType(part), await definitionOf(part, spell)));
    spelled.set(part, name);
    return name;
  };
  const inner = await spell(type);
  return create(engine, 'cell', formatType(type), (schema) => `create domain ${schema}.cell as ${inner}`);
}
