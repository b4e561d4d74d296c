import { isTextColumn } from '../../destinations/columns/text';
import { GO_JSON } from '../../encodings/go-json';
import { toJson } from '../../encodings/postgres-json';
import { isBare, plainPrinter } from '../../model/plain';
import { delimiterOf } from '../../model/text/array';
import { parseJson, printJson } from '../../model/text/json';
import { jsonbText } from '../../model/text/jsonb';
import { type ArrayType, type BaseType, baseName, isTextual, type PgType, underlying } from '../../model/types';
import { momentOf } from '../../rules/conditions';
import { lostAsDouble } from '../../rules/go-json';
import { hazardRule } from '../../rules/hazard-rule';
import { print, type Step, UNCHANGED } from '../../rules/rule';
import { sampleOf } from '../../sources/postgres/samples';
import { silentPlan } from '../silence';
import type { Labelled, Plan } from '../tool';
import { PAGE } from './evidence';
import { STRING_ARRAYS, type TargetColumn } from './targets';
import { hasOwnJsonForm, losesElementType, WIDE_INTEGER } from './values/arrays';
import { keepsText, writeDocument } from './values/json';
import { MONEY_AS_NUMBER } from './values/numbers';

/** What the docs promise for a type: their words, the value that follows, and the values to compare with the code. */
interface Promised {
  readonly words: string;
  readonly step: Step;
  readonly claims: readonly string[];
}

const NUMBERS = 'Its docs promise a number’s type follows the source, and no transforms.';
const STRINGS = 'Its docs promise that a column which the source declares as a string stays one, whatever it holds.';
const TIMES = 'Its docs promise dates and times without any loss of precision.';

function jsonPromise(target: TargetColumn, type: BaseType): Promised {
  const words = 'Its docs promise JSON as it was received, never flattened.';
  const claims = [sampleOf(type), 'null'];
  if (type.name === 'json' || keepsText(target)) return { words, step: UNCHANGED, claims };
  // Neither a jsonb nor the destination's own JSON type has a layout, so the two are printed alike.
  return {
    words,
    step: print(target.to === 'postgres' ? jsonbText : (text) => writeDocument(parseJson(text), false)),
    claims,
  };
}

function arrayPromise(type: ArrayType): Promised {
  const number = (text: string): string => (lostAsDouble(text) ? text : GO_JSON.number(text));
  const words = 'Its docs promise arrays as arrays, nested ones too.';
  // How elements that JSON has no type for are spelled, the docs do not say.
  if (!isBare(type.element) && !isTextual(type.element)) return { words, step: print(plainPrinter(type)), claims: [] };
  const row = sampleOf(type);
  return {
    words,
    step: print((text) => printJson(parseJson(toJson(type, text)), { members: GO_JSON.members, number })),
    claims: [baseName(type.element) === 'int8' ? `{${WIDE_INTEGER}}` : `{${row}${delimiterOf(type.element)}${row}}`],
  };
}

function promiseFor(target: TargetColumn, source: PgType): Promised | undefined {
  const type = underlying(source);
  if (type.kind === 'array') return hasOwnJsonForm(type) ? undefined : arrayPromise(type);
  if (type.kind !== 'base') return undefined;
  const { name } = type;
  const sample = sampleOf(type);
  if (name === 'json' || name === 'jsonb') return jsonPromise(target, type);
  if (/^(?:text|varchar|bpchar)$/.test(name)) return { words: STRINGS, step: UNCHANGED, claims: [sample] };
  if (name === 'money')
    return { words: NUMBERS, step: hazardRule({ ...MONEY_AS_NUMBER, owner: 'artie', type, at: PAGE }), claims: [] };
  if (name === 'numeric') {
    return { words: NUMBERS, step: UNCHANGED, claims: type.precision === undefined ? ['0.1234567899'] : [] };
  }
  if (/^int[248]$/.test(name)) return { words: NUMBERS, step: UNCHANGED, claims: [sample] };
  if (/^float[48]$/.test(name)) {
    return { words: NUMBERS, step: UNCHANGED, claims: [name === 'float8' ? '16777217' : sample, 'NaN'] };
  }
  if (/^time(?:tz)?$/.test(name)) return { words: TIMES, step: UNCHANGED, claims: [sample] };
  if (!/^(?:date|timestamp(?:tz)?)$/.test(name)) return undefined;
  return { words: TIMES, step: print(plainPrinter(type)), claims: [sample, momentOf(type, '10000-01-01')] };
}

const TRANSFORMS = new Map([
  ['interval', 'a count of microseconds'],
  ...['point', 'geometry', 'geography'].map((name) => [name, 'GeoJSON'] as const),
]);

/** Where the column is not what the docs promise: that promise, and what the code makes of it. */
export function storedAs(target: TargetColumn, source: PgType): { page: Labelled; source: Labelled } | undefined {
  const type = underlying(source);
  const pair = (page: string, actual: string): { page: Labelled; source: Labelled } => ({
    page: { label: 'Stored as', text: page },
    source: { label: 'Stored as', text: actual },
  });
  const asText = isTextColumn(target.column);
  if (type.kind === 'array') {
    if (asText) return pair('an array', 'JSON text');
    return STRING_ARRAYS.includes(target.to) && losesElementType(target.to, type)
      ? pair('an array of its elements', 'an array of strings')
      : undefined;
  }
  const name = baseName(type) ?? '';
  const transform = /^(?:bytea|bit|varbit)$/.test(name) ? asText && 'base64 text' : TRANSFORMS.get(name);
  if (transform) return pair('it is, with no transform', transform);
  if (asText && /^jsonb?$/.test(name)) return pair('a JSON object', 'text');
  return asText && /^(?:numeric|money)$/.test(name) ? pair('a number', 'text') : undefined;
}

/** The docs name no destination types, so `code` lends its column. */
export function docsPlan(type: PgType, target: TargetColumn | undefined, code: Plan): Plan {
  const promise = target && promiseFor(target, type);
  if (!promise) {
    const message = 'Artie’s docs speak only of numbers, strings, JSON, arrays, dates and times.';
    return silentPlan(PAGE, message, sampleOf(type));
  }
  return {
    type: code.type,
    via: code.via,
    step: promise.step,
    evidence: [PAGE],
    claims: promise.claims,
    notes: [promise.words, 'They name no destination types, so the one shown is from its code.'],
  };
}
