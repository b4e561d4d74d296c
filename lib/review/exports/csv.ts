import type { TypeAnswer } from '../../answers/type-answer';
import type { Problem } from '../../model/catalog';
import { worst } from '../../rules/verdict';
import { type Place, placeKey } from '../choices';
import type { PlaceGroup, Review, ReviewCause, RowCount } from '../model';
import { effectText } from '../priorities/query-effects';
import { countText } from '../wording';
import { type Cell, csvLines } from './escape';
import { reportNotes } from './report-notes';

const HEADER = `schema table column source_type not_null destination_table destination_column destination_type
  documented_type verdict findings edge_findings messages accepted audit query_effects looks_like`.split(/\s+/);

interface PlaceFinding {
  readonly cause: ReviewCause;
  readonly group: PlaceGroup;
  readonly count?: RowCount;
  readonly atRisk?: readonly string[];
}

function findingCells(findings: readonly PlaceFinding[]): Cell[] {
  const list = (say: (finding: PlaceFinding) => string | false | undefined, separator = '; '): Cell =>
    findings.map(say).filter(Boolean).join(separator) || null;
  return [
    list(({ cause }) => cause.reach === 'ordinary' && cause.id),
    list(({ cause }) => cause.reach === 'edge' && cause.id),
    list(
      ({ cause, group, atRisk }) =>
        cause.tier !== 'edge' && group.message + (atRisk ? ` Columns: ${atRisk.join(', ')}.` : ''),
      ' ',
    ),
    list(({ cause, group }) => group.accepted !== undefined && `${cause.id}: ${group.accepted}`),
    list(({ cause, count }) => (cause.audit || cause.notAudited) && `${cause.id}: ${countText(count)}`),
  ];
}

function documentedType({ answers }: TypeAnswer): Cell {
  return answers.find(({ basis }) => basis === 'documented')?.type;
}

/** The last two cells of a row: the effects that have the place as their example, and what its name suggests. */
function adviceCells({ effects, sensitive }: Review): (place: Place) => Cell[] {
  const looks = new Map(sensitive.map((column) => [placeKey(column), column.looksLike]));
  const shown = new Map<string, string>();
  for (const effect of effects) {
    const key = effect.places[0] ? placeKey(effect.places[0]) : '';
    shown.set(key, `${shown.get(key) ?? ''} ${effectText(effect)}`.trim());
  }
  return (place) => [shown.get(placeKey(place)), looks.get(placeKey(place))];
}

function* rowsOf(review: Review): Generator<Cell[]> {
  const { causes, tables } = review;
  const adviceOn = adviceCells(review);
  const findingsAt: PlaceFinding[][] = [];
  for (const cause of causes) {
    for (const group of cause.groups) {
      group.places.forEach(({ order, atRisk }, at) => {
        findingsAt[order] ??= [];
        findingsAt[order].push({ cause, group, atRisk, count: group.counts?.[at] });
      });
    }
  }
  for (const { schema, name, order, arrivesAs, columns } of tables) {
    const own = findingsAt[order];
    const verdict = worst(own?.map(({ cause }) => cause).filter(({ reach }) => reach === 'ordinary') ?? []);
    const rows = columns.map(({ answer, ...column }) => [
      ...[schema, name, column.column, answer.sourceType, column.notNull, arrivesAs, column.arrivesAs, column.type],
      ...[documentedType(answer), answer.verdict, ...findingCells(findingsAt[column.order] ?? []), ...adviceOn(column)],
    ]);
    if (own)
      rows.unshift([
        schema,
        name,
        null,
        null,
        null,
        arrivesAs,
        null,
        null,
        null,
        verdict,
        ...findingCells(own),
        ...adviceOn({ schema, table: name }),
      ]);
    yield* rows;
  }
}

/** A row for each column, after one for its table where that has findings of its own. */
export function reviewCsv(review: Review, problems: readonly Problem[] = []): Generator<string> {
  return csvLines(HEADER, rowsOf(review), reportNotes(review, problems));
}
