import type { Catalog, Problem, SchemaPair, SourceFile } from '../../../model/catalog';
import { sameData } from '../../../same-data';
import { replay, replayFileByFile, track } from './history/replay';
import { restoreCatalog } from './history/restore';
import { type LoggedStatement, StatementLog } from './history/statement-log';
import { originsByFormerNames, renamesOf } from './history/to-history';
import { readFiles, readWhole } from './input/read-files';
import { Reader } from './reader';
import { objectName, pick } from './script/ast';

export interface PairOptions {
  /** What the second input is. Without this, its statements decide. */
  readonly after?: 'schema' | 'migration';
}

export interface PairReading extends SchemaPair {
  readonly problems: readonly Problem[];
  /** The second input holds only the new statements, and was run on top of the first. */
  readonly isMigration: boolean;
  /** The new statements were followed. Otherwise two catalogs were compared, which cannot show a rewrite. */
  readonly rewritesChecked: boolean;
  /** Of the statements that make up `after`. */
  readonly digests: readonly string[];
}

export interface SinceReading extends PairReading {
  /**
   * Where the new statements are in several files, what each file changed, with only the tables that it touched. The
   * files may have been deployed one by one, so the destination may have seen what the net change hides.
   */
  readonly steps?: readonly SchemaPair[];
}

/** A schema as it was, with the digests of the statements that made it, if they are known. */
export interface Baseline {
  readonly catalog: Catalog;
  readonly digests?: readonly string[];
}

/** The second input, read by itself. */
interface Alone {
  readonly reader: Reader;
  readonly log: StatementLog;
  /** It has no text at all, as a failed export leaves, which must not pass for a migration that changes nothing. */
  readonly isBlank: boolean;
  /** The result of comparing its catalog with the first. */
  readonly compared: PairReading;
}

function readAlone(before: Catalog, files: readonly SourceFile[]): Alone {
  const log = new StatementLog();
  const reader = new Reader(log);
  const { catalog: after, problems } = readWhole(reader, files);
  const renames = renamesOf(reader.db, originsByFormerNames(before));
  const compared = { before, after, renames, problems, digests: log.digests() };
  const isBlank = files.every(({ text }) => !/\S/.test(text));
  return { reader, log, isBlank, compared: { ...compared, isMigration: false, rewritesChecked: false } };
}

function runOnTop(reader: Reader, files: readonly SourceFile[], log: StatementLog): PairReading {
  reader.log = log;
  reader.problems.length = 0;
  const pair = track(reader, () => readFiles(reader, files));
  return {
    ...pair,
    problems: reader.finish().problems,
    digests: log.digests(),
    isMigration: true,
    rewritesChecked: true,
  };
}

function replayCovered(log: StatementLog, covered: ReadonlySet<string>): Reader {
  const reader = new Reader();
  replay(reader, log.sessions, ({ digest }) => covered.has(digest));
  return reader;
}

/** The names of the tables and columns, whatever the columns' order. */
function namesIn({ tables }: Catalog): unknown {
  return tables.map(({ schema, name, columns }) => [schema, name, columns.map((column) => column.name).sort()]);
}

/**
 * Runs the covered statements and then the new ones, as the real database did even if a new file sorts among the old.
 * Undefined where that order fails or gives other tables, as for a migration that drops a table and makes it again.
 */
function replayCoveredFirst({ log, compared }: Alone, covered: ReadonlySet<string>): PairReading | undefined {
  const reader = replayCovered(log, covered);
  let works = true;
  const { before, after, renames, history } = track(reader, () => {
    works = replay(reader, log.sessions, ({ digest }) => !covered.has(digest));
  });
  if (!works || !sameData(namesIn(after), namesIn(compared.after))) return undefined;
  return { ...compared, after, renames, history, rewritesChecked: sameData(before, compared.before) };
}

