import { sqlName } from '../../quote';

// Migration tools rewrite a script before they send it to Postgres. These functions do the same, and keep every line
// where it is, so that problems have the right line numbers.

const blank = (text: string): string => text.replace(/.+/g, '');

const PLAY_MARK = /^(?:#|--).*!(Ups|Downs)\b.*/gm;

/** Play runs only what follows `!Ups`. There, `;;` stands for a semicolon that does not end the statement. */
function fromPlay(text: string): string {
  const [before = '', ...sections] = text.split(PLAY_MARK);
  if (!sections.length) return text;
  const kept = sections.map((part, at) => {
    if (at % 2 === 0) return '';
    return sections[at - 1] === 'Ups' ? `;${part.replace(/^#.*/gm, '').replaceAll(';;', ';')};` : blank(part);
  });
  return blank(before) + kept.join('');
}

const UP_HEADING = /^--[-=#@* ]*up(?: migration\b.*|[-=:* ]*)$/im;
const DOWN_HEADING = /^--[-=#@* ]*down(?: migration\b.*|[-=:* ]*)$/im;
const DOWN_SECTION = new RegExp(`${DOWN_HEADING.source}[^]*?(?=${UP_HEADING.source}|$(?![^]))`, 'gim');

/** A comment such as `-- Down` could mean anything, so it starts a down section only in a file that has `-- Up` too. */
function withoutDownSections(text: string): string {
  return UP_HEADING.test(text) ? text.replace(DOWN_SECTION, (section) => `;${blank(section)}`) : text;
}

const CHANGESET = /^(?=[ \t]*--[ \t]*changeset[ \t]+\S.*:)/im;
const IGNORED_LINES = /^--[ \t]*ignoreLines:start[\s\S]*?(?:^--[ \t]*ignoreLines:end|$(?![\s\S]))/gim;

function attribute(line: string, name: string): string | undefined {
  const [, quoted, plain] = new RegExp(String.raw`\s${name}:(?:"([^"]*)"|(\S+))`, 'i').exec(line) ?? [];
  return quoted ?? plain;
}

/** `dbms` lists the systems that a changeset is for, or with `!` those that it is not for. */
function isForPostgres(line: string): boolean {
  const systems = attribute(line, 'dbms')?.toLowerCase().split(/, */) ?? [];
  if (systems.includes('!postgresql')) return false;
  return systems.includes('postgresql') || systems.includes('all') || systems.every((name) => name.startsWith('!'));
}

/** The end of a changeset ends its last statement, and so does its own delimiter. */
function fromChangeset(changeset: string): string {
  const [heading = ''] = changeset.split('\n', 1);
  if (!isForPostgres(heading) || attribute(heading, 'ignore') === 'true') return blank(changeset);
  const delimiter = attribute(heading, 'endDelimiter')?.replace(/\\[nrs][*+]?|(?<=[^$])\$$|\\/g, '');
  const endsStatement = (line: string): boolean =>
    !!delimiter && (/^\w|^\/$/.test(delimiter) ? line.trim() === delimiter : line.trimEnd().endsWith(delimiter));
  const lines = changeset.split('\n').map((line) => {
    if (/^\s*--\s*rollback\b/i.test(line)) return '';
    return endsStatement(line) ? `${line.trimEnd().slice(0, -(delimiter?.length ?? 0))};` : line;
  });
  return `;${lines.join('\n')}`;
}

function fromLiquibase(text: string): string {
  if (!CHANGESET.test(text)) return text;
  return text.replace(IGNORED_LINES, blank).split(CHANGESET).map(fromChangeset).join('');
}

const DEFAULT_SCHEMA = ['flyway:defaultSchema', 'database.defaultSchemaName'];
const PLACEHOLDER = /\$\{([\w:.-]{1,200})\}/g;
const QUOTED_OR_NAME_WITH_PLACEHOLDER = /--.*|'[^']*'|"[^"]*"|(?<![\w$])(?:\w*\$\{[\w:.-]{1,200}\}){1,9}\w*/g;

/**
 * Fills in the default schema and Liquibase's properties. Any other placeholder gets its value from a configuration that
 * we do not have, so it stays in the name as it is written.
 */
function withPlaceholders(text: string): string {
  if (!text.includes('${')) return text;
  const values = new Map(DEFAULT_SCHEMA.map((name) => [name, 'public']));
  for (const line of text.match(/^--[ \t]*property\s.*/gim)?.filter(isForPostgres) ?? []) {
    const name = attribute(line, 'name') ?? '';
    if (!values.has(name)) values.set(name, attribute(line, 'value') ?? '');
  }
  return text
    .replace(PLACEHOLDER, (placeholder, name: string) => values.get(name) ?? placeholder)
    .replace(QUOTED_OR_NAME_WITH_PLACEHOLDER, (part) => (/^[-'"]/.test(part) ? part : sqlName(part)));
}

/** The SQL that a migration tool would send for a script. Plain SQL comes back as it is. */
export function migrationToSql(text: string): string {
  return withPlaceholders(fromLiquibase(withoutDownSections(fromPlay(text))));
}

/** The offsets of the Liquibase changesets that are skipped, without an error, if a query gives the wrong result. */
export function conditionalChangesets(sql: string): { start: number; text: string }[] {
  const changesets = sql.matchAll(/^;[ \t]*--[ \t]*changeset\b.*(?:\r?\n(?!;[ \t]*--[ \t]*changeset\b).*)*/gim);
  return [...changesets]
    .filter(([text]) => /^--[ \t]*preconditions\b.*\bonFail:"?(?:MARK_RAN|CONTINUE)/im.test(text))
    .map((match) => ({ start: match.index, text: match[0] }));
}
