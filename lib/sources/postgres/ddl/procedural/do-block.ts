import { type DoStmt, type Node, parsePlPgSQLSync } from 'libpg-query';
import { InputError, messageOf } from '../../../../errors';
import { sqlString } from '../../quote';
import { type Database, Refusal, refuse } from '../database/database';
import { constant, option, pick } from '../script/ast';
import { failed, parseText } from '../script/parser';
import { notePublicationsIn } from '../statements/publications';
import { checkCall } from './calls';
import { mentionsDdl, namesCalledIn, runsUnknownSql } from './code';
import { evaluateGuard } from './guards';

interface Expression {
  readonly PLpgSQL_expr?: { readonly query?: string };
}

interface Branch {
  readonly cond?: Expression;
  readonly stmts?: Step[];
}

interface Block {
  readonly body?: Step[];
  readonly exceptions?: { PLpgSQL_exception_block?: { exc_list?: { PLpgSQL_exception?: { action?: Step[] } }[] } };
}

/** The parts of PL/pgSQL's tree that are followed. */
interface Step {
  readonly PLpgSQL_stmt_block?: Block;
  readonly PLpgSQL_stmt_if?: {
    readonly cond?: Expression;
    readonly then_body?: Step[];
    readonly elsif_list?: { PLpgSQL_if_elsif?: Branch }[];
    readonly else_body?: Step[];
  };
  readonly PLpgSQL_stmt_execsql?: { readonly sqlstmt?: Expression };
  readonly PLpgSQL_stmt_perform?: { readonly expr?: Expression };
  readonly PLpgSQL_stmt_dynexecute?: { readonly query?: Expression };
  readonly PLpgSQL_stmt_return?: unknown;
  readonly PLpgSQL_stmt_raise?: unknown;
}

interface Run {
  readonly db: Database;
  /** The text of the whole block. */
  readonly code: string;
  readonly apply: (db: Database, node: Node) => void;
  /** Some statement of the block builds DDL as text, so any EXECUTE may be the one that runs it. */
  readonly buildsDdl: boolean;
  /** A RETURN has been reached, or may have been. */
  returned?: 'yes' | 'maybe';
}

const textOf = (expression: Expression | undefined): string => expression?.PLpgSQL_expr?.query ?? '';

/** Every piece of SQL within the steps. */
function queriesIn(steps: unknown): string[] {
  if (typeof steps !== 'object' || steps === null) return [];
  return 'PLpgSQL_expr' in steps ? [textOf(steps as Expression)] : Object.values(steps).flatMap(queriesIn);
}

function reportUnread(): never {
  throw new InputError('This DO block was not read: what it does to the schema is known only by running it.');
}

function parseExpression(expression: Expression | undefined): Node | undefined {
  const parsed = parseText(`SELECT ${textOf(expression)}`);
  const select = failed(parsed) ? undefined : pick(parsed[0], 'SelectStmt');
  return select?.fromClause ? undefined : pick(select?.targetList?.[0], 'ResTarget')?.val;
}

function execute(run: Run, sql: string): void {
  if (run.returned && mentionsDdl(sql)) reportUnread();
  // Changes to publications have been noted already, since most depend on what we cannot know.
  if (/^\s*\w+\s+publication\s/i.test(sql)) return;
  const parsed = parseText(sql);
  if (!failed(parsed)) for (const node of parsed) run.apply(run.db, node);
  else if (mentionsDdl(sql)) refuse(parsed.message);
}

/** Runs the steps, and says whether the server would have taken them. If not, they change nothing. */
function trySteps(run: Run, steps: readonly Step[] | undefined): boolean {
  const mark = run.db.mark();
  try {
    runSteps(run, steps);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    run.db.rollBack(mark);
    return false;
  }
}

/** Skips steps that may or may not run. If they hold DDL, the block cannot be read. */
function skipUnlessDdl(run: Run, steps: unknown): void {
  const tree = JSON.stringify(steps);
  if (queriesIn(steps).some(mentionsDdl) || (run.buildsDdl && tree.includes('PLpgSQL_stmt_dynexecute'))) reportUnread();
  if (tree.includes('"PLpgSQL_stmt_return"')) run.returned = 'maybe';
}

/**
 * One of these branches runs, and we cannot know which. That is harmless if none of them would change anything, as when
 * they only drop and add a foreign key.
 */
