import type { SourceFile } from '../../../../model/catalog';
import { pathOf } from './paths';

/** Names that always mean a file which undoes a migration. */
const UNDO_NAMES = [
  // golang-migrate, sqlx, Diesel, Hasura and yoyo
  /(?:^|[./])(?:down|undo|rollback)\.(?:sql|pgsql|psql)$/i,
  // postgrator
  /(?:^|\/)\d+\.(?:undo|down)\.[^/]*$/i,
  // Flyway
  /(?:^|\/)U\d[\d._]*__[^/]*$/,
];

/**
 * Names such as `007_scale_down.sql` can also be ordinary migrations. They mean an undo file only beside the file that
 * they undo, whose name comes from one of the replacements.
 */
const UNDO_BESIDE: readonly (readonly [pattern: RegExp, replacements: readonly string[]])[] = [
  [/([-_.])down(?=\.\w+$)/i, ['$1up', '$1UP']],
  [/([-_.])(?:undo|rollback|revert)(?=\.\w+$)/i, ['', '$1up', '$1do']],
  [/(?<=^|\/)(?:down|undo|rollbacks?|revert|verify)\//i, ['', 'up/', 'deploy/', 'migrations/']],
];

/** The first line of Sqitch's scripts that undo or only check a change. */
const SQITCH_HEADER = /^-- (?:Revert \S+ from|Verify \S+ on) pg\b/;

export function undoFiles(files: readonly SourceFile[]): SourceFile[] {
  const paths = new Set(files.map(pathOf));
  return files.filter((file) => {
    const path = pathOf(file);
    return (
      UNDO_NAMES.some((pattern) => pattern.test(path)) ||
      SQITCH_HEADER.test(file.text) ||
      UNDO_BESIDE.some(
        ([pattern, replacements]) =>
          pattern.test(path) && replacements.some((replacement) => paths.has(path.replace(pattern, replacement))),
      )
    );
  });
}
