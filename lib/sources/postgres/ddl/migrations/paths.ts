import type { SourceFile } from '../../../../model/catalog';

/** A template is read as the SQL file that it becomes. Its own syntax is then reported as not read. */
export const withoutTemplateSuffix = (path: string): string =>
  path.replace(/(?<=\.sql)\.(?:j2|jinja2?|tmpl|tpl|erb|eex|hbs|ftl|liquid)$/i, '');

/** A file's name with forward slashes, also on Windows. */
export const pathOf = ({ name }: SourceFile): string => withoutTemplateSuffix(name.replaceAll('\\', '/'));

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** With its closing slash, or empty where the path has no folder. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

export const withoutExtension = (path: string): string => path.replace(/\.\w+$/, '');

export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

const collator = new Intl.Collator('en', { numeric: true });

/** Compares runs of digits as numbers, so that 2 comes before 10. */
export const compareNatural = (a: string, b: string): number => collator.compare(a, b) || compareText(a, b);

export const SQL_FILE = /\.(?:sql|ddl|pgsql|psql)$/i;

/** Groups files by a key, and leaves out those that have none. */
export function groupFiles(
  files: readonly SourceFile[],
  keyOf: (path: string) => string | undefined,
): Map<string, SourceFile[]> {
  const groups = new Map<string, SourceFile[]>();
  for (const file of files) {
    const key = keyOf(pathOf(file));
    if (key !== undefined && !groups.get(key)?.push(file)) groups.set(key, [file]);
  }
  return groups;
}
