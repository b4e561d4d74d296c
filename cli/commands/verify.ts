import { reportedRoute } from '../../lib/answers/routes';
import { SQL_DESTINATIONS } from '../../lib/destinations/read-back/dialects';
import { InputError } from '../../lib/errors';
import type { SourceFile } from '../../lib/model/catalog';
import { openProblems, placeName } from '../../lib/review';
import { sqlComment } from '../../lib/review/exports/escape';
import { worst } from '../../lib/rules/verdict';
import { openPostgres } from '../../lib/sources/postgres/values';
import { choose } from '../../lib/suggest';
import { count } from '../../lib/text';
import {
  type ExportFile,
  readStructure,
  rowsQueries,
  SIDES,
  type Side,
  structureQuery,
  type TotalsVerification,
  totalsQuery,
  type VerifySubject,
  verifyRows,
  verifyStructure,
  verifyTotals,
} from '../../lib/verify';
import { headOf, parquetIn, textOf } from '../../lib/verify/rows/export-file';
import { hasTotals } from '../../lib/verify/sql';
import { isTotalsResult } from '../../lib/verify/totals/read-result';
import type { ChoiceOptions } from '../choices';
import { nameOf, readBytes, readText } from '../input';
import { formatOf, numberOf } from '../options';
import { isSameFile } from '../output';
import { rowsFormats, structureFormats, totalsFormats } from '../print-verify';
import type { Report } from '../report';
import { subjectOf } from '../subject';
import type { Streams } from '../terminal';

export interface VerifyOptions extends ChoiceOptions {
  readonly table?: string;
  readonly key?: readonly string[];
  readonly step?: string;
  readonly side?: string;
  readonly toSchema?: string;
  readonly columns?: string;
  readonly changedColumn?: string;
  readonly changedAfter?: string;
  readonly rangeDigits?: string;
  readonly timeZone?: string;
  readonly all?: boolean;
}

const STEPS = ['structure', 'totals', 'rows'] as const;

const sidesOf = ({ side }: VerifyOptions): readonly Side[] =>
  side === undefined ? SIDES : [choose('side', side, SIDES)];

const readFile = async (path: string, streams: Streams): Promise<SourceFile> => ({
  name: nameOf(path),
  text: await readText(path, streams),
});

function changedOf({ changedColumn: column, changedAfter: after }: VerifyOptions): VerifySubject['changed'] {
  if (column !== undefined && after !== undefined) return { column, after };
  if (column !== after) throw new InputError('Give --changed-column and --changed-after together.');
  return undefined;
}

function queries(subject: VerifySubject, options: VerifyOptions): string {
  const { to } = subject.route;
  const sides = sidesOf(options);
  const steps = options.step === undefined ? STEPS : [choose('step', options.step, STEPS)];
  // Where no step is named, those that the destination has no SQL for are passed over.
  const isOffered = (offered: boolean): boolean => offered || options.step !== undefined;
  const writers = {
    structure: () =>
      sides.includes('destination') && isOffered(SQL_DESTINATIONS.includes(to)) ? [structureQuery(subject)] : [],
    totals: () =>
      isOffered(hasTotals(to))
        ? sides.map((side) => totalsQuery(subject, side, numberOf('--range-digits', options.rangeDigits)))
        : [],
    rows: () =>
      sides.flatMap((side) =>
        side === 'source' || isOffered(hasTotals(to))
          ? rowsQueries(subject, side).map(({ sql }) => sql)
          : `${sqlComment('Export the destination’s whole table, with the columns that the tool adds.')}\n`,
      ),
  };
  const written = steps.flatMap((step) => writers[step]());
  if (!written.length) throw new InputError('The structure query is for the destination alone.');
  return written.join('\n');
}

function exportsFor(subject: VerifySubject, totals: TotalsVerification, options: VerifyOptions): string {
  const written = sidesOf(options).flatMap((side) => rowsQueries(subject, side, totals).map(({ sql }) => sql));
  return written.join('\n') || `${sqlComment('No totals differ, so there are no rows to export.')}\n`;
}

