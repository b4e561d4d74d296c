import { type Shown, show } from '../../answers/shown';
import { groupOutcomes, type OutcomeGroup } from '../../values/outcomes';
import type { Job } from '../protocol';
import type { GridSource } from './grid-source';
import { openPreview } from './open-preview';
import type { CellPlace } from './overview';

export interface CellResult extends CellPlace {
  readonly line?: number;
  /** As the source holds it; for an invalid cell, as it was given. */
  readonly held?: Shown;
  /** The file's own text, where it is not what the source holds. */
  readonly written?: Shown;
  readonly readable?: string;
  readonly error?: string;
  readonly group?: OutcomeGroup;
}

export async function handle(
  { source, row, column }: CellPlace & { readonly source: GridSource },
  job: Job,
): Promise<CellResult> {
  const preview = await openPreview(source, job);
  const cell = preview.cellAt(row, column);
  const place = { row, column, line: preview.lineAt(row) };
  const showText = (value?: string): Shown | undefined => (value === undefined ? undefined : show({ value }));
  if ('error' in cell)
    return { ...place, held: showText(preview.writtenAt(row, column)), error: cell.error.slice(0, 600) };
  return {
    ...place,
    held: show({ value: cell.canonical }),
    written: showText(cell.written),
    readable: cell.readable,
    group: groupOutcomes([[source.route, cell]])[0],
  };
}
