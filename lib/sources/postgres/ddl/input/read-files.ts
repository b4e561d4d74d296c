import { checkSize } from '../../../../limits';
import type { SchemaReading, SourceFile } from '../../../../model/catalog';
import { digestOf } from '../../../../model/digest';
import type { Reader } from '../reader';
import { readScript } from '../script/script';
import { isCatalogQuery, isCatalogResult, readCatalogResult } from './catalog-result';
import { isColumnList, readColumnList } from './column-list';
import { readDescriptions } from './describe';
import { isDescription } from './describe-scan';
import { binaryFormat } from './dialects';
import { plainSpaces } from './run-sql';

/** How golang-migrate, Diesel, sqlx and Flyway name the file that undoes a migration. */
const UNDO_FILE = /(?:^|[./\\])down\.sql$|(?:^|[/\\])U\d[\d._]*__[^/\\]*\.sql$/;

function readFile(reader: Reader, text: string, onProgress?: (offset: number) => void): void {
  const start = text.slice(0, 64 * 1024);
  const binary = binaryFormat(start);
  const read = isCatalogResult(start)
    ? readCatalogResult
    : isDescription(start)
      ? readDescriptions
      : isColumnList(reader, text) && readColumnList;
  if (binary) reader.report(1, binary);
  else if (read) {
    reader.isSnapshot = true;
    read(reader, text);
  } else if (isCatalogQuery(start)) {
    reader.report(1, 'This is the catalog query itself: run it on your database and paste its result.');
  } else readScript(reader, text, onProgress);
}

export function readFiles(reader: Reader, files: readonly SourceFile[], onProgress?: (fraction: number) => void): void {
  const total = files.reduce((sum, { text }) => sum + text.length, 0);
  checkSize('inputBytes', total, 'The schema');
  const forward = files.filter(({ name }) => !UNDO_FILE.test(name));
  let done = 0;
  for (const { name, text } of forward.length ? forward : files) {
    reader.file = name;
    const lines = text.includes('\n') ? text : text.replaceAll('\r', '\n');
    readFile(
      reader,
      plainSpaces(lines.replace(/^\ufeff/, '')),
      onProgress && ((offset) => onProgress((done + offset) / total)),
    );
    reader.endSession();
    done += text.length;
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
