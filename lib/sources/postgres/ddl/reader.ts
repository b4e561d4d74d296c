import type { Node } from 'libpg-query';
import type { Catalog, Problem, SchemaReading, Table } from '../../../model/catalog';
import type { Publication } from '../../../model/publication';
import { type DeclaredType, keyOf } from '../../../model/types';
import { foldChunks } from '../extension-tables';
import { formatName } from '../format-type';
import { Database } from './database/database';
import { byName, toCatalog } from './database/to-catalog';
import type { StatementLog } from './history/statement-log';
import { compareText } from './migrations/paths';
import { fold } from './statements/fold';
import { publicationsOf } from './statements/publications';
import { endSession } from './statements/session';

export const MAX_PROBLEMS = 1000;

type Place = Pick<Problem, 'file' | 'line'>;

/** What a reading has found so far: the databases that the script connects to, and the problems. */
export class Reader {
  db = new Database();
  readonly problems: Problem[] = [];
  /** The file that is being read. */
  file = '';
  /** Some file shows a database as it stands: a dump, psql's descriptions, a column list or the catalog query's result. */
  isSnapshot = false;
  /** How many statements have set out to create a table. */
  tables = 0;
  private readonly databases = new Map<string | undefined, { db: Database; place?: Place }>([
    [undefined, { db: this.db }],
  ]);

  /** The SQL file that is being read is a dump. */
  inDump = false;
  private statement?: { readonly text: string; digest?: string };

  /** With a log, statements are listed in it and problems get a digest. */
  constructor(public log?: StatementLog) {}

  /** What is run or reported from now on belongs to this text. */
  startStatement(text: string): void {
    this.statement = { text };
  }

  /** The digest of the current statement, or without one of the `fallback`. */
  private digest(log: StatementLog, fallback: () => string): string {
    if (!this.statement) return log.nextDigest(fallback());
    this.statement.digest ??= log.nextDigest(this.statement.text);
    return this.statement.digest;
  }

  /** Applies one statement. Gives the problem, if there is one, without reporting it. */
  run(node: Node, line: () => number): string | undefined {
    const { db, log, file } = this;
    if ('CreateStmt' in node) this.tables++;
    if (!log) return fold(db, node);
    const place = { digest: this.digest(log, () => JSON.stringify(node)), file, line: line() };
    if (db.tracker) db.tracker.statement = place;
    const problem = fold(db, node);
    log.add({ ...place, node, inSnapshot: this.inDump || !this.statement, failed: problem !== undefined });
    return problem;
  }

  endSession(): void {
    this.statement = undefined;
    this.log?.endSession();
    endSession(this.db);
  }

  private problem(place: Place, message: string): Problem {
    return { ...place, message, ...(this.log && { digest: this.digest(this.log, () => message) }) };
  }

  report(line: number, message: string): void {
    const { file, problems } = this;
    if (problems.length < MAX_PROBLEMS) problems.push(this.problem({ file, line }, message));
    else if (problems.length === MAX_PROBLEMS) {
      // This has no digest, so that it cannot be accepted: it would hide every later problem.
      problems.push({ file, line, message: 'There are more problems from here on: only the first 1,000 are listed.' });
    }
  }

  /** psql's `\connect`. The first name that is given is taken to be that of the database read so far. */
  connect(name: string, line: number): void {
    this.endSession();
    const entry = this.databases.get(name) ?? {
      db: this.databases.delete(undefined) ? this.db : new Database(),
      place: { file: this.file, line },
    };
    this.databases.set(name, entry);
    this.db = entry.db;
  }

  /** The catalog has no place for databases, so their tables are listed together. */
  finish(): SchemaReading {
    const problems = [...this.problems];
    const tables = new Map<string, Table>();
    const types = new Map<string, DeclaredType>();
    const publications: Publication[] = [];
    for (const [database, { db, place = { file: this.file, line: 1 } }] of this.databases) {
      const found = toCatalog(db);
      publications.push(...publicationsOf(db));
      for (const type of found.types) if (!types.has(keyOf(type))) types.set(keyOf(type), type);
      const repeated = found.tables.filter((table) => tables.has(keyOf(table)) || !tables.set(keyOf(table), table));
      if (repeated[0]) {
        const names = formatName(repeated[0]) + (repeated.length > 1 ? ` and ${repeated.length - 1} more` : '');
        const message = `Tables of the database "${database}" whose names an earlier database also has were left out (${names}): dump each database by itself.`;
        problems.push(this.problem(place, message));
      }
      if (found.tooDeep !== undefined) {
        problems.push(this.problem(place, `The type "${found.tooDeep}" is over the limit of 1,000 levels of nesting.`));
      }
    }
    const catalog: Catalog = {
      from: 'postgres',
      tables: foldChunks([...tables.values()]).sort(byName),
      types: [...types.values()].sort(byName),
      ...(publications.length > 0 && { publications: publications.sort((a, b) => compareText(a.name, b.name)) }),
    };
    return { catalog, problems, ...(this.log && { digests: this.log.digests() }) };
  }
}
