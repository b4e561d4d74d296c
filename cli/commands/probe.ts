import { InputError } from '../../lib/errors';
import { probeTables } from '../../lib/probe/probe';
import { columnsQuery, readColumns, valuesQuery } from '../../lib/probe/queries';
import { FILE_DESTINATIONS, MEASURED_DESTINATIONS } from '../../lib/probe/record';
import { changesSql, dropSql, setupSql } from '../../lib/probe/source-sql';
import { choose } from '../../lib/suggest';
import { nameOf, readText } from '../input';
import { type CommonOptions, destinationId } from '../options';
import type { Report } from '../report';
import type { Streams } from '../terminal';

const STEPS = ['setup', 'changes', 'drop', 'columns', 'values'] as const;

export interface ProbeOptions extends CommonOptions {
  readonly step?: string;
  readonly risky?: boolean;
  readonly allowOtherTables?: boolean;
  readonly schema?: string;
  readonly columns?: string;
}

/** The destination that `--to` names, among those whose results can be read. */
export function measuredDestination({ to }: CommonOptions): string {
  if (to === undefined) throw new InputError(`Name the destination with --to: ${MEASURED_DESTINATIONS.join(', ')}.`);
  return choose('destination to measure', destinationId(to), MEASURED_DESTINATIONS);
}

function sqlDestination(options: CommonOptions): string {
  const to = measuredDestination(options);
  if (!FILE_DESTINATIONS.includes(to)) return to;
  throw new InputError(
    `No query is needed for ${to}. Give its files to: typeatlas record FILE... --to ${to} --name NAME`,
  );
}

async function sqlOf(options: ProbeOptions, streams: Streams): Promise<string> {
  const { columns } = options;
  const step = choose('step', options.step ?? 'setup', STEPS);
  if (columns !== undefined && step !== 'values') throw new InputError('--columns is for --step values.');
  if (options.schema !== undefined && step !== 'columns' && step !== 'values') {
    throw new InputError('--schema names the schema in the destination, so it is for --step columns.');
  }
  switch (step) {
    case 'setup':
      return setupSql(probeTables(options), options);
    case 'changes':
      return changesSql();
    case 'drop':
      return dropSql();
    case 'columns':
      return columnsQuery(sqlDestination(options), options.schema);
    case 'values': {
      const to = sqlDestination(options);
      if (columns === undefined) throw new InputError('Give the result of the columns query with --columns FILE.');
      return valuesQuery(to, readColumns({ name: nameOf(columns), text: await readText(columns, streams) }));
    }
  }
}

export async function probeCommand(_: readonly string[], options: ProbeOptions, streams: Streams): Promise<Report> {
  const sql = await sqlOf(options, streams);
  return { verdict: 'exact', formats: { table: () => sql, sql: () => sql } };
}
