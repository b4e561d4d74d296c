import { InputError, messageOf } from '../errors';
import { choose } from '../suggest';
import type { About } from './about';
import { AIRBYTE } from './airbyte/about';
import { ARTIE } from './artie/about';
import { CLOUDQUERY } from './cloudquery/about';
import { DATASTREAM } from './datastream/about';
import { DEBEZIUM } from './debezium/about';
import { DLT } from './dlt/about';
import { DMS } from './dms/about';
import { CLICKPIPES, PEERDB } from './peerdb/about';
import { PROCOPY } from './procopy/about';
import { RIVERY } from './rivery/about';
import { SLING } from './sling/about';
import type { Tool } from './tool';

interface Entry extends About {
  readonly load: () => Promise<Tool>;
}

/** The first is the default. */
export const TOOLS: readonly Entry[] = [
  { ...PEERDB, load: async () => (await import('./peerdb')).peerdb },
  { ...CLICKPIPES, load: async () => (await import('./peerdb/clickpipes')).clickpipes },
  { ...DEBEZIUM, load: async () => (await import('./debezium')).debezium },
  { ...AIRBYTE, load: async () => (await import('./airbyte')).airbyte },
  { ...DLT, load: async () => (await import('./dlt')).dlt },
  { ...SLING, load: async () => (await import('./sling')).sling },
  { ...DMS, load: async () => (await import('./dms')).dms },
  { ...DATASTREAM, load: async () => (await import('./datastream')).datastream },
  { ...ARTIE, load: async () => (await import('./artie')).artie },
  { ...CLOUDQUERY, load: async () => (await import('./cloudquery')).cloudquery },
  { ...RIVERY, load: async () => (await import('./rivery')).rivery },
  { ...PROCOPY, load: async () => (await import('./procopy')).procopy },
];

const TOOL_IDS = TOOLS.map(({ id }) => id);
const loaded = new Map<string, Tool>();

const MEASURE = 'Measure your own pipeline instead: see `typeatlas probe --help`, or the Measure screen.';

/** Takes a tool's id or name in any letter case. */
function entryOf(given: string): Entry {
  const word = given.toLowerCase();
  const entry = TOOLS.find(({ id, name }) => id === word || name.toLowerCase() === word);
  if (entry) return entry;
  if (word === 'fivetran')
    throw new InputError(
      `We could not read Fivetran’s table of Postgres types, so we have no rules for it. ${MEASURE}`,
    );
  try {
    return entryOf(choose('tool', given, TOOL_IDS));
  } catch (error) {
    throw new InputError(`${messageOf(error)} Is your tool not listed? ${MEASURE}`);
  }
}

/** What is known of a tool without its rules. A name that no tool has is refused with a suggestion. */
export function aboutTool(id: string): About {
  return loaded.get(id) ?? entryOf(id);
}

export function addTool(tool: Tool): void {
  loaded.set(tool.id, tool);
}

export function isLoaded(id: string): boolean {
  return loaded.has(id);
}

/** The page and its worker load each tool when they first need it. Other programs import `./all`. */
export async function loadTools(ids: readonly string[]): Promise<void> {
  await Promise.all(ids.map(async (id) => addTool(loaded.get(id) ?? (await entryOf(id).load()))));
}

export function toolOf(id: string): Tool {
  const tool = loaded.get(aboutTool(id).id);
  if (!tool) throw new Error(`The tool ${id} has not been loaded.`);
  return tool;
}
