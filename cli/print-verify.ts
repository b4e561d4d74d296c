import type { Finding } from '../lib/answers/answer';
import { excerpt } from '../lib/formats/row-sink';
import { jsonText } from '../lib/review/exports/escape';
import { count } from '../lib/text';
import type { RowDifference, RowsVerification, StructureVerification, TotalsVerification } from '../lib/verify';
import type { TotalGap } from '../lib/verify/totals';
import {
  amountText,
  keyText,
  measureName,
  rowsSummary,
  rowText,
  structureSummary,
  totalsSummary,
  UNEXPLAINED,
} from '../lib/verify/wording';
import { json, type Report, tabular } from './report';
import { aligned, lines } from './terminal';

/** How many differences of each cause a terminal gets without `--all`. */
const SHOWN = { unexplained: 50, explained: 3, ranges: 20 };

const shown = (value: string | null | undefined): string =>
  value === undefined
    ? 'unknown'
    : value === null
      ? 'NULL'
      : value.length > 60
        ? excerpt(value)
        : /^$|^NULL$|^\s|\s$/.test(value)
          ? JSON.stringify(value)
          : value;

const closing = (notCompared: readonly string[], notes: readonly string[] = []): string =>
  notCompared.length + notes.length ? lines('', ...notCompared.map((text) => `Not compared: ${text}`), ...notes) : '';

const causeLines = (finding: Finding, cells: number): string =>
  lines(
    '',
    `${finding.title} (${finding.verdict}, ${finding.id}): ${cells.toLocaleString('en-US')}`,
    `  ${finding.message}`,
    `  Fix: ${finding.fix.text}`,
  );

export function structureFormats(result: StructureVerification, route: object): Report['formats'] {
  const summary = structureSummary(result);
  const rows = result.differences.map(({ table, column, kind, message, cause, setting }) => [
    table,
    column ?? '',
    kind,
    setting ? `${message} --set ${setting.name}=${setting.value} would explain it.` : message,
    cause ?? '',
  ]);
  return {
    json: () => json({ route, ...result }),
    table: () => [
      lines(...summary, rows.length > 0 && ''),
      ...aligned(rows.map(([table = '', column, , message = '']) => [column ? `${table}.${column}` : table, message])),
      closing(result.notCompared),
    ],
    ...tabular(['table', 'column', 'difference', 'message', 'cause'], () => rows, [...summary, ...result.notCompared]),
  };
}

function gapCells(gap: TotalGap): string[] {
  const parts = gap.explained.map(({ cause, amount }) => `${amountText(amount, true)} ${cause}`);
  if (gap.remainder !== '0') parts.unshift(`${amountText(gap.remainder, true)} unexplained`);
  return [measureName(gap), amountText(gap.source), amountText(gap.arrived), parts.join('; ')];
}

export function totalsFormats(result: TotalsVerification, route: object, all = false): Report['formats'] {
  const summary = totalsSummary(result);
  const differing = result.tables.filter((table) => table.differing.length);
  function* table(): Generator<string> {
    yield lines(...summary);
    for (const { table: name, gaps, differing: ranges } of differing) {
      yield lines('', name);
      yield* aligned([['', 'source', 'arrived', 'the gap'], ...gaps.map(gapCells)], '  ');
      const listed = ranges.slice(0, all ? undefined : SHOWN.ranges);
      yield lines('');
      yield* aligned(
        listed.map((range) => [
          range.name,
          range.unexplained ? 'unexplained' : 'explained',
          range.gaps.map(measureName).join(', '),
        ]),
        '  ',
      );
      yield lines(
        listed.length < ranges.length && `  and ${count(ranges.length - listed.length, 'more range')}: see --all`,
      );
    }
    for (const { finding, cells } of result.causes) yield causeLines(finding, cells);
    yield closing(result.notCompared, [
      ...result.notes,
      ...(differing.length ? ['Add --format sql for the queries that export the rows of these ranges.'] : []),
    ]);
  }
  const rows = (): string[][] =>
    differing.flatMap((own) =>
      own.differing.flatMap((range) => range.gaps.map((gap) => [own.table, range.name, ...gapCells(gap)])),
    );
  return {
    table,
    json: () => json({ route, ...result }),
    ...tabular(['table', 'range', 'total', 'source', 'arrived', 'gap'], rows, [
      ...summary,
      ...result.notCompared,
      ...result.notes,
    ]),
  };
}

function* differenceLines(differences: readonly RowDifference[], cells: number, most: number): Generator<string> {
  const listed = differences.slice(0, most);
  const describe = (own: RowDifference): string =>
    own.row
      ? rowText(own)
      : `${own.column}: ${shown(own.source)} arrived as ${shown(own.arrived)}${own.cause || own.predicted === own.source ? '' : ` (predicted: ${shown(own.predicted)})`}`;
  yield* aligned(
    listed.map((own) => [excerpt(keyText(own)), describe(own)]),
    '  ',
  );
  yield lines(
    listed.length < cells &&
      `  and ${(cells - listed.length).toLocaleString('en-US')} more${listed.length < differences.length ? ': see --all' : ''}`,
  );
}

export function rowsFormats(result: RowsVerification, route: object, all = false): Report['formats'] {
  const { differences, ...rest } = result;
  const summary = rowsSummary(result);
  const withCause = (id: string | null): RowDifference[] => differences.filter(({ cause }) => cause === id);
  function* table(): Generator<string> {
    yield lines(...summary);
    if (result.unexplained) yield lines('', `${UNEXPLAINED}: ${result.unexplained.toLocaleString('en-US')}`);
    yield* differenceLines(withCause(null), result.unexplained, all ? Infinity : SHOWN.unexplained);
    for (const { id, finding, cells } of result.causes) {
      yield causeLines(finding, cells);
      yield* differenceLines(withCause(id), cells, all ? Infinity : SHOWN.explained);
    }
    for (const { column, source, arrived, parts } of result.sums) {
      yield lines(
        '',
        `The sum of ${column} is ${amountText(source)} in the source, and ${amountText(arrived)} over all rows of the destination’s export:`,
      );
      yield* aligned(
        parts.map(({ cause, amount }) => [amountText(amount, true), cause ?? 'unexplained']),
        '  ',
      );
    }
    yield closing(result.notCompared, result.notes);
  }
  function* asJson(): Generator<string> {
    yield `${jsonText({ ...rest, route }, 2).slice(0, -2)},\n  "differences": [`;
    for (const [at, difference] of differences.entries()) yield `${at ? ',' : ''}\n    ${jsonText(difference)}`;
    yield `${differences.length ? '\n  ' : ''}]\n}\n`;
  }
  function* rows(): Generator<(string | null | undefined)[]> {
    for (const own of differences)
      yield [
        keyText(own),
        own.row ?? 'changed',
        own.column,
        own.source,
        own.arrived,
        own.predicted,
        own.cause ?? 'unexplained',
      ];
  }
  const unlisted = result.unlisted
    ? [`${count(result.unlisted, 'more difference is', 'more differences are')} not listed.`]
    : [];
  return {
    table,
    json: asJson,
    ...tabular(['key', 'difference', 'column', 'source', 'arrived', 'predicted', 'cause'], rows, [
      ...summary,
      ...unlisted,
      ...result.notCompared,
      ...result.notes,
    ]),
  };
}
