import { destinationOf } from '../../destinations/registry';
import { chain } from '../../rules/rule';
import { formatType } from '../../sources/postgres/format-type';
import { sampleOf } from '../../sources/postgres/samples';
import { everydayValue } from '../../sources/rivery';
import { type Classed, classPostgres, classRivery } from '../../sources/rivery/types';
import { silentPlan, unlessChangedFirst } from '../silence';
import type { Plan, PlanRequest } from '../tool';
import { ASSUMPTION } from './evidence';
import { type Cell, targetOf } from './targets';
import { fallBackStep, riveryStep, shortDecimalStep } from './value-steps';

/** Where Rivery's Redshift page files a Postgres type elsewhere than we assume. It may mirror the real mapping. */
const REDSHIFT_LISTS: ReadonlyMap<string, string> = new Map([
  ['numeric', 'FLOAT'],
  ['numrange', 'FLOAT'],
  ['tsrange', 'FLOAT'],
  ['int4range', 'INTEGER'],
  ['int8range', 'INTEGER'],
  ['daterange', 'INTEGER'],
  ['bit', 'BOOLEAN'],
  ['interval', 'TIMESTAMP'],
  ['json', 'STRING'],
  ['jsonb', 'STRING'],
]);

function counterEvidence({ model }: Classed): string | undefined {
  const listed = model.kind === 'array' ? undefined : REDSHIFT_LISTS.get(model.name);
  return listed && `Rivery’s Redshift page files this type under ${listed}, so check the mapping that Rivery proposes.`;
}

function cellOf({ kind, fallsBack }: Classed, to: string, own: string | undefined, doubted: boolean): Cell {
  const target = targetOf(to);
  // The Redshift page has no fall-back of its own, but lists most Postgres types under STRING.
  const open = fallsBack && !target.fallsBack && (own !== undefined || doubted);
  return (!open && target.cells[kind]) || { type: null };
}

export function plan({ type, to }: PlanRequest): Plan {
  const own = type.kind === 'foreign' ? type.text : undefined;
  const classed = type.kind === 'foreign' ? classRivery(type.text) : classPostgres(type);
  const { kind, model, fallsBack } = classed;
  const { page, store, alsoNames } = targetOf(to);
  const destination = destinationOf(to);
  const doubt = own ? undefined : counterEvidence(classed);
  const cell = cellOf(classed, to, own, doubt !== undefined);
  const shared = {
    via: own === kind ? undefined : [{ label: own ? 'Rivery' : 'Rivery (assumed)', text: kind }],
    evidence: [page, ...(own ? [] : [ASSUMPTION]), ...(cell.type ? [destination.evidence] : [])],
    notes: doubt ? [doubt] : [],
  };
  if (cell.type === null) {
    const message =
      cell.unconfirmed ?? `Rivery’s page gives no ${destination.name} type for ${fallsBack ? formatType(type) : kind}.`;
    const witness = own ? everydayValue(classed) : sampleOf(model);
    return { ...silentPlan(page, message, witness), ...shared, unconfirmed: own ? undefined : classed.unconfirmed };
  }
  // Rivery's own dates and booleans are read in the form that answers print, and within every destination's range.
  const printed = own && /^(?:BOOLEAN|DATE|TIME)/.test(kind);
  const inferences = [
    !alsoNames?.includes(own ?? '') && classed.unconfirmed,
    !(own === 'JSON' && to === 'redshift') && cell.unconfirmed,
  ];
  return {
    ...shared,
    type: cell.type,
    asPrinted: cell.asPrinted,
    step: chain(
      own !== undefined && fallsBack && fallBackStep(own, page),
      own === 'SHORTDECIMAL' && shortDecimalStep(),
      riveryStep(classed, to, page),
      !printed &&
        unlessChangedFirst(
          store(cell.type, model),
          'Rivery does not publish whether it changes such a value before loading it.',
        ),
    ),
    unconfirmed: inferences.filter(Boolean).join(' ') || undefined,
  };
}
