import { type InferredColumn, inferColumns } from '../../lib/answers/inference';
import { routeName } from '../../lib/answers/routes';
import { incompleteNotes } from '../../lib/review/exports/report-notes';
import { count } from '../../lib/text';
import { nameOf, readText } from '../input';
import { type CommonOptions, routeOfTool } from '../options';
import { ANSWER_HEADER, answerCells, arrived, variantName } from '../print-answers';
import { json, type Report, tabular } from '../report';
import { aligned, lines, type Streams } from '../terminal';

function* columnText({
  name,
  verdict,
  first,
  declared,
  answers,
  misfits,
  misfitCounts,
}: InferredColumn): Generator<string> {
  const origin = declared
    ? 'typed by the schema'
    : first
      ? `from row ${first.row}: ${first.json}`
      : 'only nulls so far';
  yield lines('', `${name}: ${verdict}, ${origin}`);
  yield* aligned(
    answers.map((answer) => [
      variantName(answer),
      answer.kind,
      answer.type ?? 'no column',
      first ? arrived(answer) : '',
      answer.verdict,
    ]),
    '  ',
  );
  const findings = answers.flatMap((answer) =>
    answer.findings.map(({ message, rows }) => `  ${variantName(answer)}, ${count(rows, 'row')}: ${message}`),
  );
  const more = misfitCounts.either - misfits.length;
  yield lines(...findings);
  for (const { row, json: text, fates } of misfits)
    yield lines(
      `  Row ${row}, ${text}: by its code ${arrived(fates.implemented)}, by its docs ${arrived(fates.documented)}`,
    );
  yield lines(
    more > 0 && `  and ${count(more, 'more value')} that no longer fit, none of them worse: --all lists them`,
  );
}

export async function inferCommand(
  [path = '']: readonly string[],
  options: CommonOptions & { readonly schema?: string; readonly all?: boolean },
  streams: Streams,
): Promise<Report> {
  const route = routeOfTool('artie', 'infer', options);
  const schema = options.schema === undefined ? undefined : await readText(options.schema, streams);
  const inference = inferColumns(route, await readText(path, streams), schema, {
    mostMisfits: () => (options.all ? Infinity : undefined),
  });
  const { rows, columns, verdict } = inference;
  const problems = inference.problems.map((problem) => ({ file: nameOf(path), ...problem }));
  return {
    verdict,
    problems,
    formats: {
      *table() {
        yield lines(
          `${routeName(route)}: ${count(columns.length, 'column')} from ${count(rows, 'row')}`,
          ...incompleteNotes(problems),
        );
        for (const column of columns) yield* columnText(column);
      },
      json: () => json({ ...inference, problems, route }),
      ...tabular(
        ['column', 'kind', ...ANSWER_HEADER],
        () =>
          columns.flatMap(({ name, answers }) => answers.map((answer) => [name, answer.kind, ...answerCells(answer)])),
        incompleteNotes(problems),
      ),
    },
  };
}
