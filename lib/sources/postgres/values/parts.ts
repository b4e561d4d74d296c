import { baseName, type PgType } from '../../../model/types';
import { formatName } from '../format-type';

function childrenOf(type: PgType): readonly PgType[] {
  switch (type.kind) {
    case 'array':
      return [type.element];
    case 'domain':
      return [type.base];
    case 'composite':
      return type.fields.map((field) => field.type);
    case 'range':
    case 'multirange':
      return [type.subtype];
    default:
      return [];
  }
}

/** The type and every type that it is made of. */
export function partsOf(type: PgType): PgType[] {
  const parts = new Set([type]);
  for (const part of parts) for (const child of childrenOf(part)) parts.add(child);
  return [...parts];
}

/** The names of the base types that a type is made of. */
export function baseNamesIn(type: PgType): string[] {
  return partsOf(type).flatMap((part) => (part.kind === 'base' ? [part.name] : []));
}

const TEXTUAL = new Set(['text', 'varchar', 'bpchar', 'char', 'name', 'citext']);

export function takesAnyWord(type: PgType): boolean {
  return TEXTUAL.has(baseName(type) ?? '');
}

/** A domain's CHECK is SQL from the user's schema, which is never run. So a value that we accept may be refused there. */
export function uncheckedDomainNote(type: PgType): string | undefined {
  const names = partsOf(type).flatMap((part) => (part.kind === 'domain' && part.checked ? [formatName(part)] : []));
  if (!names.length) return undefined;
  return `The CHECK of the domain ${names.join(' and of ')} was not evaluated, so Postgres may refuse this value.`;
}
