import { destinationOf } from '../../destinations/registry';
import { InputError } from '../../errors';
import { pacer } from '../../pace';
import type { Postgres } from '../../sources/postgres/values';
import { count } from '../../text';
import { cutoffsFor } from '../changed';
import { type VerifiedTable, type VerifySubject, verifiedTables } from '../table';
import { tableOfFiles } from './check-files';
import { checkEnd, respelledNotes } from './damaged-files';
import { type ExportFile, isSameContent, unfinishedCell } from './export-file';
import { RowMatcher } from './matcher';
import { pairFiles } from './pair-files';
import { readArrived } from './read-arrived';
import { openSource, sourceBatches } from './read-source';
import { type CauseCount, type RowDifference, type SumGap, Tally } from './tally';

export interface RowsVerification {
  readonly table: string;
  readonly unexplained: number;
  /** In order of harm. */
  readonly causes: readonly CauseCount[];
  /** The unexplained first. */
  readonly differences: readonly RowDifference[];
  /** How many differences are counted but not listed. */
  readonly unlisted: number;
  readonly sums: readonly SumGap[];
  readonly keyColumns: readonly string[];
  /** `matched` rows are on both sides. `leftOut` rows changed after the given time. */
  readonly rows: {
    readonly source: number;
    readonly arrived: number;
    readonly matched: number;
    readonly leftOut: number;
  };
  readonly compared: readonly string[];
  /** What was not compared, as sentences. */
  readonly notCompared: readonly string[];
  /** How the files were read, where they left something open. */
  readonly notes: readonly string[];
}

export interface VerifyRowsOptions {
  /** For times in the source's export that have no offset. Default: UTC. */
  readonly timeZone?: string;
  /** How many differences are listed for each cause. */
  readonly mostListed?: number;
  /** From 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
  readonly signal?: AbortSignal;
}

const MOST_LISTED = 200_000;
const STEP = 4096;
/** The part of the work that reading the destination's export takes. */
const READING = 0.3;

function checkComparable({ name, key, route, plan }: VerifiedTable): void {
  if (route.to === 'kafka')
    throw new InputError(`Verification compares tables, and ${destinationOf(route.to).name} holds messages.`);
  if (plan.rows.raw)
    throw new InputError(
      `The destination keeps each row as one JSON value in ${plan.rows.raw}, which cannot be compared.`,
    );
  if (key.length) return;
  throw new InputError(
    `${name} has no key among its replicated columns, so its rows cannot be paired. Compare its totals, or name the columns that tell its rows apart (--key).`,
  );
}

/**
 * Compares an export of one table from Postgres with an export of it from the destination, by key. Throws an
 * InputError for files that cannot be compared in full, and rejects with the signal's reason.
 */
export async function verifyRows(
  subject: VerifySubject,
  files: { readonly source: ExportFile; readonly arrived: ExportFile },
  postgres: Postgres,
  { timeZone, mostListed = MOST_LISTED, onProgress, signal }: VerifyRowsOptions = {},
): Promise<RowsVerification> {
  const chosen = verifiedTables(subject);
  const all = subject.table === undefined ? chosen : verifiedTables({ ...subject, table: undefined, key: undefined });
  const table = await tableOfFiles(chosen, all, files.source, files.arrived);
  checkComparable(table);
  const cutoff = cutoffsFor(subject, [table])(table);
  const pause = pacer(signal);
  const pace = (fraction: number): Promise<void> => {
    onProgress?.(fraction);
    return pause();
  };

  const read = await readArrived(files.arrived, table, (fraction) => pace(READING * fraction));
  const source = await openSource(files.source, table);
  const needed = cutoff ? [...table.key, cutoff.column] : table.key;
  const { comparers, notCompared, notes } = pairFiles(table, source, files.arrived.name, read, needed);
  const tally = new Tally(mostListed);
  const matcher = new RowMatcher(table, comparers, read, tally, cutoff);
  for (let row = 0; row < read.rows; row++) {
    if (row % STEP === 0) await pause();
    matcher.index(row);
  }

  const compared = comparers.map(({ column }) => column.name);
  for await (const batch of sourceBatches(source, table, compared, postgres, { timeZone, signal })) {
    batch.rows.forEach((row, at) => {
      matcher.addSource(row, () => `${source.name}, line ${batch.lines[at]}`);
    });
    notes.push(...batch.notes);
    await pace(READING + (1 - READING) * batch.fraction);
  }
  let steps = 0;
  for (const _ of matcher.finish()) if (++steps % STEP === 0) await pause();

  const { counts } = matcher;
  if (!counts.source && !read.rows) throw new InputError('Neither export has any rows, so nothing was compared.');
  const [causes, differences] = [tally.causes(), tally.differences()];
  const total = causes.reduce((sum, { cells }) => sum + cells, tally.unexplained);
  if (!counts.matched && !total)
    throw new InputError(`Every row changed after ${cutoff?.moment} UTC, so nothing was compared.`);
  for (const side of ['source', 'arrived'] as const) {
    checkEnd(files[side], side, matcher.inLastRow[side]);
    if (tally.unexplained && unfinishedCell(files[side]) !== undefined)
      notes.push(`${files[side].name} has no line end after its last row, so it may have been cut short.`);
  }
  notes.push(...respelledNotes(files.arrived, table, differences));
  if (counts.leftOut)
    notes.push(`${count(counts.leftOut, 'row')} changed after ${cutoff?.moment} UTC, and so did not count.`);
  if (isSameContent(files.source, files.arrived))
    notes.push('The two exports are identical. Check that they come from different databases.');
  return {
    table: table.name,
    unexplained: tally.unexplained,
    causes,
    differences,
    unlisted: total - differences.length,
    sums: matcher.sumGaps(),
    keyColumns: table.key.map(({ name }) => name),
    rows: { ...counts, arrived: read.rows },
    compared,
    notCompared: [...notCompared, ...matcher.versions.unchecked],
    notes,
  };
}
