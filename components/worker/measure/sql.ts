import type { MeasureState } from '../../../lib/links/measure-state';
import { probeTables } from '../../../lib/probe/probe';
import { columnsQuery, readColumns, valuesQuery } from '../../../lib/probe/queries';
import { changesSql, dropSql, setupSql } from '../../../lib/probe/source-sql';

export type SqlRequest =
  | ({ readonly step: 'setup' } & Pick<MeasureState, 'risky' | 'allowOtherTables'>)
  | { readonly step: 'changes' | 'drop' }
  | ({ readonly step: 'columns' } & Pick<MeasureState, 'to' | 'schema'>)
  | ({ readonly step: 'values' } & Pick<MeasureState, 'to' | 'columns'>);

export function handle(request: SqlRequest): string {
  switch (request.step) {
    case 'setup':
      return setupSql(probeTables(request), request);
    case 'changes':
      return changesSql();
    case 'drop':
      return dropSql();
    case 'columns':
      return columnsQuery(request.to, request.schema.trim() || undefined);
    case 'values':
      return valuesQuery(request.to, readColumns({ name: 'The first result', text: request.columns }));
  }
}
