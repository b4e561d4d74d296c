import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { ArrivedTable } from '../../lib/destinations/read-back/arrived';
import { InputError } from '../../lib/errors';
import {
  type ArrivedFile,
  FILE_DESTINATIONS,
  isDestinationFile,
  readArrivedFiles,
  readQueryResults,
  record,
} from '../../lib/probe/record';
import { phasesIn } from '../../lib/probe/recorded/arrivals';
import { printRecording } from '../../lib/probe/recording-file';
import { nameOf, readBytes, readText } from '../input';
import { type CommonOptions, splitPair } from '../options';
import type { Report } from '../report';
import type { Streams } from '../terminal';
import { measuredDestination } from './probe';

export interface RecordOptions extends CommonOptions {
  readonly name?: string;
  readonly toolVersion?: string;
  readonly destinationVersion?: string;
  readonly partly?: string;
}

/** A folder stands for the destination's files in it, at any depth. */
async function filesAt(path: string, to: string): Promise<string[]> {
  const isFolder = await stat(path).then(
    (entry) => entry.isDirectory(),
    () => false,
  );
  if (!isFolder) return [path];
  const names = await readdir(path, { recursive: true });
  return names
    .filter((name) => isDestinationFile(to, name))
    .sort()
    .map((name) => join(path, name));
}

async function arrivedInFiles(paths: readonly string[], to: string, streams: Streams): Promise<ArrivedTable[]> {
  const files: ArrivedFile[] = [];
  let size = 0;
  for (const path of (await Promise.all(paths.map((given) => filesAt(given, to)))).flat()) {
    const bytes = await readBytes(path, streams, size);
    size += bytes.length;
    files.push({ name: nameOf(path), bytes });
  }
  return readArrivedFiles(to, files);
}

async function arrivedByQueries(paths: readonly string[], streams: Streams): Promise<ArrivedTable[]> {
  const [columns, values, extra] = paths;
  if (columns === undefined || values === undefined || extra !== undefined) {
    throw new InputError('Give two files: the result of the columns query, then that of the values query.');
  }
  const load = async (path: string) => ({ name: nameOf(path), text: await readText(path, streams) });
  return readQueryResults(await load(columns), await load(values));
}

export async function recordCommand(
  paths: readonly string[],
  options: RecordOptions,
  streams: Streams,
): Promise<Report> {
  const { toolVersion, destinationVersion, partly, set = [] } = options;
  const to = measuredDestination(options);
  const name = options.name?.trim();
  if (!name) throw new InputError('Name the tool that was measured with --name, as in --name Fivetran.');
  const arrived = await (FILE_DESTINATIONS.includes(to)
    ? arrivedInFiles(paths, to, streams)
    : arrivedByQueries(paths, streams));
  const settings = Object.fromEntries(set.map((text) => splitPair('--set', text)));
  const date = new Date().toISOString().slice(0, 10);
  const recording = record(
    {
      tool: { name, version: toolVersion, settings },
      destination: { id: to, version: destinationVersion },
      date,
      partly,
    },
    arrived,
  );
  const print = (): string => printRecording(recording);
  return {
    verdict: 'exact',
    formats: { table: print, json: print },
    remarks: phasesIn(recording).includes('cdc')
      ? []
      : ['No change from the second step arrived, so the recording speaks for the first copy only.'],
  };
}
