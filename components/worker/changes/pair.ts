import { listRoutes } from '../../../lib/answers/routes';
import { type ChangesState, type ComparedPair, packPair, unpackPair } from '../../../lib/links/changes-state';
import type { Problem, SourceFile } from '../../../lib/model/catalog';
import { type ChangeReport, reviewChanges } from '../../../lib/review/changes/changes';
import { sameData } from '../../../lib/same-data';
import type { PairReading } from '../../../lib/sources/postgres/ddl';
import { count } from '../../../lib/text';
import type { Drafts, Side } from '../../changes/drafts';
import { loadRoutes } from '../load';
import { loadDdl, readSchemaFiles } from '../parser';
import type { Job } from '../protocol';

export interface Comparison extends Omit<ChangesState, 'pair'> {
  /** The user's text, or a link's packed pair as JSON. */
  readonly source: Drafts | string;
}

interface Reading {
  readonly from: string;
  readonly source: Comparison['source'];
  readonly pair: ComparedPair;
  /** The pair for a link, as JSON, which crosses to the page far quicker than objects do. */
  readonly packed: string;
  readonly problems: Readonly<Record<Side, readonly Problem[]>>;
  /** By route, for the routes last asked about. */
  reports: ReadonlyMap<string, ChangeReport>;
}

/** Shorter input is compared before a progress bar could be seen. */
const LONG_INPUT = 300_000;

let last: Reading | undefined;

function sameSource(a: Comparison['source'], b: Comparison['source']): boolean {
  if (typeof a === 'string' || typeof b === 'string') return a === b;
  return a.afterIs === b.afterIs && sameData(a.before, b.before) && sameData(a.after, b.after);
}

async function readDrafts(from: string, drafts: Drafts, job: Job): Promise<PairReading> {
  // The two sides may have files of one name, so each is read as if from a folder of its own.
  const files = (side: Side): SourceFile[] => drafts[side].map(({ name, text }) => ({ name: `${side}/${name}`, text }));
  if (from !== 'postgres') {
    const [old, now] = [
      await readSchemaFiles(from, files('before'), job),
      await readSchemaFiles(from, files('after'), job),
    ];
    return {
      before: old.catalog,
      after: now.catalog,
      renames: [],
      isMigration: false,
      rewritesChecked: false,
      digests: [],
      problems: [...old.problems, ...now.problems],
    };
  }
  const { readSchemaPair } = await loadDdl();
  if ([...drafts.before, ...drafts.after].reduce((sum, { text }) => sum + text.length, 0) > LONG_INPUT)
    job.progress({ label: 'Reading the schemas…' });
  await job.pause();
  return readSchemaPair(files('before'), files('after'), { after: drafts.afterIs });
}

async function read({ from, source }: Comparison, job: Job): Promise<Reading> {
  const known = { from, source, reports: new Map() };
  if (typeof source === 'string')
    return { ...known, pair: unpackPair(JSON.parse(source)), packed: source, problems: { before: [], after: [] } };
  const { problems, ...rest } = await readDrafts(from, source, job);
  const pair = { ...rest, unread: problems.length };
  const of = (side: Side): Problem[] =>
    problems
      .filter(({ file }) => file.startsWith(`${side}/`))
      .map((each) => ({ ...each, file: each.file.slice(side.length + 1) }));
  await job.pause();
  return {
    ...known,
    pair,
    packed: JSON.stringify(packPair(pair)),
    problems: { before: of('before'), after: of('after') },
  };
}

/** A report for each route. Another page, filter or export of the same comparison costs no second reading. */
export async function compare(
  comparison: Comparison,
  job: Job,
): Promise<{ reading: Reading; reports: ChangeReport[] }> {
  const reading =
    last?.from === comparison.from && sameSource(last.source, comparison.source) ? last : await read(comparison, job);
  last = reading;
  const routes = await loadRoutes(listRoutes(comparison));
  const reports = new Map<string, ChangeReport>();
  for (const route of routes) {
    const key = JSON.stringify(route);
    if (!reading.reports.has(key) && reading.packed.length > LONG_INPUT) {
      job.progress({
        label: `Comparing ${count(reading.pair.after.tables.length, 'table')}…`,
        fraction: reports.size / routes.length,
      });
      await job.pause();
    }
    reports.set(key, reading.reports.get(key) ?? reviewChanges(reading.pair, route));
  }
  reading.reports = reports;
  return { reading, reports: [...reports.values()] };
}
