import { type EnteredReading, readEntered } from '../../lib/answers/entered';
import { reportedRoute, routeName, statusOf } from '../../lib/answers/routes';
import { answerValue } from '../../lib/answers/value-answer';
import { InputError } from '../../lib/errors';
import { genericType } from '../../lib/model/types';
import { incompleteNotes } from '../../lib/review/exports/report-notes';
import { openPostgres } from '../../lib/sources/postgres/values';
import { takesAnyWord, uncheckedDomainNote } from '../../lib/sources/postgres/values/parts';
import { sourceOf } from '../../lib/sources/registry';
import { readText } from '../input';
import { routeOf } from '../options';
import { ANSWER_HEADER, answerCells, answersText, arrived, deprecationLine } from '../print-answers';
import { json, type Report, tabular } from '../report';
import { lines, type Streams } from '../terminal';
import { type TypeOptions, typeOf } from './type';

export interface ValueOptions extends TypeOptions {
  readonly null?: boolean;
  readonly valueFile?: string;
  readonly raw?: boolean;
  readonly timeZone?: string;
}

async function entered(argument: string | undefined, options: ValueOptions, streams: Streams): Promise<string | null> {
  if ([argument, options.null, options.valueFile].filter((given) => given !== undefined).length !== 1) {
    throw new InputError(
      'Give one of a VALUE, --null and --value-file. Put -- before a value that looks like an option.',
    );
  }
  return options.valueFile === undefined ? (argument ?? null) : readText(options.valueFile, streams);
}

export async function valueCommand(
  [declaration = '', argument]: readonly string[],
  options: ValueOptions,
  streams: Streams,
): Promise<Report> {
  const route = routeOf(options);
  const { type: declared, problems } = await typeOf(declaration, route, options, streams);
  const text = await entered(argument, options, streams);
  const type = (text !== null && sourceOf(route.from).fitType?.(declaration, text)) || declared;
  const postgres = await openPostgres();
  let read: EnteredReading;
  try {
    // NULL has its own flag here, so in a text column the word is a word.
    const word = takesAnyWord(genericType(type)) && /^\s*null\s*$/i.test(text ?? '');
    read = await readEntered(postgres.read, type, text, { ...options, raw: options.raw || word });
  } finally {
    await postgres.close();
  }
  const answer = answerValue(route, type, read, options);
  const { sourceType, canonical, verdict, answers, differs } = answer;
  const notChecked = uncheckedDomainNote(genericType(type));
  const noteCells = notChecked ? [notChecked] : [];
  return {
    verdict,
    problems,
    formats: {
      table: () =>
        lines(
          `${sourceType} by ${routeName(route)}: ${verdict}${differs ? ' (its docs and its code differ)' : ''}`,
          deprecationLine(route),
          ...incompleteNotes(problems),
          read.how,
          `The source holds: ${arrived({ value: canonical })}`,
          notChecked,
        ) + answersText(route, answers, differs, true),
      json: () =>
        json({
          ...answer,
          readAs: read.how,
          notChecked,
          route: reportedRoute(route),
          status: statusOf(route),
          problems,
        }),
      ...tabular(
        ['source_type', 'canonical', 'value', ...ANSWER_HEADER, ...noteCells.map(() => 'not_checked')],
        () =>
          answers.map((each) => [
            sourceType,
            canonical,
            each.value === undefined ? arrived(each) : each.value,
            ...answerCells(each),
            ...noteCells,
          ]),
        incompleteNotes(problems),
      ),
    },
  };
}
