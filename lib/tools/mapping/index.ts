import type { Destination } from '../../destinations/destination';
import { destinationOf } from '../../destinations/registry';
import { genericType, type PgType, underlying } from '../../model/types';
import type { Cause, Evidence } from '../../rules/cause';
import { type Context, resolve } from '../../rules/context';
import { columnRule, REFUSED, type Step } from '../../rules/rule';
import { matchesType } from '../../rules/type-pattern';
import { formatType } from '../../sources/postgres/format-type';
import { sampleOf } from '../../sources/postgres/samples';
import { silentPlan } from '../silence';
import type { Plan, PlanRequest } from '../tool';
import { columnStep, type TypedColumn } from './column-step';
import type { Mapping } from './mapping';
import { remarksOn } from './parts';
import { type Found, LEFT_OUT, lookUp, type NoColumn } from './type-table';

export type { Mapping, Remark } from './mapping';
export { LEFT_OUT, type TypeRow } from './type-table';

interface Mapped extends Found {
  readonly context: Context;
}

function mapType(mapping: Mapping, start: Omit<Context, 'declared' | 'type'>, declared: PgType): Mapped | undefined {
  if (mapping.domains === 'unknown' && matchesType('domain domain[]', declared)) return undefined;
  const context = { declared, type: underlying(declared), kind: undefined, ...start };
  const found = lookUp(mapping, context);
  if (!found) return undefined;
  const named = { ...context, kind: found.kindRow?.kind };
  const cell = typeof found.cell === 'string' ? found.cell : '';
  return { context: { ...named, column: cell && (mapping.spell?.(cell, named) ?? cell) }, ...found };
}

function evidenceOf(mapping: Mapping, { row, kindRow, context }: Mapped): Evidence[] {
  return [...new Set([row, kindRow ?? row].map(({ at = mapping.at }) => resolve(at, context)))];
}

function noColumnWording(cell: NoColumn, type: string): Pick<Cause, 'id' | 'title' | 'verdict' | 'message'> {
  if (cell === REFUSED) {
    const message = `The tool has no mapping for ${type} and stops with an error.`;
    return { id: 'unsupported-type', title: 'The type is refused', verdict: 'fails', message };
  }
  if (cell === LEFT_OUT) {
    const message = `The tool leaves out a column of type ${type}.`;
    return { id: 'column-left-out', title: 'The column is left out', verdict: 'lossy', message };
  }
  const message = `We don’t know what happens to a column of type ${type}.`;
  return { id: 'type-unknown', title: 'We don’t know what happens to this type', verdict: 'unknown', message };
}

/** Of a column that is left out, nothing arrives, which is not the same as not knowing. */
function givingNull(step: Step): Step {
  return {
    ...step,
    run(value, trace) {
      step.run(value, trace);
      return null;
    },
  };
}

function noColumnPlan(mapping: Mapping, mapped: Mapped, cell: NoColumn, declared: PgType): Plan {
  const { row, context } = mapped;
  const usual = noColumnWording(cell, formatType(underlying(declared)));
  const cause: Cause = {
    ...usual,
    reach: 'ordinary',
    fix: { text: 'Leave the column out, or replicate a copy of it as text.' },
    evidence: resolve(row.at ?? mapping.at, context),
    ...row.finding,
    id: `${mapping.tool}.${row.finding?.id ?? usual.id}`,
  };
  const step = columnRule(cause, sampleOf(declared));
  return {
    type: null,
    asPrinted: row.asPrinted,
    step: cell === LEFT_OUT ? givingNull(step) : step,
    evidence: evidenceOf(mapping, mapped),
  };
}

function typedPlan(mapping: Mapping, destination: Destination, whole: Mapped, element?: Mapped): Plan {
  const { column: cell } = whole.context;
  const column = element ? cell.replaceAll('{element}', () => element.context.column) : cell;
  const context = { ...whole.context, column, kind: whole.context.kind ?? element?.context.kind };
  const final = mapping.finalColumn?.(context) ?? column;
  const join = whole.row.elements;
  const typed: TypedColumn = {
    mapping,
    destination,
    context,
    final,
    elements: element && join && { context: element.context, join },
  };
  const { kindLabel: label, spell } = mapping;
  return {
    type: final,
    asPrinted: spell && String(whole.cell).replaceAll('{element}', () => String(element?.cell)),
    via: label && context.kind ? [{ label, text: context.kind }] : undefined,
    step: columnStep(typed),
    evidence: [...evidenceOf(mapping, whole), destination.evidence],
    ...remarksOn(mapping.remarks ?? [], context),
    ...mapping.more?.(context),
  };
}

/** Turns a tool's tables into its `plan`. */
export function planFrom(mapping: Mapping): (request: PlanRequest) => Plan {
  return (request) => {
    const { to, phase, settings, notNull, key, hasDefault } = request;
    const declared = genericType(request.type);
    const type = underlying(declared);
    const destination = destinationOf(to);
    const start = {
      to,
      destination: destination.name,
      phase,
      settings,
      notNull,
      key,
      hasDefault,
      element: false,
      column: '',
    };
    const unmapped = (): Plan => {
      const context = { ...start, declared, type };
      const usual = `There is no entry for this type in ${destination.name}, so we don’t know what arrives.`;
      return silentPlan(resolve(mapping.at, context), mapping.withoutRow?.(context) ?? usual, sampleOf(declared));
    };
    const whole = mapType(mapping, start, declared);
    if (!whole) return unmapped();
    if (typeof whole.cell !== 'string') return noColumnPlan(mapping, whole, whole.cell, declared);
    if (type.kind !== 'array' || !whole.row.elements) return typedPlan(mapping, destination, whole);
    const element = mapType(mapping, { ...start, element: true }, type.element);
    if (!element) return unmapped();
    if (typeof element.cell !== 'string') return noColumnPlan(mapping, element, element.cell, declared);
    return typedPlan(mapping, destination, whole, element);
  };
}
