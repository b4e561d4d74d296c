import { NULL_INTO_BIGQUERY_ARRAY } from '../../destinations/bigquery';
import { nullIntoClickHouse } from '../../destinations/clickhouse';
import { decimalSize } from '../../destinations/columns/numbers';
import { plainPrinter } from '../../model/plain';
import { baseName, type PgType, underlying } from '../../model/types';
import type { Cause } from '../../rules/cause';
import { chain, columnRule, print, type Step, UNCHANGED } from '../../rules/rule';
import { formatType } from '../../sources/postgres/format-type';
import { sampleOf } from '../../sources/postgres/samples';
import type { Labelled, Plan, Settings } from '../tool';
import { FILES } from './evidence';
import { type Kind, kindOf } from './kinds';
import { type Leg, legTo, REPLICATE_AS_TEXT } from './leg';
import { columnType, decimalType, isTextColumn, type Target, typeEvidence } from './targets';
import { arrayStep, hasOwnJsonForm } from './values/arrays';
import { hstoreStep, jsonStep } from './values/json';
import { floatStep, moneyStep, numericStep } from './values/numbers';
import { geometryStep, pointStep } from './values/shapes';
import { BIT_AS_BOOLEAN, base64Step, bitsStep, textStep } from './values/text';
import { intervalStep, momentStep, timeStep } from './values/times';

/** The converter of a type that Artie gives this kind. */
function valueStep(leg: Leg, source: PgType, kind: Kind): Step {
  const type = underlying(source);
  if (type.kind === 'array') return arrayStep(leg, type);
  if (type.kind !== 'base') return textStep(leg, type);
  const plain = print(plainPrinter(type));
  switch (kind) {
    case 'bool':
      return type.name === 'bit' ? BIT_AS_BOOLEAN : plain;
    case 'int':
      return type.name === 'interval' ? intervalStep(type) : plain;
    case 'float':
      return floatStep(leg, type);
    case 'decimal':
      return (type.name === 'money' ? moneyStep : numericStep)(leg, type);
    case 'string':
      if (type.name === 'bytea') return base64Step(leg, type);
      return type.name.endsWith('bit') ? bitsStep(type) : textStep(leg, type);
    case 'struct':
      if (type.name.startsWith('json')) return jsonStep(leg, type);
      return (type.name === 'hstore' ? hstoreStep : type.name === 'point' ? pointStep : geometryStep)(leg, type);
    case 'time':
      return timeStep(leg, type);
    case 'bytes':
      return plain;
    default:
      return momentStep(leg, type);
  }
}

/** What the column makes of NULL. */
export function nullStep({ to, column }: Leg, type: PgType): Step {
  if (to === 'bigquery' && column.startsWith('array')) return NULL_INTO_BIGQUERY_ARRAY;
  if (to !== 'clickhouse') return UNCHANGED;
  const text = 'Artie makes no column Nullable, so create the table beforehand or keep a flag for NULL in the source.';
  return nullIntoClickHouse(column, type, { text }, true);
}

function unmapped(type: PgType): Cause {
  const shared = { reach: 'ordinary', fix: REPLICATE_AS_TEXT, evidence: FILES.sourceTypes } as const;
  if (baseName(type) === 'tsvector') {
    return {
      ...shared,
      id: 'artie.column-skipped',
      title: 'The column is left out',
      verdict: 'lossy',
      message: 'Artie’s Reader skips a tsvector column.',
    };
  }
  return {
    ...shared,
    id: 'artie.unsupported-type',
    title: 'The type stops the table',
    verdict: 'fails',
    message: `Artie’s Reader has no mapping for ${formatType(underlying(type))} and stops with an error for the whole table.`,
    fix: { text: 'Leave the column out, or change it to text in the source.' },
    unconfirmed: 'That is the open-source Reader, which takes snapshots; the hosted service may know more types.',
  };
}

function withoutBytesType(to: Target): Cause {
  const refused = to === 'clickhouse' || to === 'motherduck' || to === 'parquet';
  return {
    id: refused ? 'artie.raw-bytes-refused' : 'artie.raw-bytes-untyped',
    title: 'Raw bytes have no column type',
    verdict: refused ? 'fails' : 'unknown',
    reach: 'ordinary',
    message: refused
      ? 'Artie has no type for raw bytes in this destination and stops with an error.'
      : 'Artie declares the column with the bare word “bytes”, and what the destination makes of that is not known.',
    fix: { text: 'Let the bytes arrive as base64 text.', setting: { name: 'writeRawBinaryValues', value: 'false' } },
    evidence: typeEvidence(to),
  };
}

