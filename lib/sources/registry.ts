import type { DeclaredType, SourceType } from '../model/types';
import { choose } from '../suggest';
import { arrow } from './arrow';
import { oracle } from './oracle';
import { postgres } from './postgres';
import { rivery } from './rivery';
import type { Example, Family, Source, SourceFeature } from './source';

/** The first is the default. */
export const SOURCES: readonly Source[] = [postgres, arrow, rivery, oracle];

export const SOURCE_IDS: readonly string[] = SOURCES.map(({ id }) => id);

export function sourceOf(id: string): Source {
  return SOURCES.find((source) => source.id === id) ?? sourceOf(choose('source', id, SOURCE_IDS));
}

export function sourceOfType(type: SourceType): Source {
  return type.kind === 'foreign' ? sourceOf(type.system) : postgres;
}

export function sourceName(from: string): string {
  return sourceOf(from).name;
}

export function sourceHas(from: string, feature: SourceFeature): boolean {
  return sourceOf(from).features.includes(feature);
}

/** Takes any spelling that the source accepts. */
export function parseSourceType(from: string, declaration: string, declared: readonly DeclaredType[] = []): SourceType {
  return sourceOf(from).parseType(declaration, declared);
}

/** The rows of the source's matrix. */
export function familiesOf(from: string): readonly Family[] {
  return sourceOf(from).families;
}

/** An everyday value of the type, then its awkward ones. */
export function examplesOf(type: SourceType): readonly Example[] {
  return sourceOfType(type).examples(type);
}
