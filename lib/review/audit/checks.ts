import { checksum } from '../../checksum';
import { InputError } from '../../errors';
import type { Catalog, Column } from '../../model/catalog';
import { keyOf } from '../../model/types';
import { remember } from '../../remember';
import type { Predicate } from '../../rules/rule';
import { sourceHas } from '../../sources/registry';
import type { Route } from '../../tools/tool';
import type { Choices } from '../choices';
import { type PlannedTable, planTables } from '../plan';
import type { Profile } from '../profiles';
import { LARGE_VALUE_TEST, VALUE } from './scan-sql';

/** A finding that SQL can count in a column of one type. */
export interface Check {
  /** A digest of the type, the finding and the test. A count is used only where the same check is still wanted. */
  readonly id: string;
  readonly finding: string;
  readonly title: string;
  readonly sourceType: string;
  /** A SQL condition on `VALUE`. */
  readonly test: string;
  /** The test holds where any of these does. Empty if it is not a rule's. */
  readonly predicates: readonly Predicate[];
  /** False if SQL can test only a part of the finding, so that a count of 0 proves nothing. */
  readonly provesZero: boolean;
}

export interface CheckedColumn extends Pick<Column, 'name' | 'type'> {
  readonly sourceType: string;
  readonly checks: readonly Check[];
}

export interface CheckedTable extends Pick<PlannedTable, 'whole' | 'partitions' | 'skipped'> {
  /** All that are replicated, with or without checks. */
  readonly columns: readonly CheckedColumn[];
  /** Ends the id of each check if some partitions are left out, since the counts hold for that scope alone. */
  readonly scope: string;
}

function withId(check: Omit<Check, 'id'>): Check {
  // The letter keeps a spreadsheet from reading the id as a number.
  return { ...check, id: `c${checksum([check.sourceType, check.finding, check.test].join('\0'))}` };
}

/** Whether a test is another one behind guards, as a rule often is in a second phase. It then finds no further row. */
function isGuarded(test: string, bare: string): boolean {
  const [guards = '', ends] = test.split(` ELSE ${bare} END`);
  const onlyExcludes = guards.startsWith('CASE WHEN ') && !/ THEN (?!false)/.test(guards);
  return ends !== undefined && /^(?: END)*$/.test(ends) && onlyExcludes;
}

export const anyOf = (tests: readonly string[]): string =>
  tests.length > 1 ? `(${tests.join(') OR (')})` : tests.join('');

const valueChecks = remember(({ findings, rules, answer: { sourceType } }: Profile): readonly Check[] =>
  findings.flatMap(({ finding: { id, title } }) => {
    const all = rules.filter((rule) => rule.id === id).map(({ predicate }) => predicate);
    const known = new Map(all.flatMap((predicate) => (predicate ? [[predicate(VALUE), predicate] as const] : [])));
    const tests = [...known.keys()].filter((test, _, others) => !others.some((other) => isGuarded(test, other)));
    if (!tests.length) return [];
    const predicates = tests.flatMap((test) => known.get(test) ?? []);
    const provesZero = !all.includes(undefined);
    return [withId({ finding: id, title, sourceType, test: anyOf(tests), predicates, provesZero })];
  }),
);

function checkedTable({ table, whole, partitions, skipped, profiles, findings }: PlannedTable): CheckedTable {
  const largeValues = new Map(
    findings.flatMap(({ cause, columns = [], likelyColumns }) =>
      likelyColumns ? columns.map((name) => [name, cause] as const) : [],
    ),
  );
  const columns = table.columns.flatMap(({ name, type }, at): CheckedColumn[] => {
    const profile = profiles[at];
    if (!profile) return [];
    const { sourceType } = profile.answer;
    const cause = largeValues.get(name);
    const large = cause
      ? [
          withId({
            finding: cause.id,
            title: cause.title,
            sourceType,
            test: LARGE_VALUE_TEST,
            predicates: [],
            provesZero: true,
          }),
        ]
      : [];
    return [{ name, type, sourceType, checks: [...valueChecks(profile), ...large] }];
  });
  const scope = skipped.length ? `_${checksum(skipped.map(keyOf).sort().join('\0'))}` : '';
  return { whole, partitions, skipped, columns, scope };
}

/** The replicated tables, with the checks that an audit runs on each of their columns. */
export function checkedTables(catalog: Catalog, route: Route, choices: Choices): CheckedTable[] {
  if (!sourceHas(catalog.from, 'audit')) throw new InputError('The audit query is for Postgres sources only.');
  return planTables(catalog, route, choices).map(checkedTable);
}

export function countChecks(tables: readonly CheckedTable[]): number {
  return tables.flatMap(({ columns }) => columns).reduce((sum, { checks }) => sum + checks.length, 0);
}
