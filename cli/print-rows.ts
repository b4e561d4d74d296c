import { type Answer, headline } from '../lib/answers/answer';
import { routeName } from '../lib/answers/routes';
import {
  type CellAnswer,
  type CellState,
  type RowsOptions,
  type RowsPreview,
  reinterpretedText,
} from '../lib/answers/rows';
import type { Problem } from '../lib/model/catalog';
import type { AppliedChoices } from '../lib/review';
import { type Cell, jsonText } from '../lib/review/exports/escape';
import { MOST_PROBLEMS } from '../lib/rows/cast-file';
import { packColumn } from '../lib/rows/packed';
import { VERDICTS } from '../lib/rules/verdict';
import { count } from '../lib/text';
import type { Route } from '../lib/tools/tool';
import type { Format } from './options';
import { arrived } from './print-answers';
import { type Report, tabular } from './report';
import { aligned, lines } from './terminal';

const CELLS_SHOWN = 20;
const LONGEST = 40;
const LONGEST_MESSAGE = 1000;
/** Columns are aligned within blocks of this many lines, so that a long list is never held whole. */
const ALIGNED_LINES = 5000;

/** Rows count from 1. */
interface CellPlace {
  readonly row: number;
  readonly column: string;
}

type ListedCell = CellPlace & CellAnswer & { readonly worst: Answer };

const listedStates = (all = false): readonly CellState[] => (all ? VERDICTS : ['unknown', 'lossy', 'fails']);

/** Of a large file, keeps only the batches that have cells to print, and packs them. */
export function keepPrinted(format: Format, all = false): RowsOptions['keep'] {
  const states = listedStates(all);
  const mostListed = format === 'table' && !all ? CELLS_SHOWN : Infinity;
  const seen = new Map<string, { listed: number; invalid: number }>();
  return (cast, counts) => {
    const before = seen.get(cast.column.name) ?? { listed: 0, invalid: 0 };
    const listed = states.reduce((sum, state) => sum + (counts.get(state) ?? 0), 0);
    const invalid = counts.get('invalid') ?? 0;
    seen.set(cast.column.name, { listed: before.listed + listed, invalid: before.invalid + invalid });
    const isPrinted = (listed > 0 && before.listed < mostListed) || (invalid > 0 && before.invalid < MOST_PROBLEMS);
    return isPrinted ? packColumn(cast) : undefined;
  };
}

function* cellsIn(
  preview: RowsPreview,
  states: readonly CellState[],
  most: number,
): Generator<[CellPlace, ReturnType<RowsPreview['cellAt']>]> {
  let found = 0;
  for (const row of preview.findRows({ states })) {
    for (const [at, { name }] of preview.summary.columns.entries()) {
      if (!states.includes(preview.stateAt(row, at))) continue;
      if (found++ === most) return;
      yield [{ row: row + 1, column: name }, preview.cellAt(row, at)];
    }
  }
}

/** The first of the cells that their own type refuses. */
export function invalidCells(preview: RowsPreview): (CellPlace & { error: string })[] {
  return Array.from(cellsIn(preview, ['invalid'], MOST_PROBLEMS), ([place, cell]) => ({
    ...place,
    error: 'error' in cell ? cell.error.slice(0, LONGEST_MESSAGE) : '',
  }));
}

/** For standard error: cells that are read as something else than the file says, and problems past the listed ones. */
export function rowsRemarks({ summary }: RowsPreview, file: string, unreadRows = 0): string[] {
  const unlisted = Math.max(0, summary.cells.invalid - MOST_PROBLEMS) + Math.max(0, unreadRows - MOST_PROBLEMS);
  return [
    ...summary.reinterpreted.map((column) => `${file}: ${reinterpretedText(column)}`),
    ...(unlisted
      ? [`${file}: ${count(unlisted, 'more problem is', 'more problems are')} counted but not listed.`]
      : []),
  ];
}

function* listedCells(preview: RowsPreview, all = false, most = Infinity): Generator<ListedCell> {
  for (const [place, cell] of cellsIn(preview, listedStates(all), most)) {
    if (!('error' in cell)) yield { ...place, ...cell, worst: headline(cell.answers, cell.verdict) };
  }
}

const short = (text: string): string => (text.length > LONGEST ? `${text.slice(0, LONGEST - 1)}…` : text);

