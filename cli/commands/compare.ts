import { routeName } from '../../lib/answers/routes';
import { compareRecording, describeDifference, modelledRoute } from '../../lib/probe/compare';
import { readRecording } from '../../lib/probe/recording-file';
import { openPostgres } from '../../lib/sources/postgres/values';
import { count } from '../../lib/text';
import { nameOf, readText } from '../input';
import { type CommonOptions, splitPair } from '../options';
import { json, type Report } from '../report';
import { lines, type Streams } from '../terminal';

export async function compareCommand(
  [path = '']: readonly string[],
  options: CommonOptions,
  streams: Streams,
): Promise<Report> {
  const recording = readRecording(await readText(path, streams), nameOf(path));
  const settings = Object.fromEntries((options.set ?? []).map((text) => splitPair('--set', text)));
  const route = modelledRoute(recording, { tool: options.tool, settings });
  const postgres = await openPostgres();
  const comparison = await compareRecording(recording, route, postgres).finally(() => postgres.close());
  const { compared, agreed, differences } = comparison;
  const summary = `Our rules for ${routeName(route)} predict ${agreed} of the recording’s ${count(compared, 'result')}.`;
  return {
    // Where they differ, our answers for that tool cannot be relied on.
    verdict: differences.length ? 'unknown' : 'exact',
    formats: {
      table: () => lines(summary, ...differences.map(describeDifference)),
      json: () => json({ route, ...comparison }),
    },
  };
}
