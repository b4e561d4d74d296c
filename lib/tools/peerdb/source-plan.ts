import { innerType } from '../../destinations/clickhouse';
import { jsonFieldTypes, textTakenForDate } from '../../destinations/elasticsearch';
import { destinationOf } from '../../destinations/registry';
import { baseName, type PgType, underlying } from '../../model/types';
import type { Evidence } from '../../rules/cause';
import { chain, type Step } from '../../rules/rule';
import type { Plan, PlanRequest } from '../tool';
import { valueColumn, wholeColumn } from './column-types';
import { FILES } from './evidence';
import { namesakeOf, type Shape, shapeOf, type Target } from './kinds';
import type { Leg } from './leg';
import { nullStep } from './nulls';
import { mistakenType, refusedDecimal, refusedOverride, unconvertedOverride } from './refused-types';
import { caveatOn, notesOn } from './remarks';
import { declaresNotNull } from './table-definition';
import { arrayStep, vectorStep } from './values/arrays';
import { domainInCdc } from './values/domains';
import { scalarStep } from './values/scalars';

const TYPE_SOURCES: Readonly<Record<Target, Evidence>> = {
  postgres: FILES.parse,
  bigquery: FILES.bigqueryTypes,
  snowflake: FILES.types,
  clickhouse: FILES.types,
  elasticsearch: FILES.elasticsearch,
};

function valueStep(leg: Leg, shape: Shape, declared: PgType): Step {
  const type = underlying(declared);
  if (declared.kind === 'domain' && leg.cdc) return domainInCdc(leg, shape, type);
  if (type.kind === 'array') return arrayStep(leg, shape.kind, type);
  return shape.array && type.kind === 'base' ? vectorStep(leg, type) : scalarStep(leg, shape.kind, type);
}

function columnStep(leg: Leg, shape: Shape, type: PgType): Step {
  if (namesakeOf(type) && shape.kind !== 'string') return mistakenType(type);
  // A VARIANT does not declare its elements' type.
  const declared = !(shape.array && leg.to === 'snowflake');
  const refused = declared && refusedDecimal(leg.column, leg.destination, type, FILES.numeric);
  return refused || chain(valueStep(leg, shape, type), leg.nulls);
}

/** What depends on Elasticsearch's dynamic mapping. */
function inDocument(declared: PgType, { kind, array }: Shape): Pick<Plan, 'sequence' | 'via'> {
  if (kind.startsWith('json')) {
    const via = [{ label: 'Document', text: 'nested under the column’s name' }];
    return { via, sequence: jsonFieldTypes(array) };
  }
  const type = underlying(declared);
  const name = baseName(type.kind === 'array' ? type.element : type) ?? '';
  return /^(?:text|varchar|bpchar|citext)$/.test(name) ? { sequence: textTakenForDate(array) } : {};
}

const sameValues = (a: string, b: string): boolean =>
  a === b || innerType(a).replaceAll(' ', '') === innerType(b).replaceAll(' ', '');

/** What the source does under the default type system. */
export function sourcePlan(request: PlanRequest, type: PgType, to: Target): Plan {
  const { settings, notNull, key } = request;
  const destination = destinationOf(to);
  const cdc = request.phase === 'cdc';
  const shape = shapeOf(type, settings);
  const usual = valueColumn(type, shape, to, settings);
  const usualWhole = wholeColumn(usual, shape, to, request);
  const column = (to === 'clickhouse' && settings.destination_type) || usualWhole;
  const retyped = !sameValues(column, usualWhole);
  const converted =
    retyped && shape.kind === 'numeric' && !shape.array && /^(?:String|U?Int256)$/.test(innerType(column));
  const declaredNotNull = notNull && declaresNotNull(column, request);
  const leg: Leg = {
    to,
    destination,
    cdc,
    settings,
    column: converted ? innerType(column) : usual,
    element: shape.array,
    mayClear: cdc || !notNull || settings.PEERDB_AVRO_NULLABLE_LAX === 'true',
    required: declaredNotNull || (key && (to === 'postgres' || to === 'snowflake')),
    nulls: nullStep(column, type, shape.array, request),
  };
  return {
    type: column,
    step:
      refusedOverride(column, destination, type) ??
      (retyped && !converted ? unconvertedOverride(column, type) : columnStep(leg, shape, type)),
    evidence: [
      shape.kind === 'numeric' && to !== 'elasticsearch' ? FILES.numeric : TYPE_SOURCES[to],
      FILES.kinds,
      destination.evidence,
    ],
    unconfirmed: caveatOn(type, shape, leg, declaredNotNull),
    notes: notesOn(type, shape, leg),
    ...(to === 'elasticsearch' && inDocument(type, shape)),
  };
}
