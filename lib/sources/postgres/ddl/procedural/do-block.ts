import { type DoStmt, type Node, parsePlPgSQLSync } from 'libpg-query';
import { InputError, messageOf } from '../../../../errors';
import { sqlString } from '../../quote';
import { type Database, Refusal, refuse } from '../database/database';
import { identifiersIn } from '../database/names';
import { constant, findAll, option, pick } from '../script/ast';
import { failed, parseText } from '../script/parser';
import { followCalls, mentionsDdl } from './calls';
import { asksCatalog, evaluateGuard } from './guards';

interface Expression {
  readonly PLpgSQL_expr?: { readonly query?: string };
}

interface Branch {
  readonly cond?: Expression;
  readonly stmts?: Step[];
}

/** The parts of PL/pgSQL's tree that are followed. */
interface Step {
  readonly PLpgSQL_stmt_block?: {
    readonly body?: Step[];
    readonly exceptions?: { PLpgSQL_exception_block?: { exc_list?: { PLpgSQL_exception?: { action?: Step[] } }[] } };
  };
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

function unknowable(): never {
  throw new InputError('This DO block was not read: what it does to the schema is known only by running it.');
}

function parseExpression(expression: Expression | undefined): Node | undefined {
  const parsed = parseText(`SELECT ${textOf(expression)}`);
  const select = failed(parsed) ? undefined : pick(parsed[0], 'SelectStmt');
  return select?.fromClause ? undefined : pick(select?.targetList?.[0], 'ResTarget')?.val;
}

function execute(run: Run, sql: string): void {
  if (run.returned && mentionsDdl(sql)) unknowable();
  const parsed = parseText(sql);
  if (!failed(parsed)) for (const node of parsed) run.apply(run.db, node);
  else if (mentionsDdl(sql)) refuse(parsed.message);
}

/** Runs the steps, and says whether the server would have taken them. If not, they change nothing. */
function attempt(run: Run, steps: readonly Step[] | undefined): boolean {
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

/** Steps that may or may not run. That is harmless unless they hold DDL. */
function passOver(run: Run, steps: unknown): void {
  const tree = JSON.stringify(steps);
  if (queriesIn(steps).some(mentionsDdl) || (run.buildsDdl && tree.includes('PLpgSQL_stmt_dynexecute'))) unknowable();
  if (tree.includes('"PLpgSQL_stmt_return"')) run.returned = 'maybe';
}

/** DDL that is safe to take as run under a guard on the catalogs: it adds what is missing, or drops a constraint. */
const IDEMPOTENT =
  /^(?:create\s|drop\s+index\s|alter\s+(?:table|type|domain)\s[^;]{0,300}?\s(?:add|drop\s+constraint)\s)/i;

function isPlainGuard(guard: Node | undefined, steps: readonly Step[] | undefined): boolean {
  const statements = queriesIn(steps).filter(mentionsDdl);
  const negated = pick(guard, 'BoolExpr')?.boolop === 'NOT_EXPR';
  return (
    asksCatalog(guard) &&
    findAll(guard, 'SubLink').some(({ subLinkType }) => subLinkType === 'EXISTS_SUBLINK') &&
    statements.every((sql) => IDEMPOTENT.test(sql.replace(/^'/, '')) && (negated || /\bdrop\s/i.test(sql)))
  );
}

function runBranches(run: Run, branches: readonly Branch[], otherwise: readonly Step[] | undefined): void {
  for (const [i, { cond, stmts }] of branches.entries()) {
    const guard = parseExpression(cond);
    const holds = evaluateGuard(run.db, guard);
    if (holds === false) continue;
    if (holds) runSteps(run, stmts);
    else {
      const plain = isPlainGuard(guard, stmts) && queriesIn(stmts).some(mentionsDdl);
      passOver(run, [branches.slice(plain ? i + 1 : i), otherwise]);
      if (plain) attempt(run, stmts);
    }
    return;
  }
  runSteps(run, otherwise);
}

function runStep(run: Run, step: Step): void {
  const { PLpgSQL_stmt_block: block, PLpgSQL_stmt_if: choice, PLpgSQL_stmt_dynexecute: dynamic } = step;
  const sql = step.PLpgSQL_stmt_execsql?.sqlstmt ?? step.PLpgSQL_stmt_perform?.expr;
  if (block) {
    const handler = block.exceptions?.PLpgSQL_exception_block?.exc_list?.[0]?.PLpgSQL_exception;
    if (!handler) runSteps(run, block.body);
    else if (!attempt(run, block.body)) runSteps(run, handler.action);
  } else if (choice) {
    const others = choice.elsif_list?.map((branch) => branch.PLpgSQL_if_elsif ?? {}) ?? [];
    runBranches(run, [{ cond: choice.cond, stmts: choice.then_body }, ...others], choice.else_body);
  } else if (sql) execute(run, textOf(sql));
  else if (dynamic) {
    const text = constant(parseExpression(dynamic.query));
    if (text !== undefined) execute(run, text);
    else passOver(run, step);
  } else if (step.PLpgSQL_stmt_return) run.returned = 'yes';
  else if (!step.PLpgSQL_stmt_raise) passOver(run, step);
}

function runSteps(run: Run, steps: readonly Step[] | undefined): void {
  for (const step of steps ?? []) if (run.returned !== 'yes') runStep(run, step);
}

/** A block with the first and without the second takes its statements from data. */
const RUNS_A_VARIABLE = /\bexecute\s+[\w.]+\s*;/i;
const QUOTED_STATEMENT =
  /['$]\s{0,99}(?:create|alter|drop|grant|revoke|comment|select|insert|update|delete|truncate|refresh)\s/i;

/** Follows a block of plain DDL under IF guards and EXCEPTION handlers. */
export function doBlock(db: Database, { args }: DoStmt, apply: Run['apply']): void {
  const code = pick(option(args, 'as'), 'String')?.sval ?? '';
  if (RUNS_A_VARIABLE.test(code) && !QUOTED_STATEMENT.test(code)) unknowable();
  if (!mentionsDdl(code)) {
    const calls = identifiersIn(code).filter((name) => db.functions.get(name) === 'ddl');
    followCalls(
      db,
      calls.map((sval): Node => ({ FuncCall: { funcname: [{ String: { sval } }] } })),
    );
    return;
  }
  if ((pick(option(args, 'language'), 'String')?.sval ?? 'plpgsql') !== 'plpgsql') unknowable();
  let tree: { plpgsql_funcs?: { PLpgSQL_function?: { action?: Step } }[] };
  try {
    tree = parsePlPgSQLSync(`DO ${sqlString(code)}`) as typeof tree;
  } catch (error) {
    throw new InputError(`This DO block was not read: ${messageOf(error).slice(0, 200)}.`);
  }
  const block = tree.plpgsql_funcs?.[0]?.PLpgSQL_function;
  const buildsDdl = queriesIn(block).some((sql) => !/^(?:create|alter|drop)\s/i.test(sql) && mentionsDdl(sql));
  runStep({ db, apply, buildsDdl }, block?.action ?? unknowable());
}
