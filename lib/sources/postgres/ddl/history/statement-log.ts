import type { Node } from 'libpg-query';
import { digestOf } from '../../../../model/digest';
import type { StatementPlace } from '../../../../model/history';
import { findAll, lastString, pick } from '../script/ast';

export interface LoggedStatement extends StatementPlace {
  readonly node: Node;
  /** It is part of a dump or a description, so it shows a result and not the way there. */
  readonly inSnapshot: boolean;
  readonly failed: boolean;
}

/** Comments, white space, strings, quoted names and words. Any other character is a token by itself. */
const TOKEN =
  /--[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)|\s+|[eE]'(?:[^'\\]+|\\[\s\S]|'')*'?|'[^']*'?|"[^"]*"?|[\w\u0080-\uffff]+|./gs;

/** A longer text is not a statement that can be read, and its tokens would take too much memory. */
const MAX_NORMALIZED = 4 * 1024 * 1024;

/** A statement without its comments, layout and letter case. A body in dollar quotes counts as SQL too. */
function normalize(sql: string): string {
  if (sql.length > MAX_NORMALIZED) return sql;
  const tokens = (sql.match(TOKEN) ?? []).filter((token) => !/^(?:--|\/\*|\s)/.test(token));
  if (tokens.at(-1) === ';') tokens.pop();
  return tokens
    .map((token) => (/^[eE]?['"]/.test(token) ? token.replace(/\r\n?/g, '\n') : token.toLowerCase()))
    .join(' ');
}

const CONTEXT = new Set([
  'TransactionStmt',
  'VariableSetStmt',
  'DiscardStmt',
  'CreateFunctionStmt',
  'ViewStmt',
  'CommentStmt',
  'GrantStmt',
  'CreateTrigStmt',
]);
const DROPS_CONTEXT = /^OBJECT_(?:VIEW|FUNCTION|PROCEDURE|TRIGGER|POLICY)$/;

/**
 * Whether a statement changes no table and at most sets the scene for those that do. A review does not record such
 * statements, so editing a view or a function in place is not an edit of the history.
 */
export function isContext(node: Node): boolean {
  if ('SelectStmt' in node) return findAll(node, 'FuncCall').some((call) => lastString(call.funcname) === 'set_config');
  return (
    Object.keys(node).some((tag) => CONTEXT.has(tag)) || DROPS_CONTEXT.test(pick(node, 'DropStmt')?.removeType ?? '')
  );
}

/** The statements of a reading in order, each with its digest. */
export class StatementLog {
  /** The statements of each session, which is one file. */
  readonly sessions: LoggedStatement[][] = [[]];
  private readonly counts = new Map<string, number>();

  /** Repeats of the `earlier` digests are counted on from them. */
  constructor(private readonly earlier: readonly string[] = []) {
    for (const digest of earlier) this.count(digest.split('.')[0] ?? '');
  }

  private count(digest: string): string {
    const count = (this.counts.get(digest) ?? 0) + 1;
    this.counts.set(digest, count);
    return count === 1 ? digest : `${digest}.${count}`;
  }

  /** The digest of one more statement with this text. */
  nextDigest(sql: string): string {
    return this.count(digestOf(normalize(sql)));
  }

  add(statement: LoggedStatement): void {
    this.sessions.at(-1)?.push(statement);
  }

  endSession(): void {
    this.sessions.push([]);
  }

  /** Those that can change a table or its rows. */
  statements(): LoggedStatement[] {
    return this.sessions.flat().filter(({ node }) => !isContext(node));
  }

  digests(): string[] {
    return [...new Set([...this.earlier, ...this.statements().map(({ digest }) => digest)])];
  }
}
