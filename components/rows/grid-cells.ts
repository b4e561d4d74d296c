import { type Answer, headline, isSettled } from '../../lib/answers/answer';
import { type CellState, DAMAGED, type RowsPreview, type RowsSummary } from '../../lib/answers/rows';
import { excerpt } from '../../lib/formats/row-sink';
import { BASIS_NAMES } from '../answers/labels';
import type { Piece } from '../answers/marks';
import { type Shown, show, showChange } from '../answers/shown';

export interface GridCell {
  readonly state: CellState;
  /** Absent only for an invalid cell that has no text. */
  readonly before?: Shown;
  /** Beside the value: the file's own text if it seems to say something else, or the date that a count means. */
  readonly aside?: string;
  /** Empty where the value arrives as it is. Two where the tool's docs and code differ. Of two phases, the worse. */
  readonly after: readonly { readonly label?: string; readonly shown: Shown }[];
  readonly error?: string;
}

// In characters.
const ROOM = 32;
const LEAD_IN = 12;
const LONGEST_PIECE = 80;
const WIDTHS = { least: 8, most: 40, apart: 76 };

const SAMPLE_CELLS = 2000;
const SAMPLE_ROWS = 40;

const PHASE_LABELS = { snapshot: 'first copy', cdc: 'CDC' };

function lengthOf(shown: Shown | undefined): number {
  if (shown === undefined) return 0;
  if (typeof shown === 'string') return shown.length + 1;
  return shown.reduce((sum, { text }) => sum + text.length, 0) || 'empty string'.length;
}

/** A cell has one line, so a long unchanged start gives way to the first change. */
function brief(shown: Shown, cutStart: boolean): Shown {
  if (typeof shown === 'string') return shown;
  const changed = shown.findIndex(({ kind }) => kind === 'changed');
  const head = shown.slice(0, changed < 0 ? shown.length : changed);
  const start = [...(head.at(-1)?.text ?? '')];
  const lead: Piece = { kind: 'same', text: `…${start.slice(-LEAD_IN).join('')}` };
  const pieces = cutStart ? [lead, ...shown.slice(head.length)] : shown;
  return pieces.slice(0, LONGEST_PIECE).map(({ kind, text }) => {
    const characters = [...text];
    return { kind, text: characters.length > LONGEST_PIECE ? `${characters.slice(0, LONGEST_PIECE).join('')}…` : text };
  });
}

/** How much stands before the first change, if there is one. */
function unchangedStart(shown: Shown): number {
  if (typeof shown === 'string') return 0;
  const changed = shown.findIndex(({ kind }) => kind === 'changed');
  return changed < 0 ? Infinity : changed && lengthOf(shown.slice(0, changed));
}

function briefChange(plain: string | null, answer: Answer): { before: Shown; after: Shown } {
  const { before, after } = showChange({ value: plain }, answer);
  const start = Math.min(unchangedStart(before), unchangedStart(after));
  const cut = start > ROOM - 8 && start < Infinity;
  return { before: brief(before, cut), after: brief(after, cut) };
}

export function gridCell(preview: RowsPreview, row: number, column: number): GridCell {
  const cell = preview.cellAt(row, column);
  if ('error' in cell) {
    const typed = preview.writtenAt(row, column);
    const before = typed === undefined ? undefined : brief(show({ value: typed }), false);
    return { state: 'invalid', before, after: [], error: cell.error.slice(0, 200) };
  }
  const { plain, verdict, answers } = cell;
  const aside = cell.reinterpreted ? `file: ${excerpt(cell.written ?? '')}` : cell.readable;
  const own = headline(answers, verdict);
  const other = answers.find(
    (each) => !each.leads && !each.silent && isSettled(each) && (each.value !== own.value || !isSettled(own)),
  );
  // Colour marks trouble, so a change of form has none, except where the other basis differs from it.
  const harmless = !DAMAGED.includes(verdict);
  const { before, after } = harmless
    ? { before: brief(show({ value: plain }), false), after: brief(show(own), false) }
    : briefChange(plain, own);
  const phasesDiffer = answers.some((each) => each.leads && each.value !== own.value);
  const phase = phasesDiffer && own.phase ? PHASE_LABELS[own.phase] : undefined;
  if (!other)
    return {
      state: verdict,
      before,
      aside,
      after: own.value === plain && !phase ? [] : [{ label: phase, shown: after }],
    };
  const sides = [
    { label: [BASIS_NAMES[own.basis], phase].filter(Boolean).join(', '), shown: after },
    { label: BASIS_NAMES[other.basis], shown: briefChange(harmless ? (own.value ?? null) : plain, other).after },
  ];
  return { state: verdict, before, aside, after: sides };
}

/** By column name: the first row of each kind of trouble, which may lie far below the rows that are sampled. */
function troubledRows({ causes, reinterpreted }: RowsSummary): Map<string, number[]> {
  const rows = new Map<string, number[]>();
  for (const { name, firstRow } of [...causes.flatMap(({ columns }) => columns), ...reinterpreted])
    rows.set(name, [...(rows.get(name) ?? []), firstRow]);
  return rows;
}

/** For each column, in characters: room for its heading, its first cells and its damaged ones. */
export function columnWidths(preview: RowsPreview, invalid: readonly { row: number; column: number }[]): number[] {
  const { rows, columns } = preview.summary;
  const sample = [...Array(Math.min(rows, SAMPLE_ROWS, Math.ceil(SAMPLE_CELLS / columns.length))).keys()];
  const troubled = troubledRows(preview.summary);
  return columns.map(({ name, sourceType, type }, column) => {
    const heading = Math.max(name.length + 1, sourceType.length * 0.9, ((type ?? 'no type').length + 2) * 0.9);
    let width = Math.min(Math.max(WIDTHS.least, heading), ROOM);
    const firstInvalid = invalid.find((cell) => cell.column === column)?.row ?? [];
    for (const row of sample.concat(troubled.get(name) ?? [], firstInvalid)) {
      const { state, before, aside, after, error = '' } = gridCell(preview, row, column);
      const arrived = after.reduce((sum, { label = '', shown }) => sum + lengthOf(shown) + label.length + 2.5, 0);
      const held = lengthOf(before) + (state === 'exact' ? 0 : 2) + (aside ? aside.length + 1 : 0);
      const wanted = Math.max(held, arrived, Math.min(error.length, 20));
      width = Math.max(width, Math.min(wanted, after.length > 1 || aside ? WIDTHS.apart : WIDTHS.most));
    }
    return Math.ceil(width);
  });
}
