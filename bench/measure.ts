import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';

export type Work = () => unknown;

export interface Row {
  readonly what: string;
  readonly ours: number;
  readonly beside: number;
  readonly unit: 'ms' | 'MB' | 'kB';
  /** `ours` may be at most this many times `beside`. */
  readonly most: number;
}

const THREAD_TIMES = '/proc/thread-self/schedstat';
const hasThreadTimes = existsSync(THREAD_TIMES);

/** In ms: this thread's processor time on Linux, which other programs disturb least; elsewhere the clock. */
function now(): number {
  if (!hasThreadTimes) return performance.now();
  // Asking makes the kernel bring its count up to date.
  process.cpuUsage();
  return Number.parseInt(readFileSync(THREAD_TIMES, 'utf8'), 10) / 1e6;
}

export async function time(work: Work): Promise<number> {
  const start = now();
  await work();
  return now() - start;
}

function median(figures: readonly number[]): number {
  return [...figures].sort((a, b) => a - b)[figures.length >> 1] ?? Number.NaN;
}

const WARM_UP_MS = 1000;
const SAMPLE_MS = 200;

/** A short job is repeated, so that it pays for collecting its own garbage as a long one does. */
async function sample(work: Work): Promise<number> {
  let runs = 0;
  const spent = await time(async () => {
    for (const end = performance.now() + SAMPLE_MS; performance.now() < end; runs++) await work();
  });
  return spent / runs;
}

/** Waits for the engine to finish optimising a WebAssembly module, which holds up the optimising of all else. */
async function settle(): Promise<void> {
  for (let waits = 0; waits < 300; waits++) {
    const usage = process.cpuUsage();
    await setTimeout(200);
    if (process.cpuUsage(usage).user < 5000) return;
  }
}

/** Median times of two jobs, both warm, run in turn so that a drift of the machine hits both alike. */
export async function race(ours: Work, beside: Work, runs = 7): Promise<Pick<Row, 'ours' | 'beside' | 'unit'>> {
  for (const work of [ours, beside]) {
    await work();
    await settle();
    for (let spent = 0; spent < WARM_UP_MS; ) spent += await time(work);
  }
  const pairs: [number, number][] = [];
  for (let run = 0; run < runs; run++) pairs.push([await sample(ours), await sample(beside)]);
  return { ours: median(pairs.map(([own]) => own)), beside: median(pairs.map(([, other]) => other)), unit: 'ms' };
}

function liveHeap(): number {
  if (!globalThis.gc) throw new Error('Run Node with --expose-gc.');
  // What only a weak map holds goes in the second collection.
  globalThis.gc();
  globalThis.gc();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

/** The heap that a job's result keeps, in MB: what letting go of several results frees, for each. */
export function retained(work: Work, copies: number): number {
  const kept = Array.from({ length: copies }, work);
  const held = liveHeap();
  kept.length = 0;
  return (held - liveHeap()) / copies;
}

const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

/** The processor time and the most memory that the built command line takes with a heap of 1 GB. */
export function commandUsage(args: readonly string[]): { readonly ms: number; readonly megabytes: number } {
  const command = ['--max-old-space-size=1024', '--import', REPORT_USAGE, 'dist/cli.js', ...args];
  const { status, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  if (status !== 0) throw new Error(`The command line failed; is it built? ${stderr}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trimEnd().split('\n').at(-1) ?? '');
  return { ms: (usage.userCPUTime + usage.systemCPUTime) / 1000, megabytes: usage.maxRSS / 1024 };
}

export function peakMemory(args: readonly string[]): number {
  return commandUsage(args).megabytes;
}
