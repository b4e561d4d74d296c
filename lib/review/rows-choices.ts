import type { RowsSummary } from '../answers/rows';
import type { Catalog, Table } from '../model/catalog';
import { type Verdict, worst } from '../rules/verdict';
import type { Settings } from '../tools/tool';
import { type Choices, findingsCoveredBy, type Place } from './choices';
import { scopeOf } from './scope';

/** A review's choices, as they apply to the rows of one table. */
export interface RowsChoices {
  /** The names of the columns that are in scope. None, if the table is left out. */
  readonly replicated: ReadonlySet<string>;
  readonly snapshotOnly?: boolean;
  /** By column. */
  readonly overrides: ReadonlyMap<string, Settings>;
  readonly isAccepted: (finding: string, column: string) => boolean;
}

/** A partition follows the choices of the table through which it is replicated. */
export function rowsChoices(catalog: Catalog, table: Table, choices: Choices): RowsChoices {
  const { snapshotOnly, overrides = [], accepted = [] } = choices;
  const scoped = scopeOf(catalog, choices).find(
    ({ whole, partitions }) => whole === table || partitions.includes(table),
  );
  const inTable = (place: Place): boolean => place.schema === scoped?.whole.schema && place.table === scoped.whole.name;
  return {
    replicated: new Set(scoped?.table.columns.map(({ name }) => name)),
    snapshotOnly,
    overrides: new Map(overrides.filter(inTable).map(({ column, settings }) => [column, settings])),
    isAccepted: (finding, column) =>
      accepted.some(
        ({ cause, places }) =>
          findingsCoveredBy(cause).includes(finding) &&
          places.some((place) => inTable(place) && place.column === column),
      ),
  };
}

/** The worst verdict among the cells whose finding is not accepted for their column. */
export function rowsVerdict({ causes }: RowsSummary, { isAccepted }: RowsChoices): Verdict {
  const open = causes.filter(({ finding, columns }) => columns.some(({ name }) => !isAccepted(finding.id, name)));
  return worst(open.map(({ finding }) => finding));
}