export const CLICKHOUSE_TYPE_NAME: Cause = {
  id: 'artie.clickhouse-type-name',
  title: 'ClickHouse refuses Artie’s spelling STRING',
  verdict: 'fails',
  message: 'Artie spells this column’s type STRING, which ClickHouse 26.5 refuses: it knows only String.',
  fix: { text: 'Create the column as String beforehand, or declare a numeric of at most 76 digits in the source.' },
  unconfirmed: 'The refusal was measured; the spelling was read in Artie’s source, which was not run.',
  reach: 'ordinary',
  evidence: FILES.decimals,
};

/** What settles a column before any value is looked at. */
function obstacle({ to, destination, column }: Leg, source: PgType, kind: Kind): Cause | undefined {
  const type = underlying(source);
  const shared = { reach: 'ordinary', fix: REPLICATE_AS_TEXT, evidence: FILES.decimals } as const;
  if (type.kind === 'array' && hasOwnJsonForm(type)) {
    return {
      ...shared,
      id: 'artie.array-form-unknown',
      title: 'The form of the elements is not known',
      verdict: 'unknown',
      message: 'The array is read as JSON, and the form that these elements take there was not traced.',
      evidence: FILES.readerParse,
    };
  }
  if (kind !== 'decimal' || type.kind !== 'base') return undefined;
  if ((type.scale ?? 0) < 0) {
    return {
      ...shared,
      id: 'artie.negative-scale',
      title: 'A negative scale is not provided for',
      verdict: 'unknown',
      message: 'Artie has no rule for a negative scale, so neither the column’s type nor its values are certain.',
      fix: { text: 'Declare the column with a scale of 0.' },
    };
  }
  if (to === 'clickhouse' && isTextColumn(column)) return CLICKHOUSE_TYPE_NAME;
  if ((to !== 'snowflake' && to !== 'redshift') || decimalSize(column)?.scale !== 38) return undefined;
  return {
    ...shared,
    id: 'artie.scale-38',
    title: 'A scale of 38 is refused',
    verdict: 'fails',
    message: `Artie declares the column ${column}, and ${destination.name} allows a scale of at most 37.`,
    evidence: destination.evidence,
  };
}

function caveatOf(to: Target, type: PgType, kind: Kind): string | undefined {
  if (type.kind === 'domain' && type.base.kind === 'domain')
    return 'Postgres reports a domain over a domain as a user-defined type, which Artie may send as text instead.';
  if (to === 'databricks' && kind === 'array')
    return 'How Databricks turns the JSON that it is sent into strings is inferred.';
  if (to === 'clickhouse' && /^(?:date|timestamp)/.test(kind))
    return 'Artie’s ClickHouse driver converts dates itself, and may cut or clamp otherwise than the server does.';
  return undefined;
}

export function newColumnType(source: PgType, kind: Kind, to: Target, settings: Settings, key: boolean): string | null {
  const type = underlying(source);
  if (kind !== 'decimal' || type.kind !== 'base' || type.precision === undefined)
    return columnType(kind, to, settings, key);
  return decimalType({ precision: type.precision, scale: type.scale ?? 0 }, to, settings);
}

export const viaKind = (kind: string): Labelled => ({ label: 'Artie kind', text: kind });

export function sourcePlan(type: PgType, to: Target, settings: Settings, key: boolean): Plan {
  const kind = kindOf(type, settings);
  if (!kind) return { type: null, step: columnRule(unmapped(type), sampleOf(type)), evidence: [FILES.sourceTypes] };
  const column = newColumnType(type, kind, to, settings, key);
  const shared = {
    type: column,
    via: [viaKind(kind)],
    evidence: [kind === 'decimal' && to !== 'parquet' ? FILES.decimals : typeEvidence(to), FILES.sourceTypes],
  };
  if (column === null) return { ...shared, step: columnRule(withoutBytesType(to), sampleOf(type)) };
  const leg = legTo(to, column, settings);
  const cause = obstacle(leg, type, kind);
  if (cause) return { ...shared, step: columnRule(cause, sampleOf(type)) };
  return {
    ...shared,
    step: chain(valueStep(leg, type, kind), nullStep(leg, type)),
    evidence: [...shared.evidence, leg.destination.evidence],
    unconfirmed: caveatOf(to, type, kind),
    notes: /^int[24]$/.test(baseName(type) ?? '') ? ['Artie keeps no width: every integer gets 64 bits or more.'] : [],
  };
}
