import { parquet } from '../../destinations/parquet';
import { postgres } from '../../destinations/postgres';
import { plainPrinter } from '../../model/plain';
import { baseName, type PgType } from '../../model/types';
import { columnRule, print, rule, type Step } from '../../rules/rule';
import { formatType } from '../../sources/postgres/format-type';
import { sampleOf } from '../../sources/postgres/samples';
import { contextOf, quirksStep } from '../mapping/parts';
import { silentPlan } from '../silence';
import type { Plan } from '../tool';
import { PAGE } from './evidence';
import { layoutOf } from './parquet-layouts';
import { PARQUET_QUIRKS } from './parquet-values';

const LISTED = new Set(
  `bool bytea varchar bpchar name text int2 int4 int8 numeric float4 float8 timestamp timestamptz date time interval hstore
  uuid xml json jsonb oid money cidr inet macaddr macaddr8 tsquery tsvector txid_snapshot pg_snapshot pg_lsn`.split(
    /\s+/,
  ),
);

/** The list ends in "custom data types", which is taken to mean what a schema declares, not arrays or extensions. */
function isSupported(type: PgType): boolean {
  if (type.kind === 'base') return LISTED.has(type.name);
  if (type.kind === 'domain') return isSupported(type.base);
  return type.kind !== 'array' && type.schema !== 'pg_catalog';
}

function unlisted(type: PgType): Plan {
  return silentPlan(PAGE, 'The type is not in procopy’s list of supported Postgres types.', sampleOf(type));
}

export function parquetPlan(type: PgType): Plan {
  if (baseName(type) === 'xml') {
    const cause = {
      id: 'procopy.xml',
      title: 'xml is not supported',
      verdict: 'fails',
      reach: 'ordinary',
      message: 'procopy does not write xml to Parquet.',
      fix: { text: 'Cast the column to text in the query that procopy reads.' },
      evidence: PAGE,
    } as const;
    return { type: null, step: columnRule(cause, sampleOf(type)), evidence: [PAGE] };
  }
  const layout = layoutOf(type);
  if (!layout || type.kind !== 'base') {
    if (!isSupported(type)) return unlisted(type);
    return silentPlan(PAGE, 'procopy supports the type, but its docs give it no Parquet type.', sampleOf(type));
  }
  const { physical, annotation, details, note, unconfirmed } = layout;
  return {
    type: physical,
    asPrinted: physical,
    via: annotation && [{ label: 'Annotation (unconfirmed)', text: annotation }],
    step: quirksStep('procopy', PARQUET_QUIRKS, contextOf('parquet', type), PAGE, print(plainPrinter(type))),
    evidence: annotation ? [PAGE, parquet.evidence] : [PAGE],
    notes: note ? [note] : [],
    details,
    unconfirmed,
  };
}

function withCurrencySign(sign: string): Step {
  return rule({
    id: 'procopy.money-sign',
    title: 'Money takes the destination’s sign',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: 'The amount is kept, unconverted, and takes the currency sign of the destination’s locale.',
    witness: '$1.25',
    becomes: (value) => value.replace('$', () => sign),
    fix: { text: 'Give both databases the same lc_monetary, or keep the amount as numeric.' },
    evidence: PAGE,
  });
}

const CUSTOM = 'It counts as a custom type; create it in the destination first.';
const LISTED_BY_NAME = 'Its docs list it, though plain Postgres has no such type: the destination must have it too.';

export function copyPlan(type: PgType, currencySign: string): Plan {
  if (!isSupported(type)) return unlisted(type);
  const name = baseName(type);
  return {
    type: formatType(type),
    step: name === 'money' ? withCurrencySign(currencySign) : print(plainPrinter(type)),
    evidence: [PAGE, postgres.evidence],
    notes: type.kind === 'base' ? [] : [type.kind === 'unknown' ? LISTED_BY_NAME : CUSTOM],
    unconfirmed:
      name === 'timestamptz'
        ? 'The documented list has TIMESTAMP alone, though other tables in its docs map this type.'
        : undefined,
  };
}
