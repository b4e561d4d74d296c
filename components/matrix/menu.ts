// What the build works out about tools and destinations, so that the first load needs none of their code.

import type { MatrixState } from '../../lib/links/matrix-state';
import type { About } from '../../lib/tools/about';
import type { Option } from '../routes/options';
import type { Picks } from '../state/picks';
import { offered } from '../ui/Choice';

export interface MenuEntry extends Option {
  readonly sources: readonly Option[];
}

export interface MenuTool extends MenuEntry, Pick<About, 'destinations' | 'extras'> {}

export interface Menu {
  readonly tools: readonly MenuTool[];
  readonly destinations: readonly MenuEntry[];
}

/** The sources whose types the state's columns can show. */
export function sourcesFor(menu: Menu, { by, tool, to }: MatrixState): readonly Option[] {
  const entry =
    by === 'tool' ? menu.tools.find(({ id }) => id === tool) : menu.destinations.find(({ id }) => id === to);
  return entry?.sources ?? [];
}

/** The state with other columns. If they do not take its source, it moves to one that they take. */
export function withColumns(menu: Menu, state: MatrixState, patch: Partial<MatrixState>): MatrixState {
  const next = { ...state, hidden: [], open: undefined, ...patch };
  const sources = sourcesFor(menu, next);
  const from = offered(sources, next.from) ?? sources[0]?.id ?? next.from;
  return { ...next, from, search: from === state.from ? next.search : '' };
}

export function withPickedColumns(menu: Menu, state: MatrixState, picks: Picks): MatrixState {
  const tools = picks.tools.filter((id) => offered(menu.tools, id));
  const to = offered(menu.destinations, picks.to);
  const tool = offered(menu.tools, picks.tool) ?? tools[0] ?? state.tool;
  const columns = to ? ({ by: 'destination', to } as const) : ({ by: 'tool', tool } as const);
  return withColumns(menu, state, { ...columns, tools: to && tools.length ? tools : undefined });
}
