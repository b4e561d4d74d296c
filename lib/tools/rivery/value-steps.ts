import { base, baseName, type PgType } from '../../model/types';
import type { Evidence } from '../../rules/cause';
import { whenLongerThan } from '../../rules/conditions';
import { hazardRule, ROUNDED } from '../../rules/hazard-rule';
import { chain, rule, type Step, UNKNOWN } from '../../rules/rule';
import { sampleOf } from '../../sources/postgres/samples';
import { type Classed, SHORT_PLACES } from '../../sources/rivery/types';
import { PAGE } from './evidence';

// Rivery publishes no value formats. These rules mark the values for which the format decides what arrives.

const TRY_IT = { text: 'Load a few such rows first and compare, or cast the column to text in a custom query.' };
const BARE_REDSHIFT_VARCHAR = 256;

/** A driver decodes these, so Postgres's own text is only one of the spellings that could arrive. */
function hasOpenSpelling(type: PgType): boolean {
  if (type.kind !== 'base') return type.kind !== 'enum';
  return /^(?:bytea|interval|money|hstore|timetz|geometry|geography)$/.test(type.name);
}

/** What Rivery may do to a value before the destination sees it. */
export function riveryStep({ kind, model, fallsBack }: Classed, to: string, evidence: Evidence): Step {
  const open = { verdict: 'unknown', becomes: UNKNOWN, fix: TRY_IT, evidence } as const;
  const length = (model.kind === 'base' && model.length) || Infinity;
  const takesLongText =
    /^(?:text|varchar|bpchar|citext)$/.test(baseName(model) ?? '') && length * 4 > BARE_REDSHIFT_VARCHAR;
  // Four-byte characters pass the limit within any declared length that can.
  const long = whenLongerThan(BARE_REDSHIFT_VARCHAR, 'a value of more than 256 bytes', () => '😀'.repeat(65));
  return chain(
    fallsBack &&
      hasOpenSpelling(model) &&
      rule({
        ...open,
        id: 'rivery.text-spelling',
        title: 'The text’s spelling is not published',
        reach: 'ordinary',
        message: 'The type falls back to STRING, and Rivery does not publish how it spells such a value.',
        witness: sampleOf(model),
      }),
    kind === 'FLOAT' &&
      hazardRule({
        hazard: 'float-nan',
        owner: 'rivery',
        id: 'float-nan',
        type: model,
        becomes: UNKNOWN,
        fix: TRY_IT,
        at: evidence,
      }),
    to === 'redshift' &&
      takesLongText &&
      rule({
        ...open,
        ...long,
        id: 'rivery.varchar-length',
        title: 'The VARCHAR’s length is not published',
        reach: 'edge',
        prominent: true,
        message: 'A bare VARCHAR in Redshift holds 256 bytes, and Rivery does not publish the length that it declares.',
        fix: { text: 'Check the column’s length in Rivery’s mapping before the first load.' },
      }),
    baseName(model) === 'timestamptz' &&
      to !== 'bigquery' &&
      rule({
        id: 'rivery.zone-dropped',
        title: 'The column has no time zone',
        verdict: 'reshaped',
        reach: 'ordinary',
        message: 'The instant arrives in a TIMESTAMP, which holds a clock reading with no zone.',
        witness: sampleOf(model),
        fix: { text: 'Check on one row that the reading is in UTC.' },
        evidence,
        unconfirmed: 'Rivery does not publish the zone that it writes timestamps in; UTC is shown.',
      }),
  );
}

/** A value given as SHORTDECIMAL, which by its definition should have no tenth place. */
export function shortDecimalStep(): Step {
  return hazardRule({
    hazard: 'numeric-fraction',
    owner: 'rivery',
    id: 'short-decimal',
    type: base('numeric'),
    size: { precision: 38, scale: SHORT_PLACES },
    reach: 'edge',
    becomes: ROUNDED,
    fix: { text: 'Map the column as LONGDECIMAL.' },
    at: PAGE,
    unconfirmed:
      'The rounding is BigQuery’s. Rivery’s docs do not say whether it cuts the value or widens the column first.',
  });
}

export function fallBackStep(name: string, evidence: Evidence): Step {
  return rule({
    id: 'rivery.fall-back',
    title: 'Falls back to STRING',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: `${name} is not one of Rivery’s types, so it is loaded as a string.`,
    witness: 'abc',
    fix: { text: 'Cast or parse it in a view in the destination.' },
    evidence,
  });
}
