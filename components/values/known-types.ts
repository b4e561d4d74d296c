import { useMemo } from 'react';
import { matrixRows } from '../../lib/answers/matrix';
import { type PackedCatalog, unpackCatalog } from '../../lib/links/catalog';
import type { DeclaredType } from '../../lib/model/types';
import { formatType } from '../../lib/sources/postgres/format-type';
import { sourceHas } from '../../lib/sources/registry';
import { useCurrentCatalog } from '../state/current-catalog';

/** The pasted schema's types and a link's. A link's own declaration outranks a namesake in the reader's schema. */
export function useKnownTypes(linked: PackedCatalog | undefined): readonly DeclaredType[] {
  const pasted = useCurrentCatalog().types;
  return useMemo(() => {
    const all = [...pasted, ...(linked ? unpackCatalog(linked).types : [])];
    return [...new Map(all.map((each) => [formatType(each), each])).values()];
  }, [pasted, linked]);
}

export function typeSuggestions(from: string, declared: readonly DeclaredType[]): string[] {
  const own = sourceHas(from, 'declared-types') ? declared.map(formatType) : [];
  const rows = matrixRows(from).flatMap(({ name, aliases }) => [name, ...aliases.filter(() => !name.includes('('))]);
  return [...new Set([...own, ...rows])];
}