function cellLine(cell: ListedCell, cut: (text: string) => string): string[] {
  const { row, column, canonical, reinterpreted, written = '', readable, verdict, worst } = cell;
  const aside = reinterpreted ? `file: ${cut(written)}` : readable;
  const held = `${cut(arrived({ value: canonical }))}${aside ? ` (${aside})` : ''}`;
  return [String(row), column, held, cut(arrived(worst)), `${verdict}${worst.phase ? ` (${worst.phase})` : ''}`];
}

export interface RowsReport {
  readonly route: Route;
  /** The table or the file. */
  readonly name: string;
  readonly problems: readonly Problem[];
  /** Sentences about the whole report. */
  readonly notes: readonly string[];
  readonly choices?: AppliedChoices;
  readonly isAccepted?: (finding: string, column: string) => boolean;
  /** List every cell, and not only the damaged ones. */
  readonly all?: boolean;
}

function* rowsText(preview: RowsPreview, { route, name, notes, isAccepted, all }: RowsReport): Generator<string> {
  const { rows, cells, causes } = preview.summary;
  const tally = Object.entries(cells).flatMap(([state, n]) => (n ? [count(n, state, state)] : []));
  yield lines(
    `${name} by ${routeName(route)}`,
    `${count(rows, 'row')}${tally.length ? `. Cells: ${tally.join(', ')}` : ''}.`,
    ...notes,
  );
  for (const { finding, cells: hit, columns } of causes) {
    yield lines(
      '',
      `${finding.verdict}: ${finding.title} (${count(hit, 'cell')}) [${finding.id}]`,
      `  ${finding.message}`,
      `  In: ${columns.map((column) => `${column.name} (${column.cells}${isAccepted?.(finding.id, column.name) ? ', accepted' : ''})`).join(', ')}`,
      `  Fix: ${finding.fix.text}`,
    );
  }
  const damaged = cells.unknown + cells.lossy + cells.fails;
  if (!(all ? damaged + cells.exact + cells.reshaped : damaged)) return;
  yield '\n';
  const block = [['Row', 'Column', 'Source', 'Arrives', 'Verdict']];
  for (const cell of listedCells(preview, all, all ? Infinity : CELLS_SHOWN)) {
    if (block.push(cellLine(cell, all ? String : short)) === ALIGNED_LINES) yield* aligned(block.splice(0));
  }
  yield* aligned(block);
  yield lines(!all && damaged > CELLS_SHOWN && `and ${count(damaged - CELLS_SHOWN, 'more cell')}: see --format csv`);
}

/** The damaged cells, or with `all` every cell, in each format. */
export function rowsFormats(preview: RowsPreview, report: RowsReport): Report['formats'] {
  const { route, name, problems, notes, choices, all } = report;
  const listed = (): Generator<ListedCell> => listedCells(preview, all);
  // The column for the file's own text is there only when it has something to say.
  const extra = preview.summary.reinterpreted.length ? ['written'] : [];
  return {
    table: () => rowsText(preview, report),
    *json() {
      const { cells: counts, ...summary } = preview.summary;
      yield `${jsonText({ table: name, route, ...summary, counts, problems, choices }, 2).slice(0, -2)},\n  "cells": [`;
      let separator = '';
      for (const { row, column, canonical, written, readable, verdict, answers } of listed()) {
        const brief = answers.map(({ basis, phase, value, verdict, findings }) => ({
          basis,
          phase,
          value,
          verdict,
          findings: findings.map(({ id }) => id),
        }));
        yield `${separator}\n    ${jsonText({ row, column, canonical, written, readable, verdict, answers: brief })}`;
        separator = ',';
      }
      yield '\n  ]\n}\n';
    },
    ...tabular(
      ['row', 'column', 'canonical', 'value', 'verdict', 'phase', 'findings', ...extra],
      function* (): Generator<Cell[]> {
        for (const { row, column, canonical, written, verdict, worst } of listed()) {
          const value = worst.value === undefined ? arrived(worst) : worst.value;
          yield [
            row,
            column,
            canonical,
            value,
            verdict,
            worst.phase,
            worst.findings.map(({ id }) => id).join(' ') || null,
            ...extra.map(() => written),
          ];
        }
      },
      notes,
    ),
  };
}
