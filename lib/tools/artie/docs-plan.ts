import { GO_JSON, writeGoMap } from '../../encodings/go-json';
import { toJson } from '../../encodings/postgres-json';
import { isBare, plainPrinter } from '../../model/plain';
import { parseJson, printJson } from '../../model/text/json';
import { jsonbText } from '../../model/text/jsonb';
import { baseName, genericType, isTextual, type PgType } from '../../model/types';
import { momentOf } from '../../rules/conditions';
import { applies, type Context, resolve, type Varying, type Where } from '../../rules/context';
import { lostAsDouble } from '../../rules/go-json';
import { print, type Step, UNCHANGED } from '../../rules/rule';
import { DATES, INTEGERS, TEXTS } from '../../rules/type-pattern';
import { sampleOf } from '../../sources/postgres/samples';
import { quirksStep } from '../mapping/parts';
import { silentPlan } from '../silence';
import type { Basis, Labelled, Plan, PlanRequest } from '../tool';
import { PAGE } from './evidence';
import { STRING_ARRAYS } from './targets';
import { newColumn } from './types';
import { hasOwnJsonForm, losesElementType, WIDE_INTEGER } from './values/arrays';
import { keepsText } from './values/json';
import { MONEY_AS_NUMBER } from './values/numbers';
import { intoText } from './values/text-columns';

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

const AS_IT_IS = 'it is, with no transform';

/** The columns that are not what the docs promise. The first row that applies is used. */
const STORED_AS: readonly (Where & Record<Basis, string>)[] = [
  { types: 'array', if: intoText, documented: 'an array', implemented: 'JSON text' },
  {
    to: STRING_ARRAYS,
    if: losesElementType,
    documented: 'an array of its elements',
    implemented: 'an array of strings',
  },
  { types: 'bytea bit varbit', if: intoText, documented: AS_IT_IS, implemented: 'base64 text' },
  { types: 'interval', documented: AS_IT_IS, implemented: 'a count of microseconds' },
  { types: 'point geometry geography', documented: AS_IT_IS, implemented: 'GeoJSON' },
  { types: 'json jsonb', if: intoText, documented: 'a JSON object', implemented: 'text' },
  { types: 'numeric money', if: intoText, documented: 'a number', implemented: 'text' },
];

function storedAs(context: Context, basis: Basis): Labelled[] {
  const row = STORED_AS.find((where) => applies(where, context));
  return row ? [{ label: 'Stored as', text: row[basis] }] : [];
}

/** Artie's own type, and what the value is stored as where its docs and its code differ on that. */
export function typesOnTheWay(context: Context, basis: Basis): Labelled[] {
  return [{ label: 'Artie kind', text: context.kind ?? '' }, ...storedAs(context, basis)];
}

export function docsPlan({ type, to, settings, key }: PlanRequest): Plan {
  const context = newColumn(genericType(type), to, settings, key);
  const sample = sampleOf(context.declared);
  const promise = context.column && PROMISES.find((row) => applies(row, context));
  if (!promise) {
    const message = 'Artie’s docs speak only of numbers, strings, JSON, arrays, dates and times.';
    const via = storedAs(context, 'documented');
    return { ...silentPlan(PAGE, message, sample), via: via.length ? via : undefined };
  }
  return {
    type: context.column,
    via: typesOnTheWay(context, 'documented'),
    step: resolve(promise.step ?? UNCHANGED, context),
    evidence: [PAGE],
    claims: promise.claims?.(context.type) ?? [sample],
    notes: [promise.words, 'They name no destination types, so the one shown is from its code.'],
  };
}
