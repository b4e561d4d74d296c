import type { TransactionStmt, VariableSetStmt } from 'libpg-query';
import { type Database, DEFAULT_PATH, refuse } from '../database/database';
import { constant } from '../script/ast';
import { dropAll } from './drop';

/** pg_dump empties the path. What a user writes below a dump is meant for the usual one. */
function usable(names: readonly string[]): readonly string[] {
  const path = names.filter((name) => name !== '' && name !== '$user' && name !== 'pg_catalog');
  return path.length ? path.slice(0, 100) : DEFAULT_PATH;
}

export function setPath(db: Database, names: readonly string[], local: boolean): void {
  db.set(db, 'localPath', local ? usable(names) : undefined);
  if (!local) db.set(db, 'sessionPath', usable(names));
}

/** The search path that a SET or RESET gives, if it is about that. */
function pathIn({ kind, name, args }: VariableSetStmt, initial: readonly string[]): readonly string[] | undefined {
  if (kind === 'VAR_RESET_ALL') return initial;
  if (name?.toLowerCase() !== 'search_path' || kind === 'VAR_SET_CURRENT') return undefined;
  return args?.map((node) => constant(node) ?? '') ?? initial;
}

export function setVariable(db: Database, statement: VariableSetStmt): void {
  const path = pathIn(statement, db.defaultPath);
  if (path) setPath(db, path, statement.is_local === true);
}

export function setDatabaseDefault(db: Database, statement: VariableSetStmt = {}): void {
  const path = pathIn(statement, DEFAULT_PATH);
  if (path) db.set(db, 'defaultPath', usable(path));
}

export function commit(db: Database): void {
  if (db.droppedOnCommit.length) {
    dropAll(db, new Set(db.droppedOnCommit.map(({ rowType }) => rowType)), true);
    db.droppedOnCommit = [];
  }
  if (db.savepoints.length) db.savepoints.length = 0;
  db.localPath = undefined;
  db.commit();
}

export function discardTemporary(db: Database): void {
  dropAll(db, new Set(db.temporary.types.values()), true);
  for (const member of [...db.temporary.relations.values()]) db.unlist(member);
}

/** Each file runs in a session of its own, as a migration must be able to. An open transaction counts as committed. */
export function endSession(db: Database): void {
  discardTemporary(db);
  commit(db);
  db.sessionPath = db.defaultPath;
}

export function transact(db: Database, { kind, savepoint_name: name, chain }: TransactionStmt): void {
  const { savepoints } = db;
  const begin = (): unknown => savepoints.length || savepoints.push({ mark: db.mark() });
  switch (kind) {
    case 'TRANS_STMT_BEGIN':
    case 'TRANS_STMT_START':
      begin();
      break;
    // Migration tools open the transaction themselves, so a savepoint may come without a BEGIN.
    case 'TRANS_STMT_SAVEPOINT':
      begin();
      savepoints.push({ name, mark: db.mark() });
      break;
    case 'TRANS_STMT_RELEASE':
    case 'TRANS_STMT_ROLLBACK_TO': {
      const at = savepoints.findLastIndex((savepoint) => savepoint.name === name);
      const { mark } = savepoints[at] ?? refuse(`savepoint "${name}" does not exist`);
      if (kind === 'TRANS_STMT_ROLLBACK_TO') db.rollBack(mark);
      savepoints.length = kind === 'TRANS_STMT_RELEASE' ? at : at + 1;
      break;
    }
    default:
      if (kind === 'TRANS_STMT_ROLLBACK') db.rollBack(savepoints[0]?.mark ?? db.mark());
      commit(db);
      if (chain) begin();
  }
}
