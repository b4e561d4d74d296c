import { mkdir, writeFile } from 'node:fs/promises';
import type { Recording } from '../lib/model/recording';
import { compareRecording, describeDifference, modelledRoute } from '../lib/probe/compare';
import { isolated, PROBE_TYPES, type ProbeTable, valueTable } from '../lib/probe/probe';
import { isRisky, valuesOf } from '../lib/probe/values';
import { openPostgres } from '../lib/sources/postgres/values';
import { aboutTool } from '../lib/tools/registry';
import { fileNameOf } from '../scripts/recordings';
import { randomValues } from './random-values';

export interface FreshSet {
  readonly seed: number;
  /** The most values for each type. */
  readonly count: number;
}

const RESULTS = new URL('results/', import.meta.url);

/** Generated values that are not in the probe, so no rule was fitted to them. */
export function freshTables(tool: string, { seed, count }: FreshSet): ProbeTable[] {
  // Without rules there is nothing to test, so this refuses a tool that is not modelled before it is run.
  aboutTool(tool);
  if (![seed, count].every(Number.isInteger)) throw new Error('--fresh and --count take whole numbers.');
  return PROBE_TYPES.flatMap((type, at) => {
    const probed = valuesOf(type);
    const texts = [...new Set(randomValues(type, count, seed * 1000 + at))].filter((text) => !probed.has(text));
    const safe = texts.filter((text) => !isRisky(type, text)).map((text) => ({ text, rare: true }));
    const risky = texts.filter((text) => isRisky(type, text)).map((text) => isolated(type, { text, rare: true }, true));
    return safe.length ? [valueTable(type, 'fresh', safe), ...risky] : risky;
  });
}

/** Prints the share that the rules predicted. A saved result is never replaced, since a second run is no longer fresh. */
export async function reportFresh(recording: Recording, { seed, count }: FreshSet, save: boolean): Promise<void> {
  const postgres = await openPostgres();
  const comparison = await compareRecording(recording, modelledRoute(recording), postgres).finally(() =>
    postgres.close(),
  );
  const { compared, agreed, differences } = comparison;
  const percent = Math.floor((1000 * agreed) / compared) / 10;
  const misses = differences.map(describeDifference);
  console.log([...misses, `The rules predicted ${agreed} of ${compared} fresh results (${percent}%).`].join('\n'));
  if (!save) return;
  const { tool, destination, date, partly } = recording;
  const result = { tool, destination, date, partly, seed, count, compared, agreed, percent, misses };
  const file = new URL(fileNameOf(recording).replace(/\.json$/, `-seed-${seed}.json`), RESULTS);
  await mkdir(RESULTS, { recursive: true });
  await writeFile(file, `${JSON.stringify(result, null, 2)}\n`, { flag: 'wx' });
}
