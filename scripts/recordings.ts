import { readdirSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import type { RecordingIndex } from '../lib/answers/recorded';
import type { Recording } from '../lib/model/recording';
import { phasesIn, unmeasuredPart } from '../lib/probe/recorded/arrivals';
import { readRecording } from '../lib/probe/recording-file';

export const RECORDINGS = new URL('../recordings/', import.meta.url);
export const INDEX_FILE = new URL('../lib/answers/recording-index.json', import.meta.url);

/** A newer run of the same route and settings replaces the file. */
export function fileNameOf({ tool, destination }: Recording): string {
  const parts = [tool.name, destination.id, ...Object.entries(tool.settings).flat()];
  return `${parts.join('-').replace(/[^\w.-]+/g, '_')}.json`;
}

export function readRecordings(): [file: string, recording: Recording][] {
  return readdirSync(RECORDINGS)
    .filter((file) => file.endsWith('.json'))
    .sort()
    .map((file) => [file, readRecording(readFileSync(new URL(file, RECORDINGS), 'utf8'), file)]);
}

/** What answers need to cite the recordings. Each recording has one line, so that additions seldom conflict. */
export function printIndex(): string {
  const recordings = readRecordings().map(([, recording]) => recording);
  const typesIn = ({ types }: Recording): string[] =>
    types.filter(({ values }) => values.some(({ source }) => source !== null)).map(({ type }) => type);
  const types = [...new Set(recordings.flatMap(typesIn))].sort();
  const entries: RecordingIndex['recordings'] = recordings.map((recording) => {
    const { tool, destination, date } = recording;
    const partly = unmeasuredPart(recording);
    const covered = typesIn(recording);
    const without = types.filter((type) => !covered.includes(type));
    const { name, version, settings } = tool;
    return { tool: name, to: destination.id, settings, version, date, partly, phases: phasesIn(recording), without };
  });
  const lines = entries.map((entry) => `    ${JSON.stringify(entry)}`);
  return `{\n  "types": ${JSON.stringify(types)},\n  "recordings": [\n${lines.join(',\n')}\n  ]\n}\n`;
}

export function writeIndex(): Promise<void> {
  return writeFile(INDEX_FILE, printIndex());
}
