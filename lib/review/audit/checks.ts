import { InputError } from '../../errors';
import type { Catalog } from '../../model/catalog';
import { remember } from '../../remember';
import type { Predicate } from '../../rules/rule';
import type { Route } from '../../tools/tool';
import type { Choices } from '../choices';
import { type PlannedTable, planTables } from '../plan';
import type { Profile } from '../profiles';

/** What a row about a whole table has in place of a finding. */
export const MARKS = {
  /** In a result that covers some tables, each of them has one of these three. */
  audited: '(audited)',
  sampled: '(sampled)',
  unfinished: '(unfinished)',
  /** In a result that covers all tables, only one whose scan failed has a row. */
  missed: '(not audited)',
} as const;

export const RESULT_COLUMNS = ['schema_name', 'table_name', 'column_name', 'finding', 'rows'] as const;

/** A finding that SQL can count in one kind of column. */
export interface Check {
  readonly id: string;
  readonly message: string;
  readonly predicate: Predicate;
  /** False where one phase has no predicate, so that a count of 0 proves nothing. */
  readonly complete: boolean;
}

export const checksOf = remember((profile: Profile): readonly Check[] =>
  profile.findings.flatMap(({ finding: { id, message } }): Check[] => {
    const rules = profile.rules.filter((rule) => rule.id === id);
    const predicates = rules.flatMap(({ predicate }) => predicate ?? []);
    const predicate: Predicate = (column) => {
      const distinct = [...new Set(predicates.map((each) => each(column)))];
      return distinct.length > 1 ? `(${distinct.join(') OR (')})` : distinct.join('');
    };
    return predicates.length ? [{ id, message, predicate, complete: predicates.length === rules.length }] : [];
  }),
);

export function auditedTables(catalog: Catalog, route: Route, choices: Choices): PlannedTable[] {
  if (catalog.from !== 'postgres') throw new InputError('The audit query is for Postgres sources only.');
  return planTables(catalog, route, choices);
}
