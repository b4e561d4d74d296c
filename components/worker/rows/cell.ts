import { type Shown, show } from '../../answers/shown';
import { groupOutcomes, type OutcomeGroup } from '../../values/outcomes';
import type { Job } from '../protocol';
import { type CellPlace, openSheet, type SheetSource } from './overview';

export interface CellResult extends CellPlace {
  readonly line?: number;
  /** As the source holds it; for an invalid cell, as it was given. */
  readonly held?: Shown;
  readonly error?: string;
  readonly group?: OutcomeGroup;
}

export async function handle(
  { source, row, column }: CellPlace & { readonly source: SheetSource },
  job: Job,
): Promise<CellResult> {
  const { preview, lines, typedAt } = await openSheet(source, job);
  const cell = preview.cellAt(row, column);
  const place = { row, column, line: lines?.[row] };
  if (!('error' in cell))
    return { ...place, held: show({ value: cell.canonical }), group: groupOutcomes([[source.route, cell]])[0] };
  const typed = typedAt?.(row, column);
  return { ...place, held: typed === undefined ? undefined : show({ value: typed }), error: cell.error.slice(0, 600) };
}
