import { roundToScale } from '../../model/text/decimal';
import { base, baseName, type PgType } from '../../model/types';
import type { Evidence } from '../../rules/cause';
import { WHEN_SPECIAL, whenLongerThan, whenTooFine } from '../../rules/conditions';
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
      rule({
        ...open,
        ...WHEN_SPECIAL,
        id: 'rivery.float-nan',
        title: 'NaN is not documented',
        reach: 'edge',
        message: 'Rivery does not publish what it loads for NaN or an infinity.',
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
export function shortDecimalStep(): Step | undefined {
  const tooFine = whenTooFine(base('numeric'), SHORT_PLACES);
  return (
    tooFine &&
    rule({
      ...tooFine,
      id: 'rivery.short-decimal',
      title: 'SHORTDECIMAL has 9 decimal places',
      verdict: 'lossy',
      reach: 'edge',
      message: 'A SHORTDECIMAL becomes a NUMERIC, which rounds a longer fraction to 9 places.',
      becomes: (value) => roundToScale(value, SHORT_PLACES),
      fix: { text: 'Map the column as LONGDECIMAL.' },
      evidence: PAGE,
      unconfirmed:
        'The rounding is BigQuery’s; the page does not say whether Rivery cuts the value or widens the column first.',
    })
  );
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
