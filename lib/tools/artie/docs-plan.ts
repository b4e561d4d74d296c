import { isTextColumn } from '../../destinations/columns/text';
import { GO_JSON, writeGoMap } from '../../encodings/go-json';
import { toJson } from '../../encodings/postgres-json';
import { isBare, plainPrinter } from '../../model/plain';
import { parseJson, printJson } from '../../model/text/json';
import { jsonbText } from '../../model/text/jsonb';
import { baseName, isTextual, type PgType, underlying } from '../../model/types';
import { momentOf } from '../../rules/conditions';
import { applies, type Context, resolve, type Varying, type Where } from '../../rules/context';
import { lostAsDouble } from '../../rules/go-json';
import { print, type Step, UNCHANGED } from '../../rules/rule';
import { DATES, INTEGERS, TEXTS } from '../../rules/type-pattern';
import { sampleOf } from '../../sources/postgres/samples';
import { contextOf, quirksStep } from '../mapping/parts';
import { silentPlan } from '../silence';
import type { Labelled, Plan } from '../tool';
import { PAGE } from './evidence';
import { STRING_ARRAYS, type TargetColumn } from './targets';
import { hasOwnJsonForm, losesElementType, WIDE_INTEGER } from './values/arrays';
import { keepsText } from './values/json';
import { MONEY_AS_NUMBER } from './values/numbers';

const WORDS = {
  numbers: 'Its docs promise a number’s type follows the source, and no transforms.',
  strings: 'Its docs promise that a column which the source declares as a string stays one, whatever it holds.',
  times: 'Its docs promise dates and times without any loss of precision.',
  json: 'Its docs promise JSON as it was received, never flattened.',
  arrays: 'Its docs promise arrays as arrays, nested ones too.',
};

/** What the docs promise for some types. The first row that applies is used. */
interface Promised extends Where {
  readonly words: string;
  /** How the promised value is printed, if not as Postgres prints it. */
  readonly step?: Varying<Step>;
  /** The values on which the docs are compared with the code. By default, the type's sample. */
  readonly claims?: (type: PgType) => readonly string[];
}

const plain = ({ type }: Context): Step => print(plainPrinter(type));

/** Neither a jsonb nor the destination's own JSON type has a layout, so the two are printed alike. */
function documentStep(context: Context): Step {
  if (baseName(context.type) === 'json' || keepsText(context)) return UNCHANGED;
  return print(context.to === 'postgres' ? jsonbText : (text) => writeGoMap(parseJson(text), false));
}

function arrayStep({ type }: Context): Step {
  const number = (text: string): string => (lostAsDouble(text) ? text : GO_JSON.number(text));
  return print((text) => printJson(parseJson(toJson(type, text)), { members: GO_JSON.members, number }));
}

const nested = (type: PgType): string[] => [`{${sampleOf(type)},${sampleOf(type)}}`];
const inJson = ({ type }: Context): boolean =>
  type.kind === 'array' && (isBare(type.element) || isTextual(type.element));

const PROMISES: readonly Promised[] = [
  { types: 'json jsonb', words: WORDS.json, step: documentStep, claims: (type) => [sampleOf(type), 'null'] },
  { types: TEXTS, words: WORDS.strings },
  { types: INTEGERS, words: WORDS.numbers },
  { types: 'float4', words: WORDS.numbers, claims: (type) => [sampleOf(type), 'NaN'] },
  { types: 'float8', words: WORDS.numbers, claims: () => ['16777217', 'NaN'] },
  { types: 'numeric()', words: WORDS.numbers, claims: () => ['0.1234567899'] },
  { types: 'numeric', words: WORDS.numbers, claims: () => [] },
  {
    types: 'money',
    words: WORDS.numbers,
    step: (context) => quirksStep('artie', [MONEY_AS_NUMBER], context, PAGE),
    claims: () => [],
  },
  { types: 'time timetz', words: WORDS.times },
  { types: DATES, words: WORDS.times, step: plain, claims: (type) => [sampleOf(type), momentOf(type, '10000-01-01')] },
  { types: 'int8[]', words: WORDS.arrays, step: arrayStep, claims: () => [`{${WIDE_INTEGER}}`] },
  { if: inJson, words: WORDS.arrays, step: arrayStep, claims: nested },
  // How elements that JSON has no type for are spelled, the docs do not say.
  { types: 'array', if: ({ type }) => !hasOwnJsonForm(type), words: WORDS.arrays, step: plain, claims: () => [] },
];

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
  const context = target && contextOf(target.to, type, target);
  const promise = context && PROMISES.find((row) => applies(row, context));
  if (!promise) {
    const message = 'Artie’s docs speak only of numbers, strings, JSON, arrays, dates and times.';
    return silentPlan(PAGE, message, sampleOf(type));
  }
  return {
    type: code.type,
    via: code.via,
    step: resolve(promise.step ?? UNCHANGED, context),
    evidence: [PAGE],
    claims: promise.claims?.(context.type) ?? [sampleOf(context.type)],
    notes: [promise.words, 'They name no destination types, so the one shown is from its code.'],
  };
}
