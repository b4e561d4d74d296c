import type { Cause } from '../../../rules/cause';
import { FILES, PAGE } from '../evidence';

const DECLARE = { text: 'Name the column in the optional schema, or write all its values as one kind.' };

function cause(id: string, title: string, verdict: Cause['verdict'], message: string, more?: Partial<Cause>): Cause {
  return {
    id: `artie.${id}`,
    title,
    verdict,
    reach: 'ordinary',
    message,
    fix: DECLARE,
    evidence: FILES.staging,
    ...more,
  };
}

export const NO_TYPE = cause(
  'only-nulls',
  'Only nulls so far',
  'unknown',
  'The column is not created until a value other than null arrives.',
  { evidence: FILES.inference, fix: { text: 'Name the column in the optional schema.' } },
);

export const NOT_IN_DOCS = cause(
  'misfit-unpromised',
  'Its docs do not say what happens to a value that does not fit',
  'unknown',
  'The value is of another kind than its column, and its docs do not say what then happens.',
  { evidence: PAGE },
);

export const REFUSED_VALUE = cause(
  'misfit-refused',
  'A value that does not fit stops the load',
  'fails',
  'The column keeps its type, and a value that cannot be converted to it stops the load.',
);

export const SKIPPED_VALUE = cause(
  'misfit-skipped',
  'A value that does not fit becomes NULL',
  'lossy',
  'The column keeps its type, and a value that cannot be converted to it is replaced with NULL.',
);

export const UNKNOWN_CONVERSION = cause(
  'misfit-untraced',
  'A value of another kind may not load',
  'unknown',
  'The value is of another kind than its column, and whether this destination converts or refuses it is not known.',
);

export const CONVERTED = cause(
  'misfit-converted',
  'A value of another kind is converted',
  'reshaped',
  'The value is of another kind than its column, and is converted to it.',
);

export const FRACTION_CUT = cause(
  'misfit-fraction-cut',
  'A fraction is cut off',
  'lossy',
  'The column holds integers, so the fraction is cut off.',
);

export const ROUNDED = cause(
  'number-as-float',
  'Long numbers are rounded',
  'lossy',
  'The column is a float, which keeps 15 to 17 significant digits, so this number changes.',
  { evidence: FILES.inference, fix: { text: 'Declare the column int or decimal in the optional schema.' } },
);

export const TIME_CUT = cause(
  'time-parts-cut',
  'Part of a date or time is dropped',
  'lossy',
  'The column holds less than was written: digits of the second, the time of day or the offset are dropped.',
  { evidence: FILES.layouts, fix: { text: 'Declare the column a string in the optional schema.' } },
);

export const RESPELLED = cause(
  'layout-dropped',
  'The layout is not kept',
  'reshaped',
  'The value arrives in one fixed ISO form and not as it was written.',
  { evidence: FILES.layouts, fix: { text: 'Declare the column a string in the optional schema.' } },
);

export const ZONE_NAME = cause(
  'zone-abbreviation',
  'A zone’s abbreviation gives no offset',
  'unknown',
  'An abbreviation other than UTC or GMT is read by the zone of Artie’s server, so the instant is not known.',
  { evidence: FILES.layouts, fix: { text: 'Write the offset in figures.' } },
);

export const SHARED_NAME = cause(
  'keys-share-a-column',
  'Several keys share one column',
  'lossy',
  'Another key gets the same name in the destination, so their values go to one column.',
  { evidence: FILES.names, fix: { text: 'Rename one of the keys.' } },
);
