import { isIntegerUpTo, whenKeyRepeats } from '../../../destinations/columns/json';
import { textColumn } from '../../../destinations/columns/text';
import { jsonString } from '../../../formats/json-records';
import { cutToScale, fractionDigits, plainDigits, toScientific } from '../../../model/text/decimal';
import { type Json, parseJson } from '../../../model/text/json';
import { base } from '../../../model/types';
import type { Cause } from '../../../rules/cause';
import { changedByDouble, overflows } from '../../../rules/go-json';
import { chain } from '../../../rules/rule';
import type { Kind } from '../kinds';
import type { Leg } from '../leg';
import { cutsFractions } from '../misfits';
import { isStaged, isTextColumn, takesStringLists } from '../targets';
import { ELEMENTS_AS_TEXT, EMPTY_LIST, holdsStrings, NULL_ELEMENT, writeArray } from '../values/arrays';
import { jsonStep, lastKeyWins, quotesText, textIntoStruct, writeDocument } from '../values/json';
import { floatStep, intoDecimal } from '../values/numbers';
import { textStep } from '../values/text';
import { FRACTION_CUT, ROUNDED } from './causes';
import { converted, type Lander, type Landing, refusal, through, UNTRACED } from './landing';
import { timeLander } from './source-times';

const NUMERAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
/** What else Go or a database might take for a number: `007`, `+1`, `.5`, `NaN`. */
const NEARLY_NUMERAL = /^\s*[+-]?(?:[\d.][\d._a-fxp+-]*|nan|inf(?:inity)?)\s*$/i;

const isNumber = (raw: string): boolean => /^[-\d]/.test(raw);
const exactly = (result: string): Landing => ({ result, causes: [] });

/** How the staging files convert a misfit is known; how other destinations' drivers do is not. */
const ifStaged = ({ to }: Leg, landing: Landing): Landing => (isStaged(to) ? converted(landing) : UNTRACED);

/** A column of numbers, which also takes a string that spells one. */
function numberLander(kind: Kind, leg: Leg, land: (number: string) => Landing): Lander {
  const refused = refusal(kind, leg);
  return (raw) => {
    if (isNumber(raw)) return land(raw);
    if (raw === 'true' || raw === 'false') {
      if (!isStaged(leg.to)) return UNTRACED;
      return kind === 'int' ? converted(exactly(raw === 'true' ? '1' : '0')) : refused;
    }
    if (!raw.startsWith('"')) return refused;
    const text = jsonString(raw);
    if (!NUMERAL.test(text)) return NEARLY_NUMERAL.test(text) && !/\d-\d/.test(text) ? UNTRACED : refused;
    return kind === 'int' && /[.eE]/.test(text) ? refused : ifStaged(leg, land(text));
  };
}

function floatLander(leg: Leg): Lander {
  const step = floatStep(leg, base('float8'));
  const refused = refusal('float', leg);
  return numberLander('float', leg, (number) => {
    if (overflows(number)) return refused;
    const held = Object.is(Number(number), -0) ? '-0' : String(Number(number));
    return changedByDouble(number) ? through(step, held, ROUNDED) : through(step, held);
  });
}

/** In plain digits; undefined where those would be more than any column holds. */
function digitsOf(number: string): string | undefined {
  const { digits, exponent } = toScientific(number);
  if (Math.max(digits.length, Math.abs(exponent)) > 1000) return undefined;
  return /e/i.test(number) ? plainDigits(number) : number;
}

function intLander(leg: Leg): Lander {
  const refused = refusal('int', leg);
  return numberLander('int', leg, (number) => {
    const digits = digitsOf(number);
    const whole = digits === undefined ? '' : cutToScale(digits, 0);
    if (digits === undefined || !isIntegerUpTo(whole, 2n ** 63n - 1n))
      return leg.to === 'snowflake' ? UNTRACED : refused;
    if (!fractionDigits(digits)) return whole === number ? exactly(whole) : ifStaged(leg, exactly(whole));
    if (cutsFractions(leg.to)) return converted(exactly(whole), FRACTION_CUT);
    return isStaged(leg.to) ? refused : UNTRACED;
  });
}

function decimalLander(leg: Leg): Lander {
  const step = intoDecimal(leg, base('numeric'));
  return numberLander('decimal', leg, (number) => {
    const digits = digitsOf(number);
    return digits === undefined ? UNTRACED : through(step, digits);
  });
}

function boolLander(leg: Leg): Lander {
  const refused = refusal('bool', leg);
  return (raw) => {
    if (raw === 'true' || raw === 'false') return exactly(raw);
    const word = /^"?(0|1|true|false)"?$/i.exec(raw)?.[1];
    if (word !== undefined) return ifStaged(leg, exactly(String(/^[1t]/i.test(word))));
    return !isStaged(leg.to) && /^(?:"[tf]"$|[-\d])/i.test(raw) ? UNTRACED : refused;
  };
}

function stringLander(leg: Leg): Lander {
  const step = textStep(leg, base('text'));
  return (raw) => {
    if (raw.startsWith('"')) return through(step, jsonString(raw));
    if (!isStaged(leg.to) && leg.to !== 'clickhouse') return UNTRACED;
    return converted(exactly(writeDocument(parseJson(raw), true)));
  };
}

function structLander(leg: Leg): Lander {
  const repeats = whenKeyRepeats(base('json'));
  const document = chain(repeats && lastKeyWins(repeats), jsonStep(leg, base('jsonb')));
  const quoted = textIntoStruct(leg, '{}');
  const refused = refusal('struct', leg);
  return (raw, { implemented: own }) => {
    if (raw.startsWith('{')) return through(document, raw);
    if (!raw.startsWith('"')) return { ...through(document, raw), misfit: true };
    const text = jsonString(raw);
    if (quotesText(leg.to)) return own === 'struct' ? through(quoted, text) : converted(exactly(JSON.stringify(text)));
    if (own !== 'struct') return leg.to === 'clickhouse' && text !== '' ? refused : UNTRACED;
    return isTextColumn(leg.column) ? exactly(text) : through(document, text.trim());
  };
}

function arrayLander(leg: Leg): Lander {
  const asText = textColumn(leg.destination, base('jsonb'));
  const land = (items: readonly Json[]): Landing => {
    if (leg.to === 'parquet' && !items.length) return { result: null, causes: [EMPTY_LIST] };
    const written = writeArray(leg, items);
    if (isTextColumn(leg.column)) return through(asText, written);
    const causes: Cause[] = [];
    if (takesStringLists(leg.to) && items.some(({ kind }) => kind === 'null')) causes.push(NULL_ELEMENT);
    if (holdsStrings(leg) && items.some(({ kind }) => kind !== 'string' && kind !== 'null'))
      causes.push(ELEMENTS_AS_TEXT);
    return { result: written, causes };
  };
  return (raw) => {
    const json = parseJson(raw);
    if (json.kind === 'array') return land(json.items);
    return takesStringLists(leg.to) ? converted(land([json])) : UNTRACED;
  };
}

const LANDERS = {
  bool: boolLander,
  int: intLander,
  float: floatLander,
  decimal: decimalLander,
  string: stringLander,
  struct: structLander,
  array: arrayLander,
};

/** What today's source makes of any JSON value that is bound for a column of this kind. */
export function sourceLander(kind: Exclude<Kind, 'bytes'>, leg: Leg): Lander {
  const timed = kind === 'date' || kind === 'time' || kind === 'timestamp_ntz' || kind === 'timestamp_tz';
  return timed ? timeLander(kind, leg) : LANDERS[kind](leg);
}
