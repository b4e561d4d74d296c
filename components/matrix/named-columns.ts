import type { MatrixSearch } from '../../lib/answers/matrix-search';
import { destinationOf } from '../../lib/destinations/registry';
import type { MatrixQuery } from '../../lib/links/matrix-state';
import { sourceName } from '../../lib/sources/registry';
import { aboutTool } from '../../lib/tools/registry';

export interface NamedColumns {
  /** Chooses the same columns as the search does, and leaves only its types in the search. */
  readonly patch?: Partial<MatrixQuery>;
  /** Names the routes that were asked for and do not exist. */
  readonly remark?: string;
}

/** The columns for a search that names tools or a destination. */
export function namedColumns(query: MatrixQuery, named: MatrixSearch['named']): NamedColumns {
  if (!named) return {};
  const { from } = query;
  const { tools, types: search } = named;
  const destinationsOf = (tool: string): readonly string[] => aboutTool(tool).destinations[from] ?? [];
  const [first] = tools;
  const candidates = [
    ...(query.by === 'destination' ? [query.to] : []),
    ...(first && tools.length > 1 ? destinationsOf(first) : []),
  ];
  const to = named.to ?? candidates.find((each) => tools.every((tool) => destinationsOf(tool).includes(each)));
  const missing = tools.filter((tool) => (to ? !destinationsOf(tool).includes(to) : !destinationsOf(tool).length));
  const by = missing.length ? ` by ${missing.map((tool) => aboutTool(tool).name).join(' or ')}` : '';
  const remark = `We know no route from ${sourceName(from)}${to ? ` to ${destinationOf(to).name}` : ''}${by}.`;
  if (to) {
    const patch = { by: 'destination', to, tools: first ? [...tools] : query.tools, search } as const;
    return { patch, remark: missing.length ? remark : undefined };
  }
  if (!first || missing.length) return { remark };
  return {
    patch: { by: 'tool', tool: first, search },
    remark:
      tools.length > 1 ? `These tools share no destination, so only ${aboutTool(first).name} is shown.` : undefined,
  };
}
