import { isIntegerUpTo } from '../../../destinations/columns/json';
import { textColumn } from '../../../destinations/columns/text';
import { destinationOf } from '../../../destinations/registry';
import { writeGoMap } from '../../../encodings/go-json';
import { jsonString } from '../../../formats/json-records';
import { cutToScale, fractionDigits, plainDigits, toScientific } from '../../../model/text/decimal';
import { type Json, parseJson } from '../../../model/text/json';
import { base } from '../../../model/types';
import { remember } from '../../../remember';
import type { Cause } from '../../../rules/cause';
import type { Context } from '../../../rules/context';
import { changedByDouble, overflows } from '../../../rules/go-json';
import { hazardRule } from '../../../rules/hazard-rule';
import { convert, REFUSED, type Result, type Step, UNKNOWN } from '../../../rules/rule';
import { quirksStep } from '../../mapping/parts';
import { FILES } from '../evidence';
import { skipSettings } from '../settings';
import { CUTTING_FRACTIONS, QUOTING, STAGED, STRING_ARRAYS, STRING_LISTS } from '../targets';
import type { Kind } from '../types';
import { ELEMENTS_AS_TEXT, NULL_ELEMENT, writeArray } from '../values/arrays';
import { QUOTED_JSON } from '../values/shapes';
import { intoText } from '../values/text-columns';
import * as causes from './causes';
import type { Classified } from './classify';
import { instantOf, readForColumn } from './layouts';

// What Artie's code makes of any JSON value in a column of each kind.

/** What a column makes of one value. */
export interface Converted {
  readonly result: Result;
  readonly causes: readonly Cause[];
  /** The value is not of the column's kind. */
  readonly mismatch?: boolean;
}

/** A destination's column, with the step that takes Postgres's values of its kind into it. */
interface Column extends Context {
  readonly step: Step;
}

/** Takes a JSON value other than null, as it was written. */
type Converter = (raw: string, column: Column, own: Classified) => Converted;

export function through(step: Step, text: string | null, ...earlier: Cause[]): Converted {
  const { result, reported } = convert(step, { text });
  return { result, causes: [...earlier, ...reported] };
}

export const exactly = (result: string | null): Converted => ({ result, causes: [] });
export const mismatch = (result: Result, ...causes: Cause[]): Converted => ({ result, causes, mismatch: true });
const coerced = ({ result, causes: own }: Converted): Converted => mismatch(result, causes.CONVERTED, ...own);

const NOT_KNOWN = mismatch(UNKNOWN, causes.UNKNOWN_CONVERSION);

/** We know how the staging files convert a value of another kind, but not how the other destinations' drivers do. */
const ifStaged = ({ to }: Column, converted: Converted): Converted =>
  STAGED.includes(to) ? coerced(converted) : NOT_KNOWN;

/** For a value that no destination could convert to the column's kind. */
const refused = remember(({ to, kind, settings }: Column): Converted => {
  const names = skipSettings(to, kind);
  if (names.some((name) => settings[name] === 'true')) return mismatch(null, causes.SKIPPED_VALUE);
  const [name] = names;
  const { fix } = causes.REFUSED_VALUE;
  const skip = name && {
    text: `${fix.text.slice(0, -1)}; ${name} loads NULL in its place.`,
    setting: { name, value: 'true' },
  };
  return mismatch(REFUSED, { ...causes.REFUSED_VALUE, fix: skip || fix });
});

const NUMERAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
/** What else Go or a database might take for a number: `007`, `+1`, `.5`, `NaN`. */
const NEARLY_NUMERAL = /^\s*[+-]?(?:[\d.][\d._a-fxp+-]*|nan|inf(?:inity)?)\s*$/i;

const isNumber = (raw: string): boolean => /^[-\d]/.test(raw);

/** A column of numbers, which also takes a string that spells one. */
function numberColumn(store: (number: string, column: Column) => Converted): Converter {
  return (raw, column) => {
    if (isNumber(raw)) return store(raw, column);
    if (raw === 'true' || raw === 'false') {
      if (!STAGED.includes(column.to)) return NOT_KNOWN;
      return column.kind === 'int' ? coerced(exactly(raw === 'true' ? '1' : '0')) : refused(column);
    }
    if (!raw.startsWith('"')) return refused(column);
    const text = jsonString(raw);
    if (!NUMERAL.test(text)) return NEARLY_NUMERAL.test(text) && !/\d-\d/.test(text) ? NOT_KNOWN : refused(column);
    return column.kind === 'int' && /[.eE]/.test(text) ? refused(column) : ifStaged(column, store(text, column));
  };
}

function asFloat(number: string, column: Column): Converted {
  if (overflows(number)) return refused(column);
  const held = Object.is(Number(number), -0) ? '-0' : String(Number(number));
  return changedByDouble(number) ? through(column.step, held, causes.ROUNDED) : through(column.step, held);
}

/** In plain digits; undefined where those would be more than any column holds. */
function digitsOf(number: string): string | undefined {
  const { digits, exponent } = toScientific(number);
  if (Math.max(digits.length, Math.abs(exponent)) > 1000) return undefined;
  return /e/i.test(number) ? plainDigits(number) : number;
}

function asInteger(number: string, column: Column): Converted {
  const digits = digitsOf(number);
  const whole = digits === undefined ? '' : cutToScale(digits, 0);
  if (digits === undefined || !isIntegerUpTo(whole, 2n ** 63n - 1n))
    return column.to === 'snowflake' ? NOT_KNOWN : refused(column);
  if (!fractionDigits(digits)) return whole === number ? exactly(whole) : ifStaged(column, exactly(whole));
  if (CUTTING_FRACTIONS.includes(column.to)) return mismatch(whole, causes.FRACTION_CUT);
  return STAGED.includes(column.to) ? refused(column) : NOT_KNOWN;
}

