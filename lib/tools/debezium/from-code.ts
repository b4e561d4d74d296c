import { genericType } from '../../model/types';
import { chain, REFUSED, reworded, rule } from '../../rules/rule';
import { matchesType } from '../../rules/type-pattern';
import { planFrom, type Remark } from '../mapping';
import type { Plan, PlanRequest } from '../tool';
import { decoded } from './details';
import { CONNECTOR, SINK } from './evidence';
import { ARRAY_QUIRKS } from './quirks/arrays';
import { CONNECTOR_QUIRKS } from './quirks/connector';
import { NULLS, printsDefault } from './quirks/failures';
import { FORMS, INFINITE_DATES } from './quirks/messages';
import { REFUSED_ELEMENTS, SINK_QUIRKS } from './quirks/sink';
import { TIME_QUIRKS } from './quirks/times';
import { JDBC, KAFKA } from './settings';
import { DESTINATIONS, schemaName, TYPES } from './types';
import { encode } from './values';

const REMARKS: readonly Remark[] = [
  {
    notNull: false,
    if: (context) => !context.hasDefault && printsDefault({ ...context, hasDefault: true }),
    note: 'If the column has a default, NULL arrives as that default.',
  },
  {
    to: KAFKA,
    kinds: 'FLOAT32 FLOAT64',
    note: 'Floats are shown as Java 19 and later print them. Older versions print more digits for some.',
  },
  {
    types: 'tstzrange',
    note: 'The bounds are printed in the time zone of the connector’s JVM, which we take to be UTC.',
  },
  {
    types: 'vector halfvec sparsevec',
    unconfirmed: 'The lab has no pgvector, so this was read in the code and not run.',
  },
];

const mappedPlan = planFrom({
  tool: 'debezium',
  at: CONNECTOR,
  destinations: DESTINATIONS,
  types: TYPES,
  domains: 'base',
  otherValues: 'sent',
  quirks: [
    ...CONNECTOR_QUIRKS,
    // The sink stops at these whatever has happened to their times, so they come first.
    { to: JDBC, at: SINK, element: true, quirks: REFUSED_ELEMENTS },
    ...TIME_QUIRKS,
    { to: KAFKA, quirks: [INFINITE_DATES, ...FORMS, { print: encode, last: true }] },
    { to: JDBC, at: SINK, quirks: SINK_QUIRKS },
  ],
  arrayQuirks: ARRAY_QUIRKS,
  nullQuirks: NULLS,
  remarks: REMARKS,
  refusesNull: ({ notNull, key }) => notNull || key,
  more: (context) =>
    context.to === 'kafka'
      ? { details: (value) => decoded(value, context) }
      : { via: [{ label: 'Kafka Connect', text: context.type.kind === 'array' ? 'ARRAY' : schemaName(context) }] },
});

/** It holds even though the column is left out, since the snapshot reads it all the same. */
const CURSOR_FETCHED = rule({
  id: 'debezium.refcursor-stops',
  title: 'A refcursor stops the snapshot',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'The driver tries to fetch from the cursor that the value names, and the snapshot stops.',
  witness: 'abc',
  becomes: REFUSED,
  fix: { text: 'Leave the column out.' },
  evidence: CONNECTOR,
});

export function planFromCode(request: PlanRequest): Plan {
  const plan = mappedPlan(request);
  const fetches = request.phase === 'snapshot' && matchesType('refcursor', genericType(request.type));
  if (!fetches) return plan;
  const forNull = reworded(plan.step, (own) => (own.on === 'any' ? { ...own, witnesses: [{ text: null }] } : own));
  return { ...plan, step: chain(CURSOR_FETCHED, forNull) };
}
