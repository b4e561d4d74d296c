import { routeName } from '../answers/routes';
import type { QualifiedName } from '../model/types';
import { sqlComment } from '../review/exports/escape';
import { incompleteNotes } from '../review/exports/report-notes';
import { markAccepted } from '../review/unread';
import { sqlTable } from '../sources/postgres/quote';
import type { SourceStep } from '../tools/source-fixes';
import type { DeployedTable, Deployment } from './deployment';
import {
  countCheck,
  createPublication,
  DROP_GUARDS,
  doBlock,
  GUARDS,
  rightsCheck,
  SERVER_CHECKS,
  tableString,
} from './source-guards';

type Section = readonly [title: string, notes: readonly string[], statements: readonly string[]];

const comments = (lines: readonly string[]): string => lines.map(sqlComment).join('\n');
const ownTable = (table: QualifiedName): string => `pg_temp.own_table(${tableString(table)})`;
const guarded = (condition: string, sql: string): string => doBlock(`BEGIN IF ${condition} THEN\n${sql}\nEND IF; END`);

function identityStatement({ table, sets, sql }: SourceStep): string {
  return guarded(`pg_temp.${sets === 'full-identity' ? 'can_set_full' : 'lacks_identity'}(${ownTable(table)})`, sql);
}

const lockOf = ({ rewritesTable }: SourceStep): string =>
  `Lock: ACCESS EXCLUSIVE, while ${rewritesTable ? 'the whole table is rewritten' : 'the index is built'}.`;

function laterStatements({ later, whole }: DeployedTable): string {
  const isGuess = ({ sets, key = [], rewritesTable }: SourceStep): boolean =>
    sets === 'primary-key' &&
    !rewritesTable &&
    !whole.uniqueKeys.some(({ columns }) => columns.every((name) => key.includes(name)));
  const lines = later.flatMap((step) => [
    sqlComment(`${lockOf(step)}${isGuess(step) ? ' Check first that the key is unique.' : ''}`),
    // A name in the statement is on one line already, and must stay as it is.
    `-- ${step.sql}`,
  ]);
  return lines.join('\n');
}

function publicationSection({ publication: name, replicated }: Deployment): Section[] {
  if (!name) return [];
  const add = ({ whole }: DeployedTable): string =>
    guarded(
      `pg_temp.can_publish(${ownTable(whole)}, '${name}')`,
      `ALTER PUBLICATION ${name} ADD TABLE ONLY ${sqlTable(whole)};`,
    );
  const notes = [
    'Lock: SHARE UPDATE EXCLUSIVE on each table, briefly. It blocks neither reads nor writes.',
    'Columns are left out in the tool, since a column list here can make Postgres refuse updates.',
    'Other publications stay as they are, and no table is taken out of this one.',
  ];
  const statements = [createPublication(name), ...replicated.map(add), countCheck(name, replicated.length)];
  return [['The publication', notes, statements]];
}

function sectionsOf(deployment: Deployment): Section[] {
  const { review, tables, replicated, publication } = deployment;
  const identities = tables.flatMap(({ now }) => now.map(identityStatement));
  const isGuarded = publication !== undefined || identities.length > 0;
  const readable = replicated.map(({ whole }) => whole);
  return [
    [
      'Checks',
      ['They change nothing and lock no table. A check that fails gives a WARNING, and the script goes on.'],
      [...(review.cdc ? [SERVER_CHECKS] : []), rightsCheck(readable, review.cdc)],
    ],
    [
      'Guards',
      ['These temporary functions skip a statement that has run already or could stop writes.'],
      isGuarded ? [GUARDS] : [],
    ],
    [
      'Replica identities',
      [
        'Lock: ACCESS EXCLUSIVE on each table, briefly. It blocks reads and writes.',
        'With FULL, Postgres writes the whole old row to the WAL on every update and delete.',
      ],
      identities,
    ],
    [
      'Steps to run yourself',
      [
        'They block reads and writes for as long as they take, so they are commented out.',
        'Run them at a quiet time, and then make the plan again from the new schema.',
      ],
      tables.filter(({ later }) => later.length).map(laterStatements),
    ],
    ...publicationSection(deployment),
    ['Clean up', [], isGuarded ? [DROP_GUARDS] : []],
    [
      'Tables that this plan does not replicate',
      [],
      tables.flatMap(({ whole, obstacle }) => (obstacle ? sqlComment(`${sqlTable(whole)}: ${obstacle.title}.`) : [])),
    ],
  ];
}

/** The script for the source database. */
export function sourceSql(deployment: Deployment): string {
  const { review, problems } = deployment;
  const title = `${routeName(review.route)}: prepares the source database.`;
  if (review.route.from !== 'postgres') return `${comments([title, 'Only a Postgres source has steps here.'])}\n`;
  const head = comments([
    title,
    'Run it as the tables’ owner, on a direct connection, and read its warnings: psql -f source.sql',
    'It can be run again, as after a lock timeout. Inside one transaction it holds every lock to the end.',
    ...incompleteNotes(markAccepted(problems, review.choices)),
  ]);
  const sections = sectionsOf(deployment)
    .filter(([, , statements]) => statements.length)
    .map(
      ([name, notes, statements], at) => `${comments([`${at + 1}. ${name}`, ...notes])}\n\n${statements.join('\n')}`,
    );
  return `${[head, "SET client_encoding = 'UTF8';\nSET lock_timeout = '5s';", ...sections].join('\n\n')}\n`;
}
