import { decimalSize } from '../../destinations/columns/numbers';
import type { Destination } from '../../destinations/destination';
import { type PgType, underlying } from '../../model/types';
import type { Evidence } from '../../rules/cause';
import { columnRule, type Step } from '../../rules/rule';
import { formatType } from '../../sources/postgres/format-type';
import { sampleOf } from '../../sources/postgres/samples';
import { FILES } from './evidence';

// Steps that settle a whole column by its type.

/** The step of a decimal column whose figures the destination refuses; undefined for any other column. */
export function refusedDecimal(
  column: string,
  destination: Destination,
  type: PgType,
  evidence: Evidence,
): Step | undefined {
  const size = /^(?:bignumeric|numeric|number|decimal)\(/i.test(column) ? decimalSize(column) : undefined;
  if (!size) return undefined;
  const refused = destination.id === 'postgres' ? size.scale > 1000 : size.scale > size.precision || size.scale < 0;
  if (!refused) return undefined;
  const { name } = destination;
  return columnRule(
    {
      id: 'peerdb.numeric-type-refused',
      title: 'The numeric type is refused',
      verdict: 'fails',
      reach: 'ordinary',
      message: `PeerDB asks for ${column}, which ${name} refuses, so the table is not created.`,
      fix: { text: 'Declare a scale from 0 to the precision in the source, or leave the column out.' },
      evidence,
      ...(destination.evidence.kind !== 'engine' && {
        unconfirmed: `The refusal is inferred from the limits that ${name} documents.`,
      }),
    },
    sampleOf(type),
  );
}

/** The step of an overridden type that ClickHouse cannot make Nullable; undefined for any other column. */
export function refusedOverride(column: string, { evidence }: Destination, type: PgType): Step | undefined {
  if (!/Nullable\((?:Array|Map|LowCardinality|Nullable)\(/.test(column)) return undefined;
  return columnRule(
    {
      id: 'peerdb.override-refused',
      title: 'The overridden type is refused',
      verdict: 'fails',
      reach: 'ordinary',
      message: `ClickHouse refuses the type ${column}, so the table is not created.`,
      fix: { text: 'Put Nullable around the innermost type only.' },
      evidence,
    },
    sampleOf(type),
  );
}

export function unconvertedOverride(column: string, type: PgType): Step {
  return columnRule(
    {
      id: 'peerdb.override-unconverted',
      title: 'The overridden type has no conversion',
      verdict: 'unknown',
      reach: 'ordinary',
      message: `PeerDB creates the column as ${column} but has no conversion for it, so what arrives is up to ClickHouse.`,
      fix: { text: 'Remove the override, or try it on a small table first.' },
      evidence: FILES.clickhouseOverride,
    },
    sampleOf(type),
  );
}

export function mistakenType(type: PgType): Step {
  return columnRule(
    {
      id: 'peerdb.mistaken-type',
      title: 'A type is taken for an extension’s',
      verdict: 'unknown',
      reach: 'ordinary',
      message: `PeerDB knows extension types by name alone, so it takes ${formatType(underlying(type))} for one, and it is not known what arrives.`,
      fix: { text: 'Rename the type in the source.' },
      evidence: FILES.kinds,
    },
    sampleOf(type),
  );
}
