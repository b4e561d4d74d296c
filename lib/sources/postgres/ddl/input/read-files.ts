import { checkSize } from '../../../../limits';
import type { SchemaReading, SourceFile } from '../../../../model/catalog';
import { digestOf } from '../../../../model/digest';
import { isProgram } from '../migrations/folder';
import { changelogProblem, isChangelog } from '../migrations/liquibase';
import { orderMigrations } from '../migrations/order';
import { pathOf } from '../migrations/paths';
import { conditionalChangesets, migrationToSql } from '../migrations/to-sql';
import { mentionsDdl } from '../procedural/code';
import type { Reader } from '../reader';
import { isDump } from '../script/dumps';
import { readScript } from '../script/script';
import { lineFinder } from '../script/split';
import { isCatalogQuery, isCatalogResult, readCatalogResult } from './catalog-result';
import { isColumnList, readColumnList } from './column-list';
import { readDescriptions } from './describe';
import { isDescription } from './describe-scan';
import { otherFileMessage, USE_PG_DUMP } from './other-files';
import { plainSpaces } from './run-sql';

function readSql(reader: Reader, text: string, onProgress?: (offset: number) => void): void {
  const sql = isDump(text) ? text : migrationToSql(text);
  readScript(reader, sql, onProgress);
  const lineAt = lineFinder(sql);
  for (const changeset of sql === text ? [] : conditionalChangesets(sql)) {
    if (!mentionsDdl(changeset.text)) continue;
    reader.startStatement(changeset.text);
    reader.report(
      lineAt(changeset.start),
      'The precondition of this changeset was not read. Liquibase may skip the changeset, but it was applied here.',
    );
  }
}

/** Why a file cannot be read at all, if that is so. */
function unreadable(file: SourceFile, start: string): string | undefined {
  if (isCatalogResult(start)) return undefined;
  if (isCatalogQuery(start)) return 'This is the catalog query itself: run it on your database and paste its result.';
  if (!isProgram(pathOf(file))) return otherFileMessage(start);
  return `This migration is a program, so it was not read. If it changes the schema, ${USE_PG_DUMP}.`;
}

function readFile(
  reader: Reader,
  file: SourceFile,
  all: readonly SourceFile[],
  onProgress?: (offset: number) => void,
): void {
  const lines = file.text.includes('\n') ? file.text : file.text.replaceAll('\r', '\n');
  const text = plainSpaces(lines.replace(/^\ufeff/, ''));
  const start = text.slice(0, 64 * 1024);
  const problem = isChangelog(file) ? changelogProblem(file, all) : unreadable(file, start);
  if (problem) {
    reader.startStatement(text);
    reader.report(1, problem);
  }
  if (problem || isChangelog(file)) return;
  const readSnapshot = isCatalogResult(start)
    ? readCatalogResult
    : isDescription(start)
      ? readDescriptions
      : isColumnList(reader, text) && readColumnList;
  if (readSnapshot) {
    reader.isSnapshot = true;
    readSnapshot(reader, text);
  } else readSql(reader, text, onProgress);
}

export function readFiles(reader: Reader, files: readonly SourceFile[], onProgress?: (fraction: number) => void): void {
  const total = files.reduce((sum, { text }) => sum + text.length, 0);
  checkSize('inputBytes', total, 'The schema');
  let done = 0;
  for (const file of orderMigrations(files).run) {
    reader.file = file.name;
    readFile(reader, file, files, onProgress && ((offset) => onProgress((done + offset) / total)));
    reader.endSession();
    done += file.text.length;
  }
  onProgress?.(1);
}

/** Says so where files that should hold a schema hold none. */
export function orNoTables(reading: SchemaReading, files: readonly SourceFile[]): SchemaReading {
  const { catalog, problems } = reading;
  if (catalog.tables.length || catalog.types.length || problems.length) return reading;
  const message =
    "No tables were found: give CREATE TABLE statements, a pg_dump, psql's \\d output or a list of columns.";
  const digest = reading.digests && { digest: digestOf(message) };
  return { ...reading, problems: [{ file: files[0]?.name ?? '', line: 1, message, ...digest }] };
}

export function readWhole(
  reader: Reader,
  files: readonly SourceFile[],
  onProgress?: (fraction: number) => void,
): SchemaReading {
  readFiles(reader, files, onProgress);
  return orNoTables(reader.finish(), files);
}
