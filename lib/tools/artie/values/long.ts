import { holding } from '../../../destinations/columns/holding';
import { MYSQL_TEXT_BYTES } from '../../../destinations/mysql';
import { baseName, isTextual, type PgType, underlying } from '../../../model/types';
import { type Condition, REFUSED, rule, type Step, UNCHANGED } from '../../../rules/rule';
import { count, exceedsBytes, utf8 } from '../../../text';
import { FILES } from '../evidence';
import type { Leg } from '../leg';
import { KEY_LENGTHS } from '../targets';

const MARKER = '__artie_exceeded_value';
const SIXTEEN_MB = 16_777_216;
const REDSHIFT_VARCHAR = 65_535;
const REDSHIFT_TEXT = 256;

/** The most bytes that the column takes; undefined where no value reaches its limit. */
function limitOf({ to, column, settings }: Leg): number | undefined {
  if (to === 'snowflake') return column === 'array' ? undefined : SIXTEEN_MB;
  if (to === 'redshift' && column === 'SUPER') return SIXTEEN_MB;
  if (to === 'redshift')
    return column === 'TEXT' && settings.expandStringPrecision !== 'true' ? REDSHIFT_TEXT : REDSHIFT_VARCHAR;
  if (column === `VARCHAR(${KEY_LENGTHS[to]})`) return KEY_LENGTHS[to];
  return to === 'mysql' && column === 'TEXT' ? MYSQL_TEXT_BYTES : undefined;
}

/** A value of the type that is sent as more than `bytes`; undefined where the declaration allows none. */
function longValue(source: PgType, bytes: number): (() => string) | undefined {
  const type = underlying(source);
  if (type.kind === 'base' && isTextual(type) && type.length !== undefined) {
    const { length } = type;
    return length * 4 > bytes ? () => '😀'.repeat(length) : undefined;
  }
  if (type.kind === 'base' && type.name === 'numeric') {
    const { precision = 131_072, scale = 0 } = type;
    const fraction = scale > 0 ? `.${'9'.repeat(scale)}` : '';
    return precision + 2 > bytes ? () => `-${'9'.repeat(Math.max(precision - scale, 0)) || 0}${fraction}` : undefined;
  }
  if (baseName(type) === 'bytea') return () => `\\x${'00'.repeat(bytes)}`;
  return holding(type, 'abcd')?.includes('abcd') ? () => holding(type, 'a'.repeat(bytes + 1)) ?? '' : undefined;
}

function sentLength(type: PgType, column: string): string {
  if (baseName(type) === 'bytea') return `(octet_length(${column}) + 2) / 3 * 4`;
  return `octet_length(concat(${underlying(type).kind === 'array' ? `array_to_json(${column})` : column}))`;
}

function cutToBytes(text: string, bytes: number): string {
  return new TextDecoder().decode(utf8(text).subarray(0, bytes));
}

/** What becomes of a value whose text, as the earlier steps left it, is too long for the column. */
export function overLong(leg: Leg, type: PgType): Step {
  const { to, destination, column, settings } = leg;
  const bytes = limitOf(leg);
  const make = bytes === undefined ? undefined : longValue(type, bytes);
  if (bytes === undefined || !make) return UNCHANGED;
  const size = count(bytes, 'byte');
  const isDocument = column === 'variant' || column === 'SUPER';
  const shared: Condition & { reach: 'edge' } = {
    reach: 'edge',
    witness: { describe: `a value of more than ${size}`, make },
    when: (value) => exceedsBytes(value, bytes),
    // A document is measured as Artie writes it again, which SQL cannot do; its own text is the nearest.
    predicate: (source) => `${sentLength(type, source)} > ${bytes}`,
  };
  const fix = { text: 'Leave the column out, or keep long values elsewhere and replicate a reference.' };
  if (to === 'mysql' && column === 'TEXT') {
    return rule({
      ...shared,
      id: 'mysql.text-too-long',
      title: 'Long text is refused',
      verdict: 'fails',
      message: `A TEXT column in MySQL refuses more than ${size}.`,
      becomes: REFUSED,
      fix: { text: 'Create the destination column as LONGTEXT beforehand.' },
      evidence: destination.evidence,
      unconfirmed: 'Outside strict mode MySQL cuts the value instead.',
    });
  }
  if (to === 'redshift' && !isDocument && settings.truncateExceededValues === 'true') {
    return rule({
      ...shared,
      id: 'artie.text-cut',
      title: 'Long text is cut',
      verdict: 'lossy',
      message: `With truncateExceededValues a value is cut after ${size}.`,
      becomes: (value) => cutToBytes(value, bytes),
      ends: true,
      fix,
      evidence: FILES.redshift,
    });
  }
  const substitute = isDocument ? `{"key":"${MARKER}"}` : MARKER;
  return rule({
    ...shared,
    id: 'artie.too-long',
    title: 'Long values are replaced with a marker',
    verdict: 'lossy',
    message: `A value of more than ${size} arrives as ${substitute}.`,
    becomes: substitute,
    fix:
      bytes === REDSHIFT_TEXT
        ? { text: 'Let Artie widen the column.', setting: { name: 'expandStringPrecision', value: 'true' } }
        : fix,
    evidence: to === 'snowflake' ? FILES.snowflake : to === 'redshift' ? FILES.redshift : FILES.boundValues,
    ...(underlying(type).kind === 'array' && {
      unconfirmed: 'That holds once Artie has read the column back as text; the very first load may fail instead.',
    }),
  });
}
