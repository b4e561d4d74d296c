// The user's destination and tools, chosen once and used by every screen. A link is never changed by them.

import { createStore, useStore } from './store';

export interface Picks {
  readonly to?: string;
  /** The tools to compare. An empty list means all of them. */
  readonly tools: readonly string[];
  /** The tool that was last chosen on a screen that shows one tool. */
  readonly tool?: string;
}

const KEY = 'typeatlas.picks';

export const picksStore = createStore<Picks>({ tools: [] });

const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

try {
  const saved = typeof window === 'undefined' ? null : localStorage.getItem(KEY);
  if (saved) {
    const { to, tools, tool } = JSON.parse(saved);
    picksStore.set({ to: textOf(to), tools: tools.filter(textOf), tool: textOf(tool) });
  }
} catch {
  // Storage is switched off, or holds something else. The user picks again.
}

export function setPicks(patch: Partial<Picks>): void {
  const { to, tools, tool } = { ...picksStore.get(), ...patch };
  const isDropped = patch.tools !== undefined && !tools.some((id) => id === tool);
  const picks = { to, tools, tool: isDropped ? undefined : tool };
  picksStore.set(picks);
  try {
    localStorage.setItem(KEY, JSON.stringify(picks));
  } catch {
    // Without storage, the choice lasts until a reload.
  }
}

/** They may name a tool or a destination that this release does not have: see components/routes/picked.ts. */
export function usePicks(): Picks {
  return useStore(picksStore);
}
