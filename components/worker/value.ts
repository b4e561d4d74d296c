import { type EnteredReading, readEntered } from '../../lib/answers/entered';
import { listRoutes } from '../../lib/answers/routes';
import { answerValue, type ValueAnswer } from '../../lib/answers/value-answer';
import type { ValueState } from '../../lib/links/value-state';
import { genericType, type SourceType } from '../../lib/model/types';
import { formatType } from '../../lib/sources/postgres/format-type';
import type { Postgres } from '../../lib/sources/postgres/values';
import { uncheckedDomainNote } from '../../lib/sources/postgres/values/parts';
import { sourceOf, sourceOfType } from '../../lib/sources/registry';
import type { Route } from '../../lib/tools/tool';
import { type Shown, show } from '../answers/shown';
import { WORKED_EXAMPLE } from '../values/example';
import { groupOutcomes, type OutcomeGroup } from '../values/outcomes';
import { loadRoutes } from './load';
import { withPostgres } from './postgres';
import type { Job } from './protocol';

export interface ValueRequest extends Omit<ValueState, 'type' | 'declared'> {
  readonly type: SourceType;
  /** The type as it was written. */
  readonly declaration: string;
}

export interface ValueResult {
  readonly sourceType: string;
  /** How the input was read, where that was not simply as typed. */
  readonly how?: string;
  /** What Postgres would check and we did not. */
  readonly notChecked?: string;
  readonly canonical: Shown;
  /** The date or time that a bare count means. */
  readonly readable?: string;
  /** Stands for a value that depends on the clock, in links. */
  readonly pinned?: string;
  readonly invalid?: string;
  readonly groups: readonly OutcomeGroup[];
}

async function read({ from, type, value, isNull, notNull, timeZone }: ValueRequest): Promise<EnteredReading> {
  const isExample = value === WORKED_EXAMPLE.value && formatType(type) === WORKED_EXAMPLE.type;
  if (isExample && from === 'postgres' && !isNull && timeZone === 'UTC') return { text: value };
  const inPostgres: Postgres['read'] = (...given) => withPostgres((postgres) => postgres.read(...given));
  return readEntered(inPostgres, type, isNull ? null : value, { timeZone, notNull });
}

export async function handle(request: ValueRequest, job: Job): Promise<ValueResult> {
  const { from, declaration, value, isNull, notNull } = request;
  const type = (!isNull && sourceOf(from).fitType?.(declaration, value)) || request.type;
  const routes = await loadRoutes(listRoutes(request));
  const { how, pinned, ...reading } = await read({ ...request, type });
  const results: [Route, ValueAnswer][] = [];
  let paused = performance.now();
  for (const route of routes) {
    if (performance.now() - paused > 100) {
      job.progress({ label: 'Converting…', fraction: results.length / routes.length });
      await job.pause();
      paused = performance.now();
    }
    results.push([route, answerValue(route, type, reading, { notNull })]);
  }
  return {
    sourceType: formatType(type),
    how,
    notChecked: uncheckedDomainNote(genericType(type)),
    canonical: show({ value: reading.shown ?? reading.text }),
    readable: reading.text === null ? undefined : sourceOfType(type).readableValue?.(type, reading.text),
    pinned,
    invalid: reading.invalid,
    groups: groupOutcomes(results),
  };
}
