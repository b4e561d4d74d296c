import { type Answer, headline } from '../lib/answers/answer';
import { routeName } from '../lib/answers/routes';
import type { RowsPreview } from '../lib/answers/rows';
import type { ValueAnswer } from '../lib/answers/value-answer';
import type { Problem } from '../lib/model/catalog';
import type { AppliedChoices } from '../lib/review';
import { type Cell, jsonText } from '../lib/review/escape';
import { severity } from '../lib/rules/verdict';
import { count } from '../lib/text';
import type { Route } from '../lib/tools/tool';
import { arrived } from './print-answers';
import { type Report, tabular } from './report';
import { aligned, lines } from './terminal';

const CELLS_SHOWN = 20;
const LONGEST = 40;

/** Rows count from 1. */
export interface CellPlace {
  readonly row: number;
  readonly column: string;
}

type Damage = CellPlace & ValueAnswer & { readonly worst: Answer };

function* cellsWhere(
  preview: RowsPreview,
  wanted: (state: ReturnType<RowsPreview['stateAt']>) => boolean,
): Generator<[CellPlace, ReturnType<RowsPreview['cellAt']>]> {
  const { rows, columns } = preview.summary;
  for (let row = 0; row < rows; row++) {
    for (const [at, { name }] of columns.entries()) {
      if (wanted(preview.stateAt(row, at))) yield [{ row: row + 1, column: name }, preview.cellAt(row, at)];
    }
  }
}

/** The cells that their own type refuses. */
export function invalidCells(preview: RowsPreview): (CellPlace & { error: string })[] {
  const cells = cellsWhere(preview, (state) => state === 'invalid');
  return Array.from(cells).flatMap(([place, cell]) => ('error' in cell ? [{ ...place, ...cell }] : []));
}

function* damage(preview: RowsPreview, least: 'exact' | 'unknown'): Generator<Damage> {
  for (const [place, cell] of cellsWhere(
    preview,
    (state) => state !== 'invalid' && severity(state) >= severity(least),
  )) {
    if (!('error' in cell)) yield { ...place, ...cell, worst: headline(cell.answers, cell.verdict) };
  }
}

const short = (text: string): string => (text.length > LONGEST ? `${text.slice(0, LONGEST - 1)}…` : text);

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
  const shown: string[][] = [];
  for (const { row, column, canonical, verdict, worst } of damage(preview, all ? 'exact' : 'unknown')) {
    if (!all && shown.length === CELLS_SHOWN) break;
    const [held, came] = [arrived({ value: canonical }), arrived(worst)];
    shown.push([
      String(row),
      column,
      all ? held : short(held),
      all ? came : short(came),
      `${verdict}${worst.phase ? ` (${worst.phase})` : ''}`,
    ]);
  }
  if (!shown.length) return;
  const more = all ? 0 : cells.unknown + cells.lossy + cells.fails - shown.length;
  yield '\n';
  yield* aligned([['Row', 'Column', 'Source', 'Arrives', 'Verdict'], ...shown]);
  yield lines(more > 0 && `and ${count(more, 'more cell')}: see --format csv`);
}

/** The damaged cells, or with `all` every cell, in each format. */
export function rowsFormats(preview: RowsPreview, report: RowsReport): Report['formats'] {
  const { route, name, problems, notes, choices, all } = report;
  const listed = (): Generator<Damage> => damage(preview, all ? 'exact' : 'unknown');
  return {
    table: () => rowsText(preview, report),
    *json() {
      const { cells: counts, ...summary } = preview.summary;
      yield `${jsonText({ table: name, route, ...summary, counts, problems, choices }, 2).slice(0, -2)},\n  "cells": [`;
      let separator = '';
      for (const { row, column, canonical, verdict, answers } of listed()) {
        const brief = answers.map(({ basis, phase, value, verdict, findings }) => ({
          basis,
          phase,
          value,
          verdict,
          findings: findings.map(({ id }) => id),
        }));
        yield `${separator}\n    ${jsonText({ row, column, canonical, verdict, answers: brief })}`;
        separator = ',';
      }
      yield '\n  ]\n}\n';
    },
    ...tabular(
      ['row', 'column', 'canonical', 'value', 'verdict', 'phase', 'findings'],
      function* (): Generator<Cell[]> {
        for (const { row, column, canonical, verdict, worst } of listed()) {
          const value = worst.value === undefined ? arrived(worst) : worst.value;
          yield [
            row,
            column,
            canonical,
            value,
            verdict,
            worst.phase,
            worst.findings.map(({ id }) => id).join(' ') || null,
          ];
        }
      },
      notes,
    ),
  };
}
