import { isBare, plainPrinter } from '../../model/plain';
import { delimiterOf } from '../../model/text/array';
import { parseJson, printJson } from '../../model/text/json';
import { jsonbText } from '../../model/text/jsonb';
import { type ArrayType, type BaseType, baseName, isTextual, type PgType, underlying } from '../../model/types';
import { momentOf } from '../../rules/conditions';
import { GO_JSON, lostAsDouble } from '../../rules/go-json';
import { print, type Step, UNCHANGED } from '../../rules/rule';
import { sampleOf } from '../../sources/postgres/samples';
import { silentPlan } from '../silence';
import type { Labelled, Plan, Settings } from '../tool';
import { PAGE } from './evidence';
import { kindOf } from './kinds';
import { type Leg, legTo } from './leg';
import { newColumnType, viaKind } from './source-plan';
import { isTextColumn, type Target } from './targets';
import { hasOwnJsonForm, holdsStrings, losesElementType, WIDE_INTEGER } from './values/arrays';
import { keepsText, writeDocument } from './values/json';
import { withoutCurrency } from './values/numbers';
import { toJson } from './values/to-json';

/** What the page promises for a type: its words, the value that follows, and values to hold the source to. */
interface Pledge {
  readonly words: string;
  readonly step: Step;
  readonly claims: readonly string[];
}

const NUMBERS = 'The page promises a number’s type follows the source, and no transforms.';
const STRINGS = 'The page promises that a column which the source declares as a string stays one, whatever it holds.';
const TIMES = 'The page promises dates and times without any loss of precision.';

function jsonPledge(leg: Leg, type: BaseType): Pledge {
  const words = 'The page promises JSON as it was received, never flattened.';
  const claims = [sampleOf(type), 'null'];
  if (type.name === 'json' || keepsText(leg)) return { words, step: UNCHANGED, claims };
  // Neither a jsonb nor the destination's own JSON type has a layout, so the two are printed alike.
  return {
    words,
    step: print(leg.to === 'postgres' ? jsonbText : (text) => writeDocument(parseJson(text), false)),
    claims,
  };
}

function arrayPledge(type: ArrayType): Pledge {
  const number = (text: string): string => (lostAsDouble(text) ? text : GO_JSON.number(text));
  const words = 'The page promises arrays as arrays, nested ones too.';
  // How elements that JSON has no type for are spelled, the page does not say.
  if (!isBare(type.element) && !isTextual(type.element)) return { words, step: print(plainPrinter(type)), claims: [] };
  const row = sampleOf(type);
  return {
    words,
    step: print((text) => printJson(parseJson(toJson(type, text)), { members: GO_JSON.members, number })),
    claims: [baseName(type.element) === 'int8' ? `{${WIDE_INTEGER}}` : `{${row}${delimiterOf(type.element)}${row}}`],
  };
}

function pledgeOf(leg: Leg, source: PgType): Pledge | undefined {
  const type = underlying(source);
  if (type.kind === 'array') return hasOwnJsonForm(type) ? undefined : arrayPledge(type);
  if (type.kind !== 'base') return undefined;
  const { name } = type;
  const sample = sampleOf(type);
  if (name === 'json' || name === 'jsonb') return jsonPledge(leg, type);
  if (/^(?:text|varchar|bpchar)$/.test(name)) return { words: STRINGS, step: UNCHANGED, claims: [sample] };
  if (name === 'money') return { words: NUMBERS, step: withoutCurrency(type, PAGE), claims: [] };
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

/** Where the column is not what the page promises: that promise, and what the source makes of it. */
export function storedAs(leg: Leg, source: PgType): { page: Labelled; source: Labelled } | undefined {
  const type = underlying(source);
  const pair = (page: string, actual: string): { page: Labelled; source: Labelled } => ({
    page: { label: 'Stored as', text: page },
    source: { label: 'Stored as', text: actual },
  });
  const asText = isTextColumn(leg.column);
  if (type.kind === 'array') {
    if (asText) return pair('an array', 'JSON text');
    return holdsStrings(leg) && losesElementType(leg, type)
      ? pair('an array of its elements', 'an array of strings')
      : undefined;
  }
  const name = baseName(type) ?? '';
  const transform = /^(?:bytea|bit|varbit)$/.test(name) ? asText && 'base64 text' : TRANSFORMS.get(name);
  if (transform) return pair('it is, with no transform', transform);
  if (asText && /^jsonb?$/.test(name)) return pair('a JSON object', 'text');
  return asText && /^(?:numeric|money)$/.test(name) ? pair('a number', 'text') : undefined;
}

export function pagePlan(type: PgType, to: Target, settings: Settings, key: boolean): Plan {
  const kind = kindOf(type, settings);
  const column = kind && newColumnType(type, kind, to, settings, key);
  const pledge = column ? pledgeOf(legTo(to, column, settings), type) : undefined;
  if (!kind || !column || !pledge) {
    return silentPlan(
      PAGE,
      'Artie’s page speaks only of numbers, strings, JSON, arrays, dates and times.',
      sampleOf(type),
    );
  }
  return {
    type: column,
    via: [viaKind(kind)],
    step: pledge.step,
    evidence: [PAGE],
    claims: pledge.claims,
    notes: [pledge.words, 'It names no destination types, so the one shown is the source’s.'],
  };
}