function asDecimal(number: string, { step }: Column): Converted {
  const digits = digitsOf(number);
  return digits === undefined ? NOT_KNOWN : through(step, digits);
}

function asBoolean(raw: string, column: Column): Converted {
  if (raw === 'true' || raw === 'false') return exactly(raw);
  const word = /^"?(0|1|true|false)"?$/i.exec(raw)?.[1];
  if (word !== undefined) return ifStaged(column, exactly(String(/^[1t]/i.test(word))));
  return !STAGED.includes(column.to) && /^(?:"[tf]"$|[-\d])/i.test(raw) ? NOT_KNOWN : refused(column);
}

function asString(raw: string, { to, step }: Column): Converted {
  if (raw.startsWith('"')) return through(step, jsonString(raw));
  return STAGED.includes(to) || to === 'clickhouse' ? coerced(exactly(writeGoMap(parseJson(raw), true))) : NOT_KNOWN;
}

const LAST_KEY_WINS = hazardRule({ hazard: 'json-duplicate-key', owner: 'artie', type: base('json'), at: FILES.basic });
const quotingIn = remember((column: Column) => quirksStep('artie', [QUOTED_JSON], column, FILES.staging));

function asDocument(raw: string, column: Column, { implemented: own }: Classified): Converted {
  const stored = (json: string): Converted => through(column.step, json, ...through(LAST_KEY_WINS, json).causes);
  if (!raw.startsWith('"')) return { ...stored(raw), mismatch: !raw.startsWith('{') };
  const text = jsonString(raw);
  if (QUOTING.includes(column.to)) {
    if (own !== 'struct') return coerced(exactly(JSON.stringify(text)));
    return through(quotingIn(column), text);
  }
  if (own !== 'struct') return column.to === 'clickhouse' && text !== '' ? refused(column) : NOT_KNOWN;
  return intoText(column) ? exactly(text) : stored(text.trim());
}

const textIn = remember(({ to }: Column) => textColumn(destinationOf(to), base('jsonb')));

function listOf(items: readonly Json[], column: Column): Converted {
  if (!items.length) return through(column.step, '{}');
  const { to } = column;
  const result = writeArray(column, items);
  if (intoText(column)) return through(textIn(column), result);
  const losesNull = STRING_LISTS.includes(to) && items.some(({ kind }) => kind === 'null');
  const losesType = STRING_ARRAYS.includes(to) && items.some(({ kind }) => kind !== 'string' && kind !== 'null');
  return {
    result,
    causes: [losesNull && NULL_ELEMENT, losesType && ELEMENTS_AS_TEXT].filter((cause) => cause !== false),
  };
}

function asArray(raw: string, column: Column): Converted {
  const json = parseJson(raw);
  if (json.kind === 'array') return listOf(json.items, column);
  return STRING_LISTS.includes(column.to) ? coerced(listOf([json], column)) : NOT_KNOWN;
}

/** The digits of a timestamp's second that arrive, where they are not 6. */
const DIGITS: Partial<Record<string, number>> = { snowflake: 9, sqlserver: 7, parquet: 3, clickhouse: 0 };

/** Only a column of the optional schema holds dates or times, and its strings must fit a layout exactly. */
function asTime(raw: string, column: Column): Converted {
  const { kind = '', to, step } = column;
  if (!raw.startsWith('"')) return isNumber(raw) && kind.startsWith('timestamp') ? NOT_KNOWN : refused(column);
  const text = jsonString(raw);
  const fields = readForColumn(text);
  if (!fields || (kind === 'time' ? fields.hour : fields.year) === undefined) return refused(column);
  const { zone = 'Z' } = fields;
  const zoned = kind === 'timestamp_tz';
  // Only ANSIC, of the layouts without a zone, is among those of an instant.
  if (zoned && !fields.zone && !fields.weekday) return refused(column);
  const isUtc = /^(?:Z|UTC|GMT|[+-][0:]+)$/.test(zone);
  if (zoned && !isUtc && !/^[+-]\d\d:?\d\d$/.test(zone)) return { result: UNKNOWN, causes: [causes.ZONE_NAME] };
  const { day, clock, fraction } = instantOf(fields, zoned);
  const digits = kind === 'time' ? (to === 'parquet' ? 3 : 6) : (DIGITS[to] ?? 6);
  const significant = fraction.replace(/0+$/, '');
  const kept = kind === 'date' ? '' : significant.slice(0, digits).replace(/0+$/, '');
  const time = `${clock}${kept && `.${kept}`}`;
  const dropsPart = kind === 'date' ? clock !== '00:00:00' : kind === 'time' && day !== '';
  const lost = kept !== significant || dropsPart || (!zoned && !isUtc) ? [causes.TIME_CUT] : [];
  const sent = kind === 'date' ? day : `${day} ${time}${zoned ? '+00' : ''}`;
  const stored = kind === 'time' ? { result: time, causes: lost } : through(step, sent, ...lost);
  return stored.causes.length || stored.result === text ? stored : { ...stored, causes: [causes.RESPELLED] };
}

export const CONVERTERS: Readonly<Record<Exclude<Kind, 'bytes'>, Converter>> = {
  bool: asBoolean,
  int: numberColumn(asInteger),
  float: numberColumn(asFloat),
  decimal: numberColumn(asDecimal),
  string: asString,
  struct: asDocument,
  array: asArray,
  date: asTime,
  time: asTime,
  timestamp_ntz: asTime,
  timestamp_tz: asTime,
};
