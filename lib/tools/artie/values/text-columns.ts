import { isTextColumn, textColumn, whenTooLong } from '../../../destinations/columns/text';
import { destinationOf } from '../../../destinations/registry';
import { baseName } from '../../../model/types';
import type { Context } from '../../../rules/context';
import type { Entry, Quirk } from '../../../rules/quirks';
import { count, utf8 } from '../../../text';
import { FILES } from '../evidence';

export const intoText = ({ column }: Context): boolean => isTextColumn(column);

/** Reports that a value of another type ends up in a text column. */
export const STORED_AS_TEXT: Entry = { if: intoText, step: ({ to, type }) => textColumn(destinationOf(to), type) };

const MARKER = '__artie_exceeded_value';

/** The text that Artie sends, in SQL. For a document, Postgres's own text is the nearest that SQL can give. */
export function sentText({ type }: Context): (column: string) => string {
  if (type.kind === 'array') return (column) => `array_to_json(${column})`;
  return (column) => (baseName(type) === 'bytea' ? `translate(encode(${column}, 'base64'), chr(10), '')` : column);
}

/** The most bytes that the column takes. */
function limit({ to, column, settings }: Context): number {
  if (to === 'snowflake' || column === 'SUPER') return 16_777_216;
  if (to === 'redshift') return column === 'TEXT' && settings.expandStringPrecision !== 'true' ? 256 : 65_535;
  return Number(/\d+/.exec(column)?.[0]);
}

const TOO_LONG: Quirk = {
  hazard: 'over-long',
  limit,
  values: (context) => whenTooLong(context.type, { size: limit(context), unit: 'byte' }, sentText(context)),
};

const REPLACED: Quirk = {
  ...TOO_LONG,
  id: 'too-long',
  title: 'Long values are replaced with a marker',
  substitute: ({ column }) => (column === 'variant' || column === 'SUPER' ? `{"key":"${MARKER}"}` : MARKER),
  unconfirmed: ({ type }) =>
    type.kind === 'array'
      ? 'That holds once Artie has read the column back as text. The very first load may fail instead.'
      : undefined,
};

/** What becomes of a value whose text, as the earlier entries left it, is too long for its column. */
export const LONG_VALUES: Entry = {
  quirks: [
    { ...REPLACED, to: ['snowflake'], into: /^(?!array)/, at: FILES.snowflake },
    {
      ...TOO_LONG,
      to: ['redshift'],
      into: /^(?!SUPER)/,
      settings: { truncateExceededValues: 'true' },
      id: 'text-cut',
      title: 'Long text is cut',
      message: (context) => `With truncateExceededValues a value is cut after ${count(limit(context), 'byte')}.`,
      becomes: (value, context) => new TextDecoder().decode(utf8(value).subarray(0, limit(context))),
      ends: true,
      at: FILES.redshift,
    },
    {
      ...REPLACED,
      to: ['redshift'],
      into: /^TEXT$/,
      settings: { expandStringPrecision: 'false' },
      fix: { text: 'Let Artie widen the column.', setting: { name: 'expandStringPrecision', value: 'true' } },
      at: FILES.redshift,
    },
    { ...REPLACED, to: ['redshift'], at: FILES.redshift },
    { ...REPLACED, into: /^VARCHAR\(\d+\)$/, at: FILES.boundValues },
  ],
};
