import { baseName, genericType } from '../../model/types';
import { replaceOncePerRow } from '../../rules/once-per-row';
import { sqlString } from '../../sources/postgres/quote';
import { sqlComment } from '../exports/escape';
import { anyOf, type CheckedColumn } from './checks';
import { LARGE_VALUE_TEST, VALUE } from './scan-sql';
import { type Share, STAGES, type Stage, withSharedWork } from './shared-work';

/** The audit's tests and its kinds of column. Each is numbered on first use, and written once. */
export interface Definitions {
  /** The numbers of the kinds of a table's columns. */
  readonly kindsOf: (columns: readonly CheckedColumn[]) => number[];
  readonly sql: () => string;
}

/** SQL texts in order of first use, each with the comments of all its uses. */
type Numbered = Map<string, { readonly number: number; readonly comments: Set<string> }>;

function numberOf(known: Numbered, sql: string, comment: string): number {
  const entry = known.get(sql) ?? { number: known.size + 1, comments: new Set<string>() };
  known.set(sql, entry);
  entry.comments.add(comment);
  return entry.number;
}

function dollarQuoted(body: string): string {
  let tag = '$sql$';
  for (let n = 0; body.includes(tag); n++) tag = `$sql${n}$`;
  return `${tag} ${body} ${tag}`;
}

function settingsSql(known: Numbered, name: string, quote: (sql: string) => string): string {
  const lines = [...known].flatMap(([sql, { number, comments }]) => [
    ...[...comments].map(sqlComment),
    `SET typeatlas.${name}_${number} = ${quote(sql)};`,
  ]);
  return lines.join('\n');
}

/** A cast of these to text differs from what Postgres prints. */
const CAST_DIFFERS = new Set(['bool', 'bpchar', 'char', 'cidr', 'inet', 'xml']);

const SHARED_COMMENTS: Readonly<Record<Stage, string>> = {
  text: 'the value as text',
  shared: 'a part of several tests',
  found: 'whether some element meets each of these tests',
  guard: 'the number of the first of these cases that holds',
};

/** A column's tests, with what they have in common handed to `share`. */
function testsOf({ type, checks }: CheckedColumn, share: Share | undefined): string[] {
  if (!share) return checks.map(({ test }) => replaceOncePerRow(test, (expression) => expression));
  const predicates = checks.flatMap((check) => check.predicates);
  const castPrints = !CAST_DIFFERS.has(baseName(genericType(type)) ?? '');
  const written = withSharedWork(predicates, VALUE, share, { castPrints });
  return checks.map(({ test, predicates: { length } }) => (length ? anyOf(written.splice(0, length)) : test));
}

/** A select list has at most 1,664 entries. In a table that would need more, the tests share nothing. */
const WIDEST_SELECT = 1660;

/** How many entries of a select list the column takes with its shared expressions. */
function widthOf(column: CheckedColumn): number {
  const shared: Numbered = new Map();
  testsOf(column, (stage, expression) => `${stage}_${numberOf(shared, expression, stage)}`);
  return 1 + shared.size;
}

export function createDefinitions(): Definitions {
  const tests: Numbered = new Map();
  const kinds: Numbered = new Map();
  const byChecks = new Map<string, { width: number; kinds: Map<boolean, number> }>();

  function defineKind(column: CheckedColumn, shares: boolean): number {
    const shared = new Map<number, readonly [order: number, name: string, test: number]>();
    const share: Share = (stage, expression) => {
      const number = numberOf(tests, expression, `${stage}: ${SHARED_COMMENTS[stage]}, computed once for each row.`);
      shared.set(number, [STAGES.indexOf(stage), stage, number]);
      return `${stage}_${number}_{n}`;
    };
    const written = testsOf(column, shares ? share : undefined);
    const checks = column.checks.map(({ id, finding, title, test }, at) => {
      const number = numberOf(tests, written[at] ?? test, `${title} [${finding}]`);
      return [id, finding, number, ...(test === LARGE_VALUE_TEST ? ['estimate'] : [])];
    });
    const kind = JSON.stringify({ checks, shared: shared.size ? [...shared.values()] : undefined });
    return numberOf(kinds, kind, checks.length ? column.sourceType : 'A column with nothing to count');
  }

  return {
    kindsOf(columns) {
      const known = columns.map((column) => {
        const key = column.checks.map(({ id }) => id).join();
        const alike = byChecks.get(key) ?? { width: widthOf(column), kinds: new Map<boolean, number>() };
        byChecks.set(key, alike);
        return { column, ...alike };
      });
      const shares = known.reduce((sum, { width }) => sum + width, 0) <= WIDEST_SELECT;
      return known.map(({ column, kinds: numbers }) => {
        const number = numbers.get(shares) ?? defineKind(column, shares);
        numbers.set(shares, number);
        return number;
      });
    },
    sql: () => `-- The tests. In each, ${VALUE} is a column's value, and a name such as text_1_{n} stands for test 1.

${settingsSql(tests, 'test', dollarQuoted)}

-- The kinds of column. Each check is [its id, its finding, the number of its test].

${settingsSql(kinds, 'kind', sqlString)}
`,
  };
}
