import type { DeclaredType, SourceType } from '../model/types';
import { type Example, examplesOf as postgresExamples } from '../sources/postgres/examples';
import { FAMILIES, MODEL_TYPES } from '../sources/postgres/families';
import { parseType } from '../sources/postgres/parse-type';
import { TOOLS } from '../tools/registry';
import type { SourceSystem } from '../tools/tool';

const SYSTEMS = new Map(TOOLS.flatMap(({ systems = [] }) => systems.map((system) => [system.id, system] as const)));

export const SOURCE_IDS: readonly string[] = ['postgres', ...SYSTEMS.keys()];

/** Undefined for Postgres. */
export function systemOf(from: string): SourceSystem | undefined {
  return SYSTEMS.get(from);
}

export function sourceName(from: string): string {
  return systemOf(from)?.name ?? 'Postgres';
}

/** Any spelling of a type of the source system. The matrix's model enum, domain and composite are known too. */
export function parseSourceType(from: string, declaration: string, declared: readonly DeclaredType[] = []): SourceType {
  return systemOf(from)?.parseType(declaration) ?? parseType(declaration, [...declared, ...MODEL_TYPES]);
}

/** The rows of the source's matrix. */
export function familiesOf(from: string): SourceSystem['families'] {
  return systemOf(from)?.families ?? FAMILIES;
}

/** An everyday value of the type, then its awkward ones, as a user would type them. */
export function examplesOf(type: SourceType): readonly Example[] {
  return type.kind === 'foreign' ? (systemOf(type.system)?.examples(type) ?? []) : postgresExamples(type);
}
