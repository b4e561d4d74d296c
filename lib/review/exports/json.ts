import { reportedRoute } from '../../answers/routes';
import type { TypeAnswer } from '../../answers/type-answer';
import type { Problem } from '../../model/catalog';
import { remember } from '../../remember';
import type { Review, ReviewCause, ReviewedColumn, ReviewedTable } from '../model';
import { placesOf } from '../places';
import { recommendation } from '../priorities/recommendation';
import { markAccepted } from '../unread';
import { jsonText } from './escape';

/** The members of a JSON object, without its braces. */
const members = (value: object): string => jsonText(value).slice(1, -1);

function* list<Item>(items: Iterable<Item>, print: (item: Item) => Iterable<string>): Generator<string> {
  let separator = '\n';
  for (const item of items) {
    yield separator;
    yield* print(item);
    separator = ',\n';
  }
}

function* causeJson(cause: ReviewCause): Generator<string> {
  const { groups: _, ...own } = cause;
  const places = placesOf(cause).map(({ schema, table, column, atRisk, sourceType, message, accepted, count }) => ({
    schema,
    table,
    column,
    columns: atRisk,
    sourceType,
    message: message === cause.message ? undefined : message,
    accepted,
    ...count,
  }));
  yield jsonText({ ...own, places });
}

/**
 * The `schema` JSON, in pieces of a table or a cause each, because a large review is longer than a string can be.
 * The fields of `first` come before the review's.
 */
export function* reviewJson(review: Review, problems: readonly Problem[] = [], first: object = {}): Generator<string> {
  const printed = remember((answer: TypeAnswer) => members(answer));
  const columnJson = ({ column, notNull, arrivesAs, answer }: ReviewedColumn): string =>
    `\n{${members({ name: column, notNull, arrivesAs })},${printed(answer)}}`;
  function* tableJson({ columns, partitions, order: _, ...own }: ReviewedTable): Generator<string> {
    yield `{${members(own)},"columns":[${columns.map(columnJson)}]}`;
    const byName = new Map(partitions.length ? columns.map((column) => [column.column, column]) : []);
    for (const { columns: listed, ...partition } of partitions) {
      const ordered = listed?.flatMap(({ name, notNull }) => {
        const column = byName.get(name);
        return column ? [{ ...column, notNull }] : [];
      });
      const head = { ...own, ...partition, findings: [] };
      yield `,\n{${members(head)},"columns":[${(ordered ?? columns).map(columnJson)}]}`;
    }
  }
  const { route, status, cdc, summary, notes, choices, audit, effects, sensitive } = review;
  yield `{${members({ ...first, route: reportedRoute(route), status, cdc, summary, recommendation: recommendation(review), audit, effects, sensitive, notes, problems: markAccepted(problems, choices), choices })},\n"causes":[`;
  yield* list(review.causes, causeJson);
  yield '],\n"tables":[';
  yield* list(review.tables, tableJson);
  yield ']}\n';
}
