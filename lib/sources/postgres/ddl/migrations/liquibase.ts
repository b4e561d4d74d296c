import type { SourceFile } from '../../../../model/catalog';
import type { History } from './history';
import { baseName, compareText, folderOf, groupFiles, pathOf } from './paths';

// A Liquibase changelog in XML, YAML or JSON lists the files to run. Only those lists are read here: a change that the
// changelog describes itself is not SQL, and the reader reports it.

export const CHANGELOG_FILE = /\.(?:xml|ya?ml)$|change-?log[^/]*\.json$|changelogs?\/.*\.json$/i;

const COMMENT_OR_ROLLBACK = /<!--.*?(?:-->|$)|<rollback\b[^>]*(?<!\/)>.*?(?:<\/rollback>|$)/gs;
const YAML_COMMENT_OR_ROLLBACK = /^[ \t]*#.*|^( *)rollback:.*(?:\r?\n\1[ -].*)*/gm;
const JSON_ROLLBACK = /"rollback":\s*(?:\[[^\]]*\]|\{[^}]*\})/g;
const REFERENCE =
  /\b(include|includeAll|sqlFile)\b[^<>{}]{0,300}?\{?[^<>{}]{0,300}?\b(?:file|path)"?\s*[=:]\s*["']?([^\s"',}]+)/g;
const OWN_CHANGE =
  /(?:<|^[\s-]{0,99}"?|\{\s?")(?:sql|customChange|(?:create|drop|rename)(?:Table|Index)|(?:add|drop|rename|merge)Columns?|modifyDataType|(?:add|drop)(?:PrimaryKey|UniqueConstraint|NotNullConstraint|DefaultValue|AutoIncrement|LookupTable))\b/m;

export function isChangelog(file: SourceFile): boolean {
  return CHANGELOG_FILE.test(pathOf(file)) && file.text.slice(0, 5000).includes('databaseChangeLog');
}

function forwardPart({ text }: SourceFile): string {
  return text.replace(COMMENT_OR_ROLLBACK, '').replace(YAML_COMMENT_OR_ROLLBACK, '').replace(JSON_ROLLBACK, '');
}

/** A reference is relative to the changelog or to a class path that we cannot know, so it is matched by its end. */
function referencesIn(text: string): { isFolder: boolean; path: string }[] {
  return [...text.matchAll(REFERENCE)].map(([, kind, path = '']) => ({
    isFolder: kind === 'includeAll',
    path: path.replace(/^(?:classpath\*?:)?(?:\.{0,2}\/)*|\/$/g, ''),
  }));
}

/** Gives a function that finds the files that a changelog's text refers to, and the references that match no file. */
function resolver(files: readonly SourceFile[]): (text: string, from: SourceFile) => (SourceFile | string)[] {
  const byBaseName = groupFiles(files, baseName);
  const inFolder = (folder: string): SourceFile[] =>
    files.filter((file) => `/${pathOf(file)}`.includes(`/${folder}/`)).sort((a, b) => compareText(a.name, b.name));
  return (text, from) =>
    referencesIn(text).flatMap(({ isFolder, path }): (SourceFile | string)[] => {
      const namesakes = byBaseName.get(baseName(path)) ?? [];
      const best =
        namesakes.find((file) => pathOf(file) === folderOf(pathOf(from)) + path) ??
        namesakes.find((file) => `/${pathOf(file)}`.endsWith(`/${path}`));
      const found = isFolder ? inFolder(path).concat(inFolder(baseName(path))) : best ? [best] : namesakes.slice(0, 1);
      return found.length ? found : [path];
    });
}

/** What cannot be read of a changelog, if anything. */
export function changelogProblem(changelog: SourceFile, files: readonly SourceFile[]): string | undefined {
  const text = forwardPart(changelog);
  if (OWN_CHANGE.test(text)) {
    return 'The changes that this Liquibase changelog describes itself were not read. Give the output of pg_dump --schema-only instead.';
  }
  const missing = resolver(files)(text, changelog).filter((found) => typeof found === 'string');
  if (!missing.length) return undefined;
  return `This Liquibase changelog includes files that were not given (${missing.slice(0, 3).join(', ')}): give the folder that holds them all.`;
}

export function liquibase(files: readonly SourceFile[]): History[] {
  const changelogs = files.filter(isChangelog);
  if (!changelogs.length) return [];
  const resolve = resolver(files);
  const filesIn = (text: string, from: SourceFile): SourceFile[] =>
    resolve(text, from).flatMap((found) => (typeof found === 'string' || found === from ? [] : found));
  const includes = new Map(changelogs.map((each) => [each, filesIn(forwardPart(each), each)]));
  const included = new Set([...includes.values()].flat());
  const run = new Set<SourceFile>();
  const pending = changelogs.filter((changelog) => !included.has(changelog)).reverse();
  for (let file = pending.pop(); file; file = pending.pop()) {
    if (!run.has(file)) pending.push(...(includes.get(file) ?? []).toReversed());
    run.add(file);
  }
  // What is named only in a rollback or in a comment is not run.
  const named = new Set(changelogs.flatMap((changelog) => filesIn(changelog.text, changelog)));
  return [{ run: [...run], skipped: [...named].filter((file) => !run.has(file)) }];
}
