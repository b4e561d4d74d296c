import { choose } from '../suggest';
import type { About } from './about';
import { ARTIE } from './artie/about';
import { CLOUDQUERY } from './cloudquery/about';
import { PEERDB } from './peerdb/about';
import { PROCOPY } from './procopy/about';
import { RIVERY } from './rivery/about';
import type { Tool } from './tool';

interface Entry extends About {
  readonly load: () => Promise<Tool>;
}

/** The first is the default. */
export const TOOLS: readonly Entry[] = [
  { ...PEERDB, load: async () => (await import('./peerdb')).peerdb },
  { ...ARTIE, load: async () => (await import('./artie')).artie },
  { ...CLOUDQUERY, load: async () => (await import('./cloudquery')).cloudquery },
  { ...RIVERY, load: async () => (await import('./rivery')).rivery },
  { ...PROCOPY, load: async () => (await import('./procopy')).procopy },
];

const TOOL_IDS = TOOLS.map(({ id }) => id);
const loaded = new Map<string, Tool>();

function entryOf(id: string): Entry {
  return TOOLS.find((entry) => entry.id === id) ?? entryOf(choose('tool', id, TOOL_IDS));
}

/** What is known of a tool without its rules. A name that no tool has is refused with a suggestion. */
export function aboutTool(id: string): About {
  return loaded.get(id) ?? entryOf(id);
}

export function addTool(tool: Tool): void {
  loaded.set(tool.id, tool);
}

/** The page loads each tool when it first needs it. Other programs import `./all`. */
export async function loadTools(ids: readonly string[] = TOOL_IDS): Promise<void> {
  await Promise.all(ids.map(async (id) => addTool(loaded.get(id) ?? (await entryOf(id).load()))));
}

export function toolOf(id: string): Tool {
  const tool = loaded.get(aboutTool(id).id);
  if (!tool) throw new Error(`The tool ${id} has not been loaded.`);
  return tool;
}
