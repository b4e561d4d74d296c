import type { SourceFile } from '../../../../model/catalog';
import { afterDependencies, type History } from './history';
import { baseName, folderOf, groupFiles, pathOf, SQL_FILE, withoutExtension } from './paths';

// Sqitch and Drizzle keep the order of their migrations in a file of its own. A script that this file does not list is
// still read, after the others, since it may be the new migration that the user wants to check.

const SQITCH_PLAN = /(?:^|\/)(?:sqitch|pg)\.plan$/;
const DRIZZLE_JOURNAL = /(?<=^|\/)(?:meta\/)?_journal\.json$/;
const DEPLOY_SCRIPT = /(?<=^|\/)deploy\//;

export const isPlanFile = (path: string): boolean => SQITCH_PLAN.test(path) || DRIZZLE_JOURNAL.test(path);

/** The scripts in a folder and its subfolders, by their names within it. */
function scriptsIn(folder: string, files: readonly SourceFile[]): Map<string, SourceFile> {
  const inside = files.filter((file) => pathOf(file).startsWith(folder) && SQL_FILE.test(file.name));
  return new Map(inside.map((file) => [withoutExtension(pathOf(file).slice(folder.length)), file]));
}

function planned(plan: SourceFile, names: readonly string[], scripts: ReadonlyMap<string, SourceFile>): History {
  const listed = names.flatMap((name) => scripts.get(name) ?? []);
  return { run: [...new Set([...listed, ...scripts.values()])], skipped: [plan] };
}

/** When a change is reworked, its earlier script is renamed after a tag that stands between the two. */
function sqitchScriptNames(plan: string, scripts: ReadonlyMap<string, SourceFile>): string[] {
  const entries: string[] = plan.match(/(?<=^[ \t]*\+?)[^\s%#+-][^\s[]*/gm) ?? [];
  return entries.flatMap((name, at) => {
    if (name.startsWith('@')) return [];
    const reworked = entries.indexOf(name, at + 1);
    const tags = entries.slice(at, Math.max(at, reworked)).filter((entry) => entry.startsWith('@'));
    return tags.map((tag) => name + tag).find((tagged) => scripts.has(tagged)) ?? name;
  });
}

export function sqitch(files: readonly SourceFile[]): History[] {
  return files
    .filter((file) => SQITCH_PLAN.test(pathOf(file)))
    .map((plan) => {
      const folder = folderOf(pathOf(plan));
      // Files that are opened one by one in the page come without their folders.
      const inDeploy = scriptsIn(`${folder}deploy/`, files);
      const scripts = inDeploy.size ? inDeploy : scriptsIn(folder, files);
      return planned(plan, sqitchScriptNames(plan.text, scripts), scripts);
    });
}

/** Without the plan, the `-- requires:` lines that Sqitch writes into each script give an order that works. */
export function sqitchWithoutPlan(files: readonly SourceFile[]): History[] {
  const scripts = files.filter(({ text }) => /^-- Deploy \S+/.test(text));
  const nameOf = (file: SourceFile): string =>
    withoutExtension(pathOf(file).split(DEPLOY_SCRIPT)[1] ?? baseName(pathOf(file)));
  const requiredBy = ({ text }: SourceFile): string[] => text.slice(0, 2000).match(/(?<=^-- requires: )\S+/gm) ?? [];
  const projects = groupFiles(scripts, (path) => (DEPLOY_SCRIPT.test(path) ? path.split(DEPLOY_SCRIPT)[0] : ''));
  return [...projects.values()]
    .filter((project) => project.some((file) => requiredBy(file).length))
    .map((project) => ({ run: afterDependencies(project, nameOf, requiredBy), skipped: [] }));
}

export function drizzle(files: readonly SourceFile[]): History[] {
  return files
    .filter((file) => DRIZZLE_JOURNAL.test(pathOf(file)))
    .map((journal) => {
      const tags = journal.text.match(/(?<="tag": ?")[^"]+/g) ?? [];
      return planned(journal, tags, scriptsIn(pathOf(journal).replace(DRIZZLE_JOURNAL, ''), files));
    });
}