function tryBranches(run: Run, branches: readonly (readonly Step[] | undefined)[]): void {
  const before = run.db.mark();
  for (const steps of branches) {
    if (!queriesIn(steps).some(mentionsDdl)) skipUnlessDdl(run, steps ?? []);
    else if (!trySteps(run, steps) || run.db.mark() !== before) reportUnread();
    if (run.returned) run.returned = 'maybe';
  }
}

function runBranches(run: Run, branches: readonly Branch[], otherwise: readonly Step[] | undefined): void {
  for (const [i, { cond, stmts }] of branches.entries()) {
    const holds = evaluateGuard(run.db, parseExpression(cond), run.code);
    if (holds === false) continue;
    if (holds) runSteps(run, stmts);
    else tryBranches(run, [...branches.slice(i).map((branch) => branch.stmts), otherwise]);
    return;
  }
  runSteps(run, otherwise);
}

/** We know when a statement fails because an object exists or is missing, but not whether the server has an extension. */
const MAY_FAIL_UNSEEN = /\bcreate\s+extension\b/i;

function runBlock(run: Run, { body, exceptions }: Block): void {
  const handlers = exceptions?.PLpgSQL_exception_block?.exc_list?.map((each) => each.PLpgSQL_exception?.action) ?? [];
  if (!handlers.length) {
    runSteps(run, body);
    return;
  }
  const statements = queriesIn(body);
  const handlesWithDdl = queriesIn(handlers).some(mentionsDdl);
  const mayFailUnseen = statements.some((sql) => MAY_FAIL_UNSEEN.test(sql));
  const changesMore = statements.some((sql) => mentionsDdl(sql) && !MAY_FAIL_UNSEEN.test(sql));
  if (mayFailUnseen && changesMore) reportUnread();
  if (handlesWithDdl && (mayFailUnseen || handlers.length > 1 || !statements.every(mentionsDdl))) reportUnread();
  if (!trySteps(run, body)) runSteps(run, handlers[0]);
}

function runStep(run: Run, step: Step): void {
  const { PLpgSQL_stmt_block: block, PLpgSQL_stmt_if: choice, PLpgSQL_stmt_dynexecute: dynamic } = step;
  const sql = step.PLpgSQL_stmt_execsql?.sqlstmt ?? step.PLpgSQL_stmt_perform?.expr;
  if (block) runBlock(run, block);
  else if (choice) {
    const others = choice.elsif_list?.map((branch) => branch.PLpgSQL_if_elsif ?? {}) ?? [];
    runBranches(run, [{ cond: choice.cond, stmts: choice.then_body }, ...others], choice.else_body);
  } else if (sql) execute(run, textOf(sql));
  else if (dynamic) {
    const text = constant(parseExpression(dynamic.query));
    if (text !== undefined) execute(run, text);
    else skipUnlessDdl(run, step);
  } else if (step.PLpgSQL_stmt_return) run.returned = 'yes';
  else if (!step.PLpgSQL_stmt_raise) skipUnlessDdl(run, step);
}

function runSteps(run: Run, steps: readonly Step[] | undefined): void {
  for (const step of steps ?? []) if (run.returned !== 'yes') runStep(run, step);
}

/** Follows a block of plain DDL under IF guards and EXCEPTION handlers. */
export function doBlock(db: Database, { args }: DoStmt, apply: Run['apply']): void {
  const code = pick(option(args, 'as'), 'String')?.sval ?? '';
  if (runsUnknownSql({ body: code, parameters: [] })) reportUnread();
  for (const name of new Set(namesCalledIn(code))) checkCall(db, name);
  notePublicationsIn(db, code);
  if (!mentionsDdl(code)) return;
  if ((pick(option(args, 'language'), 'String')?.sval ?? 'plpgsql') !== 'plpgsql') reportUnread();
  let tree: { plpgsql_funcs?: { PLpgSQL_function?: { action?: Step } }[] };
  try {
    tree = parsePlPgSQLSync(`DO ${sqlString(code)}`) as typeof tree;
  } catch (error) {
    throw new InputError(`This DO block was not read: ${messageOf(error).slice(0, 200)}.`);
  }
  const block = tree.plpgsql_funcs?.[0]?.PLpgSQL_function;
  const buildsDdl = queriesIn(block).some((sql) => !/^(?:create|alter|drop)\s/i.test(sql) && mentionsDdl(sql));
  runStep({ db, code, apply, buildsDdl }, block?.action ?? reportUnread());
}
