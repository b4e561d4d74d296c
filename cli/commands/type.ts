import { notesOn, reportedRoute, routeName, statusOf } from '../../lib/answers/routes';
import { answerType, leadingFindings } from '../../lib/answers/type-answer';
import type { Problem } from '../../lib/model/catalog';
import type { SourceType } from '../../lib/model/types';
import { incompleteNotes } from '../../lib/review/exports/report-notes';
import { worst } from '../../lib/rules/verdict';
import { parseSourceType } from '../../lib/sources/registry';
import type { Route } from '../../lib/tools/tool';
import { readDdl, readSources } from '../input';
import { type CommonOptions, routeOf } from '../options';
import { ANSWER_HEADER, answerCells, answersText, deprecationLine } from '../print-answers';
import { json, type Report, tabular } from '../report';
import { lines, type Streams } from '../terminal';

export interface TypeOptions extends CommonOptions {
  readonly schema?: readonly string[];
  readonly notNull?: boolean;
  readonly snapshotOnly?: boolean;
}

/** The declaration may name a type that the `--schema` files declare. */
export async function typeOf(
  declaration: string,
  route: Route,
  { schema = [] }: TypeOptions,
  streams: Streams,
): Promise<{ type: SourceType; problems: readonly Problem[] }> {
  const { catalog, problems } = await readDdl(await readSources(schema, streams), route.from);
  return { type: parseSourceType(route.from, declaration, catalog.types), problems };
}

export async function typeCommand(
  [declaration = '']: readonly string[],
  options: TypeOptions,
  streams: Streams,
): Promise<Report> {
  const route = routeOf(options);
  const { type, problems } = await typeOf(declaration, route, options, streams);
  const answer = answerType(route, type, options);
  const { sourceType, verdict, answers, disagreements } = answer;
  const notes = notesOn(route).filter(({ cdcOnly }) => !cdcOnly);
  return {
    verdict: options.edges ? worst(leadingFindings(answers)) : verdict,
    problems,
    formats: {
      table: () =>
        lines(
          `${sourceType} by ${routeName(route)}: ${verdict}${disagreements.length ? ' (its docs and its code differ)' : ''}`,
          deprecationLine(route),
          ...incompleteNotes(problems),
        ) +
        answersText(route, answers, disagreements.length > 0, false) +
        lines(notes.length > 0 && '', ...notes.map(({ message }) => `On this route: ${message}`)),
      json: () => json({ ...answer, route: reportedRoute(route), status: statusOf(route), problems }),
      ...tabular(
        ['source_type', ...ANSWER_HEADER],
        () => answers.map((each) => [sourceType, ...answerCells(each)]),
        incompleteNotes(problems),
      ),
    },
  };
}
