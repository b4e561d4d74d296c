import { innerType } from '../../../destinations/clickhouse';
import { decimalSize } from '../../../destinations/columns/numbers';
import { destinationOf } from '../../../destinations/registry';
import type { Cause, Evidence } from '../../../rules/cause';
import type { Context } from '../../../rules/context';
import type { Entry } from '../../../rules/quirks';
import { columnRule, type Step } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { finalColumn } from '../nulls';
import { CLICKHOUSE } from '../types';

// What decides a whole column by its type, before any value is looked at.

type Typed = Pick<Context, 'to' | 'column' | 'type'>;

export function wholeColumn({ type }: Pick<Context, 'type'>, cause: Omit<Cause, 'reach'>): Step {
  return columnRule({ ...cause, reach: 'ordinary' }, sampleOf(type));
}

export function isRefusedDecimal({ to, column }: Typed): boolean {
  const size = /(?:numeric|number|decimal)\(/i.test(column) ? decimalSize(column) : undefined;
  return size !== undefined && (to === 'postgres' ? size.scale > 1000 : size.scale > size.precision || size.scale < 0);
}

export function refusedDecimal(context: Typed, at: Evidence = FILES.numeric): Step {
  const { name, evidence } = destinationOf(context.to);
  return wholeColumn(context, {
    id: 'peerdb.numeric-type-refused',
    title: 'The numeric type is refused',
    verdict: 'fails',
    message: `PeerDB asks for ${context.column}, which ${name} refuses, so the table is not created.`,
    fix: { text: 'Declare a scale from 0 to the precision in the source, or leave the column out.' },
    evidence: at,
    unconfirmed:
      evidence.kind === 'engine' ? undefined : `The refusal is inferred from the limits that ${name} documents.`,
  });
}

const refusedOverride = (context: Context): Step =>
  wholeColumn(context, {
    id: 'peerdb.override-refused',
    title: 'The overridden type is refused',
    verdict: 'fails',
    message: `ClickHouse refuses the type ${finalColumn(context)}, so the table is not created.`,
    fix: {
      text: 'Leave Nullable out of destination_type. PeerDB adds it if PEERDB_NULLABLE or nullable_enabled is on.',
    },
    evidence: FILES.clickhouseTable,
  });

const unconvertedOverride = (context: Context): Step =>
  wholeColumn(context, {
    id: 'peerdb.override-unconverted',
    title: 'The overridden type has no conversion',
    verdict: 'unknown',
    message: `PeerDB creates the column as ${finalColumn(context)} but does not convert the values, so what arrives is up to ClickHouse.`,
    fix: {
      text: 'Remove the override, or try it on a small table first. Only a numeric is converted, to a plain String, Int256 or UInt256.',
    },
    evidence: FILES.clickhouseOverride,
  });

const valueType = (column: string): string => innerType(column).replaceAll(' ', '');

export const REFUSED_COLUMNS: readonly Entry[] = [
  {
    to: CLICKHOUSE,
    if: (context) => /Nullable\((?:Array|Map|LowCardinality|Nullable)\(/.test(finalColumn(context)),
    step: refusedOverride,
    last: true,
  },
  {
    to: CLICKHOUSE,
    if: (context) => valueType(finalColumn(context)) !== valueType(context.column),
    step: unconvertedOverride,
    last: true,
  },
  { if: isRefusedDecimal, step: refusedDecimal, last: true },
];
