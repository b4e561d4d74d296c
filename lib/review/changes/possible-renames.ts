import { severity, worse } from '../../rules/verdict';
import { typeKey } from '../type-key';
import type { Context, MappedColumn } from './context';
import type { ChangeOutcome } from './effects';
import { oldRowsInNewColumn } from './old-rows';

// Where only two schemas are compared, a rename looks like a drop and an add.

type Lists = Readonly<Record<'before' | 'after' | 'dropped' | 'added', readonly MappedColumn[]>>;
type Change = ChangeOutcome & { readonly column: string };

const alike = (a: MappedColumn, b: MappedColumn): boolean => typeKey(a.source.type) === typeKey(b.source.type);

/** The place of each changed column, as the number of columns before it that both schemas have. */
function placesOf(changed: readonly MappedColumn[], all: readonly MappedColumn[]): Map<MappedColumn, number> {
  return new Map(changed.map((column, at) => [column, all.indexOf(column) - at]));
}

/** The change of an added column, judged as a rename of `old`. */
function asRename<Own extends Change>(context: Context, change: Own, column: MappedColumn, old: MappedColumn): Own {
  const renamedFrom = old.source.name;
  const past = { name: column.source.name, values: { kind: 'unchanged' }, followed: false, renamedFrom } as const;
  const { verdict, text, fix } = oldRowsInNewColumn(context, past, column);
  if (severity(verdict) <= severity(change.ownVerdict)) return change;
  const oldRows = `It has the type and the place of ${renamedFrom}, so we take it for that column. ${text}`;
  return { ...change, ownVerdict: verdict, verdict: worse(change.verdict, verdict), oldRows, reason: oldRows, fix };
}

export function withPossibleRenames<Own extends Change>(context: Context, changes: Own[], lists: Lists): Own[] {
  const [oldPlaces, newPlaces] = [placesOf(lists.dropped, lists.before), placesOf(lists.added, lists.after)];
  return changes.map((change) => {
    const isDrop = change.kind === 'drop';
    const [own, others] = isDrop ? [lists.dropped, lists.added] : [lists.added, lists.dropped];
    const column = own.find(({ source }) => source.name === change.column);
    const twin = column && others.find((other) => alike(other, column));
    if (!column || !twin) return change;
    const [from, to] = isDrop ? [change.column, twin.source.name] : [twin.source.name, change.column];
    const note = `This may be a rename of ${from} to ${to}, which have the same type. Give the migration to settle it.`;
    if (isDrop) return { ...change, note };
    // Postgres adds a column at the end, and leaves a renamed one where it was.
    const old = others.find((each) => alike(each, column) && oldPlaces.get(each) === newPlaces.get(column));
    return { ...(old ? asRename(context, change, column, old) : change), note };
  });
}