/** The changes, if the second input is the first one's whole history with or without more statements. */
function followHistory(alone: Alone, digests: readonly string[] = []): PairReading | undefined {
  const { reader, log, compared } = alone;
  const present = new Set(compared.digests);
  if (!digests.length || !digests.every((digest) => present.has(digest))) return undefined;
  const covered = new Set(digests);
  const added = log.statements().filter(({ digest }) => !covered.has(digest));
  if (added.some(({ inSnapshot }) => inSnapshot)) return compared;
  if (added.length) return replayCoveredFirst(alone, covered);
  return { ...compared, rewritesChecked: !reader.isSnapshot && sameData(compared.before, compared.after) };
}

/** Whether the input drops one of the first schema's tables, in a way that the first input did not. */
function startsDropping({ log }: Alone, { catalog, digests }: Baseline): boolean {
  if (!digests) return false;
  const names = new Set(catalog.tables.map(({ name }) => name));
  const dropsTable = ({ node }: LoggedStatement): boolean => {
    const { removeType, objects = [] } = pick(node, 'DropStmt') ?? {};
    return removeType === 'OBJECT_TABLE' && objects.some((object) => names.has(objectName(object).name));
  };
  const drops = log.statements().filter(dropsTable);
  const covered = new Set(digests);
  return drops.length > 0 && !drops.some(({ digest }) => covered.has(digest));
}

/**
 * Decides whether SQL that is not the first one's history is a migration or a second schema. It is a migration if it
 * runs with fewer problems on top of the first schema than alone, or if it drops old tables and runs without any.
 * SQL that only makes new tables could be either: `newTablesAre` settles that.
 */
function migrateOrCompare(
  alone: Alone,
  baseline: Baseline,
  migrate: () => PairReading,
  newTablesAre: 'schema' | 'migration',
): PairReading {
  const { reader, compared } = alone;
  if (reader.isSnapshot || alone.isBlank) return compared;
  const overlaps = [...reader.db.tables()].some(originsByFormerNames(baseline.catalog));
  const drops = startsDropping(alone, baseline);
  if (!overlaps && newTablesAre === 'migration') return migrate();
  if (overlaps && !compared.problems.length && !drops) return compared;
  const migrated = migrate();
  const problems = migrated.problems.length;
  const onlyAlters = !compared.after.tables.length;
  return onlyAlters || problems < compared.problems.length || (drops && !problems) ? migrated : compared;
}

/** Reads a schema and what follows it: a migration, the same history with more statements, or a second schema. */
export function readSchemaPair(
  beforeFiles: readonly SourceFile[],
  afterFiles: readonly SourceFile[],
  options: PairOptions = {},
): PairReading {
  const first = new Reader(new StatementLog());
  const baseline = readWhole(first, beforeFiles);
  const migrate = (): PairReading => runOnTop(first, afterFiles, new StatementLog(baseline.digests));
  const read = (): PairReading => {
    if (options.after === 'migration') return migrate();
    const alone = readAlone(baseline.catalog, afterFiles);
    return (
      followHistory(alone, baseline.digests) ??
      (options.after === 'schema' ? alone.compared : migrateOrCompare(alone, baseline, migrate, 'migration'))
    );
  };
  const pair = read();
  return { ...pair, problems: [...baseline.problems, ...pair.problems] };
}

/**
 * The changes since a review was saved. The files may be the whole history, only the new migrations, or a new schema.
 * `after` and `digests` are what the next review should save.
 */
export function readSince(files: readonly SourceFile[], baseline: Baseline): SinceReading {
  const { catalog, digests } = baseline;
  const alone = readAlone(catalog, files);
  const onTop = new StatementLog(digests);
  const migrate = (): PairReading => runOnTop(restoreCatalog(catalog), files, onTop);
  // A schema's only table may have been renamed in place, but hardly all of several at once.
  const newTablesAre = catalog.tables.length > 1 ? 'migration' : 'schema';
  const pair = followHistory(alone, digests) ?? migrateOrCompare(alone, baseline, migrate, newTablesAre);
  if (!pair.history) return pair;
  const covered = new Set(digests);
  const open = (): Reader => (pair.isMigration ? restoreCatalog(catalog) : replayCovered(alone.log, covered));
  const { sessions } = pair.isMigration ? onTop : alone.log;
  return { ...pair, steps: replayFileByFile(open, sessions, ({ digest }) => !covered.has(digest)) };
}
