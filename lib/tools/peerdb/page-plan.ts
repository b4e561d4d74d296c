import { textColumn } from '../../destinations/columns/text';
import { destinationOf } from '../../destinations/registry';
import type { BaseType, PgType } from '../../model/types';
import { chain, columnRule, type Step } from '../../rules/rule';
import { formatType } from '../../sources/postgres/format-type';
import { sampleOf } from '../../sources/postgres/samples';
import { silentPlan } from '../silence';
import type { Plan, PlanRequest } from '../tool';
import { arrayColumn, fallbackSize, spellDecimal, withNullability } from './column-types';
import { PAGE } from './evidence';
import { cellFor, type Target } from './kinds';
import { nullStep } from './nulls';
import { ARRAY_ROWS, NOT_YET, SCALAR_ROWS, SUBDOCUMENT } from './page-table';
import { type PageLeg, pageArrayStep, pageScalarStep } from './page-values';
import { refusedDecimal } from './refused-types';

const BIGQUERY_NAMES: Readonly<Record<string, string>> = {
  INTEGER: 'INT64',
  INT: 'INT64',
  FLOAT: 'FLOAT64',
  'DOUBLE PRECISION': 'FLOAT64',
  BOOLEAN: 'BOOL',
};

function numericColumn(cell: string, type: BaseType, to: Target): string {
  if (to === 'elasticsearch') return cell;
  if (to === 'postgres') return formatType(type);
  const fallback = fallbackSize(to);
  const { precision = Infinity, scale = 0 } = type;
  const within = precision <= fallback.precision && scale <= (to === 'clickhouse' ? 38 : 37);
  return spellDecimal(cell, within ? { precision, scale } : fallback);
}

/** A cell, or the element in an array's cell, as the destination accepts it. */
function spell(cell: string, type: BaseType, to: Target): string {
  if (type.name === 'numeric') return numericColumn(cell, type, to);
  if (to === 'bigquery') return BIGQUERY_NAMES[cell] ?? cell;
  // A bare `bit` would mean one bit.
  if (to === 'postgres' && type.name === 'bit') return formatType(type).replace('(1)', '');
  if (to === 'clickhouse' && cell === 'uuid') return 'UUID';
  return cell === SUBDOCUMENT ? 'object' : cell;
}

function notYet(type: PgType): Plan {
  const cause = {
    id: 'peerdb.not-yet',
    title: 'Announced, but not mapped',
    verdict: 'unknown',
    reach: 'ordinary',
    message: 'The page lists the type as still to come, and does not say what happens to it until then.',
    fix: { text: 'See what the source does.' },
    evidence: PAGE,
  } as const;
  return { type: null, asPrinted: NOT_YET, step: columnRule(cause, sampleOf(type)), evidence: [PAGE] };
}

const FORM_ASSUMED = 'The page names the column’s type, but not how the value is spelled in it.';

/** Whether the value is one with several usual spellings, in a column of text or JSON. */
function formIsAssumed(type: PgType, { name }: BaseType, cell: string): boolean {
  if (type.kind === 'array') return /^(?:String|VARIANT)$/.test(cell) && /^(?:date|timestamp)/.test(name);
  return cell === 'String' && /^(?:hstore|geometry|geography)$/.test(name);
}

function valueStep(leg: PageLeg, type: PgType, scalar: BaseType, cell: string): Step {
  if (type.kind !== 'array') return pageScalarStep(leg, scalar);
  return cell === 'String' ? textColumn(leg.destination, type) : pageArrayStep(leg, type, scalar);
}

/** What the vendor's page says. It has nothing on nullability, so the settings decide that as they do in the source. */
export function pagePlan(request: PlanRequest, type: PgType, to: Target): Plan {
  const destination = destinationOf(to);
  const scalar = type.kind === 'array' ? type.element : type;
  const row = scalar.kind === 'base' ? (type.kind === 'array' ? ARRAY_ROWS : SCALAR_ROWS).get(scalar.name) : undefined;
  const asPrinted = row && cellFor(row, to);
  if (scalar.kind !== 'base' || !asPrinted) {
    return silentPlan(PAGE, `The page has no entry for this type in ${destination.name}.`, sampleOf(type));
  }
  if (asPrinted === NOT_YET) return notYet(type);
  const element = /^array<(.*)>$/i.exec(asPrinted)?.[1];
  const leg = { to, destination, column: spell(element ?? asPrinted, scalar, to) };
  const column = element ? arrayColumn(leg.column, to) : withNullability(leg.column, request);
  const spatial = /^geo/.test(scalar.name) && to !== 'clickhouse';
  return {
    type: column,
    asPrinted,
    step:
      refusedDecimal(leg.column, destination, type, PAGE) ??
      chain(valueStep(leg, type, scalar, asPrinted), nullStep(column, type, element !== undefined, request)),
    evidence: [PAGE, destination.evidence],
    unconfirmed: formIsAssumed(type, scalar, asPrinted) ? FORM_ASSUMED : undefined,
    claims: spatial ? [sampleOf({ ...scalar, srid: scalar.srid ?? 4326 })] : [],
    ...(asPrinted === SUBDOCUMENT && { via: [{ label: 'Document', text: 'unnested' }] }),
  };
}
