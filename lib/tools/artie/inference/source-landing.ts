import { isIntegerUpTo } from '../../../destinations/columns/json';
import { isTextColumn, textColumn } from '../../../destinations/columns/text';
import { destinationOf } from '../../../destinations/registry';
import { writeGoMap } from '../../../encodings/go-json';
import { jsonString } from '../../../formats/json-records';
import { cutToScale, fractionDigits, plainDigits, toScientific } from '../../../model/text/decimal';
import { type Json, parseJson } from '../../../model/text/json';
import { base } from '../../../model/types';
import type { Cause } from '../../../rules/cause';
import { changedByDouble, overflows } from '../../../rules/go-json';
import { hazardRule } from '../../../rules/hazard-rule';
import { chain } from '../../../rules/rule';
import { contextOf, quirksStep } from '../../mapping/parts';
import { FILES } from '../evidence';
import { stepInto } from '../mapping';
import { cutsFractions } from '../misfits';
import type { TargetColumn } from '../targets';
import { QUOTING, STAGED, STRING_ARRAYS, STRING_LISTS } from '../targets';
import type { Kind } from '../types';
import { typeOfKind } from '../types';
import { ELEMENTS_AS_TEXT, NULL_ELEMENT, writeArray } from '../values/arrays';
import { QUOTED_JSON } from '../values/shapes';
import { FRACTION_CUT, ROUNDED } from './causes';
import { converted, type Lander, type Landing, refusal, through, UNTRACED } from './landing';
import { timeLander } from './source-times';

const NUMERAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
/** What else Go or a database might take for a number: `007`, `+1`, `.5`, `NaN`. */
const NEARLY_NUMERAL = /^\s*[+-]?(?:[\d.][\d._a-fxp+-]*|nan|inf(?:inity)?)\s*$/i;

const isNumber = (raw: string): boolean => /^[-\d]/.test(raw);
const exactly = (result: string): Landing => ({ result, causes: [] });

/** How the staging files convert a misfit is known; how other destinations' drivers do is not. */
const ifStaged = ({ to }: TargetColumn, landing: Landing): Landing =>
  STAGED.includes(to) ? converted(landing) : UNTRACED;

/** A column of numbers, which also takes a string that spells one. */
function numberLander(kind: Kind, target: TargetColumn, land: (number: string) => Landing): Lander {
  const refused = refusal(kind, target);
  return (raw) => {
    if (isNumber(raw)) return land(raw);
    if (raw === 'true' || raw === 'false') {
      if (!STAGED.includes(target.to)) return UNTRACED;
      return kind === 'int' ? converted(exactly(raw === 'true' ? '1' : '0')) : refused;
    }
    if (!raw.startsWith('"')) return refused;
    const text = jsonString(raw);
    if (!NUMERAL.test(text)) return NEARLY_NUMERAL.test(text) && !/\d-\d/.test(text) ? UNTRACED : refused;
    return kind === 'int' && /[.eE]/.test(text) ? refused : ifStaged(target, land(text));
  };
}

function floatLander(target: TargetColumn): Lander {
  const step = stepInto(target, base('float8'));
  const refused = refusal('float', target);
  return numberLander('float', target, (number) => {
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

function intLander(target: TargetColumn): Lander {
  const refused = refusal('int', target);
  return numberLander('int', target, (number) => {
    const digits = digitsOf(number);
    const whole = digits === undefined ? '' : cutToScale(digits, 0);
    if (digits === undefined || !isIntegerUpTo(whole, 2n ** 63n - 1n))
      return target.to === 'snowflake' ? UNTRACED : refused;
    if (!fractionDigits(digits)) return whole === number ? exactly(whole) : ifStaged(target, exactly(whole));
    if (cutsFractions(target.to)) return converted(exactly(whole), FRACTION_CUT);
    return STAGED.includes(target.to) ? refused : UNTRACED;
  });
}

function decimalLander(target: TargetColumn): Lander {
  const step = stepInto(target, base('numeric'));
  return numberLander('decimal', target, (number) => {
    const digits = digitsOf(number);
    return digits === undefined ? UNTRACED : through(step, digits);
  });
}

function boolLander(target: TargetColumn): Lander {
  const refused = refusal('bool', target);
  return (raw) => {
    if (raw === 'true' || raw === 'false') return exactly(raw);
    const word = /^"?(0|1|true|false)"?$/i.exec(raw)?.[1];
    if (word !== undefined) return ifStaged(target, exactly(String(/^[1t]/i.test(word))));
    return !STAGED.includes(target.to) && /^(?:"[tf]"$|[-\d])/i.test(raw) ? UNTRACED : refused;
  };
}

function stringLander(target: TargetColumn): Lander {
  const step = stepInto(target, base('text'));
  return (raw) => {
    if (raw.startsWith('"')) return through(step, jsonString(raw));
    if (!STAGED.includes(target.to) && target.to !== 'clickhouse') return UNTRACED;
    return converted(exactly(writeGoMap(parseJson(raw), true)));
  };
}

function structLander(target: TargetColumn): Lander {
  const lastKeyWins = hazardRule({ hazard: 'json-duplicate-key', owner: 'artie', type: base('json'), at: FILES.basic });
  const document = chain(lastKeyWins, stepInto(target, base('jsonb')));
  const quoted = quirksStep('artie', [QUOTED_JSON], contextOf(target.to, base('jsonb')), FILES.staging);
  const refused = refusal('struct', target);
  return (raw, { implemented: own }) => {
    if (raw.startsWith('{')) return through(document, raw);
    if (!raw.startsWith('"')) return { ...through(document, raw), misfit: true };
    const text = jsonString(raw);
    if (QUOTING.includes(target.to))
      return own === 'struct' ? through(quoted, text) : converted(exactly(JSON.stringify(text)));
    if (own !== 'struct') return target.to === 'clickhouse' && text !== '' ? refused : UNTRACED;
    return isTextColumn(target.column) ? exactly(text) : through(document, text.trim());
  };
}

function arrayLander(target: TargetColumn): Lander {
  const asText = textColumn(destinationOf(target.to), base('jsonb'));
  const empty = through(stepInto(target, typeOfKind('array')), '{}');
  const land = (items: readonly Json[]): Landing => {
    if (!items.length) return empty;
    const written = writeArray(target, items);
    if (isTextColumn(target.column)) return through(asText, written);
    const causes: Cause[] = [];
    if (STRING_LISTS.includes(target.to) && items.some(({ kind }) => kind === 'null')) causes.push(NULL_ELEMENT);
    if (STRING_ARRAYS.includes(target.to) && items.some(({ kind }) => kind !== 'string' && kind !== 'null'))
      causes.push(ELEMENTS_AS_TEXT);
    return { result: written, causes };
  };
  return (raw) => {
    const json = parseJson(raw);
    if (json.kind === 'array') return land(json.items);
    return STRING_LISTS.includes(target.to) ? converted(land([json])) : UNTRACED;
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

/** What today's code makes of any JSON value that is bound for a column of this kind. */
export function sourceLander(kind: Exclude<Kind, 'bytes'>, target: TargetColumn): Lander {
  const timed = kind === 'date' || kind === 'time' || kind === 'timestamp_ntz' || kind === 'timestamp_tz';
  return timed ? timeLander(kind, target) : LANDERS[kind](target);
}