const failureOf = (unexplained: number, what: string): string | undefined =>
  unexplained ? `${count(unexplained, `${what} is`, `${what}s are`)} not explained.` : undefined;

const textFile = (file: ExportFile): SourceFile => ({ name: file.name, text: textOf(file) });

async function compareFiles(
  subject: VerifySubject,
  source: ExportFile,
  arrived: ExportFile,
  options: VerifyOptions,
): Promise<Report> {
  const route = reportedRoute(subject.route);
  if ([source, arrived].some((file) => !parquetIn(file) && isTotalsResult(headOf(file)))) {
    const result = verifyTotals(subject, { source: textFile(source), arrived: textFile(arrived) });
    return {
      verdict: worst(result.causes.map(({ finding }) => finding)),
      failure: failureOf(result.unexplained, 'differing range'),
      unchecked: result.notCompared[0],
      formats: { ...totalsFormats(result, route, options.all), sql: () => exportsFor(subject, result, options) },
    };
  }
  if (formatOf(options) === 'sql')
    throw new InputError('For the queries, give the schema alone, or with the two results of the totals.');
  const postgres = await openPostgres();
  const result = await verifyRows(subject, { source, arrived }, postgres, options).finally(() => postgres.close());
  const accepted = (subject.choices?.accepted ?? []).flatMap(({ cause, places }) =>
    places.map((place) => `${cause} ${placeName(place)}`),
  );
  const open = result.causes.filter(
    ({ id, columns }) =>
      !accepted.includes(`${id} ${result.table}`) &&
      !(columns.length && columns.every((column) => accepted.includes(`${id} ${result.table}.${column}`))),
  );
  return {
    verdict: worst(open.map(({ finding }) => finding)),
    failure: failureOf(result.unexplained, 'difference'),
    unchecked: result.notCompared[0],
    formats: rowsFormats(result, route, options.all),
  };
}

async function verify(
  subject: VerifySubject,
  [first, second]: readonly string[],
  options: VerifyOptions,
  streams: Streams,
): Promise<Report> {
  if (first === undefined) {
    const sql = (): string => queries(subject, options);
    return { verdict: 'exact', unchecked: 'No results were given.', formats: { table: sql, sql } };
  }
  if (second === undefined) {
    const file = await readFile(first, streams);
    if (!/column_type/i.test(file.text.slice(0, 2000)))
      throw new InputError(
        `${file.name} is not the result of the structure query. Totals and rows need two files: the source’s, then the destination’s.`,
      );
    const result = verifyStructure(subject, readStructure(file));
    return {
      verdict: result.verdict,
      failure: failureOf(result.unexplained, 'difference'),
      unchecked: result.notCompared[0],
      formats: structureFormats(result, reportedRoute(subject.route)),
    };
  }
  if (first === second || (await isSameFile(first, second)))
    throw new InputError(
      `${nameOf(first)} is given twice. Give the export from Postgres, then the one from the destination.`,
    );
  const open = async (path: string): Promise<ExportFile> => ({
    name: nameOf(path),
    content: await readBytes(path, streams),
  });
  return compareFiles(subject, await open(first), await open(second), options);
}

export async function verifyCommand(
  [schemaPath = '', ...paths]: readonly string[],
  options: VerifyOptions,
  streams: Streams,
): Promise<Report> {
  const { catalog, route, choices, problems } = await subjectOf([schemaPath], options, streams);
  const [problem] = problems;
  if (problem && !catalog.tables.length) throw new InputError(`${problem.file}:${problem.line}: ${problem.message}`);
  const subject: VerifySubject = {
    catalog,
    route,
    choices,
    table: options.table,
    key: options.key,
    schema: options.toSchema,
    listed: options.columns === undefined ? undefined : readStructure(await readFile(options.columns, streams)),
    changed: changedOf(options),
  };
  return { ...(await verify(subject, paths, options, streams)), problems: openProblems(problems, choices) };
}
