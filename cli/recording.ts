import { InputError } from '../lib/errors';
import { routeOfRecording } from '../lib/probe/recorded/tool';
import { readRecording } from '../lib/probe/recording-file';
import type { Route } from '../lib/tools/tool';
import { nameOf, readText } from './input';
import { type CommonOptions, destinationId } from './options';
import type { Streams } from './terminal';

/** The route that `--recording` stands for. Options that would contradict the recording are refused. */
export async function recordedRoute(path: string, options: CommonOptions, streams: Streams): Promise<Route> {
  const route = routeOfRecording(readRecording(await readText(path, streams), nameOf(path)));
  const { tool, to, from, set } = options;
  const contradictions = {
    '--tool': tool !== undefined,
    '--to': to !== undefined && destinationId(to).toLowerCase() !== route.to,
    '--from': from !== undefined && from.toLowerCase() !== route.from,
    '--set': set !== undefined,
  };
  const [flag] = Object.entries(contradictions).find(([, contradicts]) => contradicts) ?? [];
  if (flag)
    throw new InputError(`A recording stands for a tool, its settings and both its ends, so leave out ${flag}.`);
  return route;
}
