import { baseName, genericType } from '../../model/types';
import { replaceOncePerRow } from '../../rules/once-per-row';
import { sqlString } from '../../sources/postgres/quote';
import { sqlComment } from '../escape';
import type { CheckedColumn } from './checks';
import { LARGE_VALUE_TEST, TEXT, VALUE } from './scan-sql';

/** The audit's tests and its kinds of column. Each is numbered on first use, and written once. */
export interface Definitions {
  /** The number of a column's kind. With `share`, what its tests have in common is computed once for a row. */
  readonly kindOf: (column: CheckedColumn, share: boolean) => number;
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
const CAST_TO_TEXT = /value_\{n\}::text(?![\w[])/g;

/** A column's tests with one spelling of its text, which is `TEXT` if it is worth computing only once. */
function withSharedText({ type, checks }: CheckedColumn, share: boolean): string[] {
  const castPrints = !CAST_DIFFERS.has(baseName(genericType(type)) ?? '');
  const tests = checks.map(({ test }) =>
    castPrints ? test.replaceAll(`concat(${VALUE})`, `coalesce(${VALUE}::text, '')`) : test,
  );
  const uses = tests.join().match(CAST_TO_TEXT)?.length ?? 0;
  return share && uses > 1 ? tests.map((test) => test.replace(CAST_TO_TEXT, TEXT)) : tests;
}

export function createDefinitions(): Definitions {
  const tests: Numbered = new Map();
  const kinds: Numbered = new Map();
  const kindsByChecks = new Map<string, number>();

  function defineKind(column: CheckedColumn, share: boolean): number {
    const shared = new Set<number>();
    const hoist = (expression: string): string => {
      // An expression about an array's element cannot leave its subquery.
      if (!share || !expression.includes('{n}')) return expression;
      const number = numberOf(tests, expression, 'Computed once for each row, for the tests that follow.');
      shared.add(number);
      return `shared_${number}_{n}`;
    };
    const texts = withSharedText(column, share);
    const checks = column.checks.map(({ id, finding, title, test }, at) => {
      const number = numberOf(tests, replaceOncePerRow(texts[at] ?? test, hoist), `${title} [${finding}]`);
      return [id, finding, number, ...(test === LARGE_VALUE_TEST ? ['estimate'] : [])];
    });
    const text = texts.some((test) => test.includes(TEXT)) || undefined;
    const kind = JSON.stringify({ checks, text, shared: shared.size ? [...shared] : undefined });
    return numberOf(kinds, kind, checks.length ? column.sourceType : 'A column with nothing to count');
  }

  return {
    kindOf(column, share) {
      const key = [share, ...column.checks.map(({ id }) => id)].join();
      const number = kindsByChecks.get(key) ?? defineKind(column, share);
      kindsByChecks.set(key, number);
      return number;
    },
    sql: () => `-- The tests. In each, ${VALUE} is a column's value and ${TEXT} is its text.

${settingsSql(tests, 'test', dollarQuoted)}

-- The kinds of column. Each check is [its id, its finding, the number of its test].

${settingsSql(kinds, 'kind', sqlString)}
`,
  };
}
