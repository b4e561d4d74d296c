import { destinationOf } from '../../destinations/registry';
import { applies, sentence } from '../../rules/context';
import { chain } from '../../rules/rule';
import { formatType } from '../../sources/postgres/format-type';
import { sampleOf } from '../../sources/postgres/samples';
import { everydayValue } from '../../sources/rivery';
import { type Classed, classPostgres, classRivery } from '../../sources/rivery/types';
import { contextOf, quirksStep } from '../mapping/parts';
import { lookUp } from '../mapping/type-table';
import { silentPlan, unlessChangedFirst } from '../silence';
import type { Plan, PlanRequest } from '../tool';
import { ASSUMPTION, PAGE } from './evidence';
import { FALL_BACK_QUIRKS, QUIRKS } from './quirks';
import { ALSO_NAMED, DOUBTS, FALLS_BACK, PAGES, SPELLINGS, TYPES } from './targets';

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

interface Cell {
  /** As the destination accepts it; null where its docs leave it open. */
  readonly type: string | null;
  readonly asPrinted?: string;
  readonly unconfirmed?: string;
}

function cellOf({ kind, model, fallsBack }: Classed, to: string, own: string | undefined, doubted: boolean): Cell {
  // The Redshift page has no fall-back of its own, but lists most Postgres types under STRING.
  if (fallsBack && !FALLS_BACK.includes(to) && (own !== undefined || doubted)) return { type: null };
  const context = contextOf(to, model, { kind });
  const cell = lookUp({ ...TYPES, types: [{ kind }, ...TYPES.types] }, context)?.cell;
  const unconfirmed = sentence(DOUBTS.find((doubt) => applies(doubt, context))?.unconfirmed, context);
  if (typeof cell !== 'string') return { type: null, unconfirmed };
  return { type: SPELLINGS[to]?.[cell] ?? cell, asPrinted: cell, unconfirmed };
}

export function plan({ type, to }: PlanRequest): Plan {
  const own = type.kind === 'foreign' ? type.text : undefined;
  const classed = type.kind === 'foreign' ? classRivery(type.text) : classPostgres(type);
  const { kind, model, fallsBack } = classed;
  const page = PAGES[to] ?? PAGE;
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
      cell.unconfirmed ?? `Rivery’s docs give no ${destination.name} type for ${fallsBack ? formatType(type) : kind}.`;
    const witness = own ? everydayValue(classed) : sampleOf(model);
    return { ...silentPlan(page, message, witness), ...shared, unconfirmed: own ? undefined : classed.unconfirmed };
  }
  // Rivery's own dates and booleans are read in the form that answers print, and within every destination's range.
  const printed = own && /^(?:BOOLEAN|DATE|TIME)/.test(kind);
  const context = contextOf(to, model, { kind, foreign: own ? { name: own } : undefined });
  const inferences = [
    !ALSO_NAMED[to]?.includes(own ?? '') && classed.unconfirmed,
    !(own === 'JSON' && to === 'redshift') && cell.unconfirmed,
  ];
  return {
    ...shared,
    type: cell.type,
    asPrinted: cell.asPrinted,
    step: chain(
      quirksStep('rivery', fallsBack ? [...FALL_BACK_QUIRKS, ...QUIRKS] : QUIRKS, context, page),
      !printed &&
        unlessChangedFirst(
          destination.store(cell.type, model, { handled: ['length', 'zone', 'null'] }),
          'Rivery does not publish whether it changes such a value before loading it.',
        ),
    ),
    unconfirmed: inferences.filter(Boolean).join(' ') || undefined,
  };
}
