import { delimiterOf, printArray } from '../../../model/text/array';
import { type BaseType, type CompositeType, type PgType, underlying } from '../../../model/types';
import { whenLongerThan } from '../../../rules/conditions';
import { type Condition, type Step, UNCHANGED } from '../../../rules/rule';
import { whenWktLongerThan } from '../../../rules/shapes';
import { sampleOf } from '../../../sources/postgres/samples';
import { exceedsBytes } from '../../../text';
import { FILES } from '../evidence';
import { cleared, type Leg, replaced } from '../leg';

const LIMIT = 15 * 1024 * 1024;

const DESCRIBED = 'a value of more than 15 MiB';

/** Makes a value of a type around a long run of letters. */
type Wrap = (letters: string) => string;

interface LongValue {
  /** What CDC sends in its place. */
  readonly substitute: string;
  readonly wrap: Wrap;
  /** The text that PeerDB measures, where that is not Postgres's. */
  readonly measured?: (value: string) => string;
}

function emptied(leg: Leg, substitute: string, condition: Condition): Step {
  const spec = {
    ...condition,
    id: 'peerdb.over-long',
    title: 'Values over 15 MiB are emptied',
    reach: 'edge',
    says: (arrives: string) => `A value of more than 15 MiB arrives as ${arrives}.`,
    fix: { text: 'Leave the column out, or split such values over several rows.' },
    evidence: leg.cdc ? FILES.staging : FILES.avro,
  } as const;
  return leg.cdc ? replaced(leg, substitute, spec) : cleared(leg, '', spec);
}

/** A value of more than 15 MiB is cleared: in CDC everywhere but in Elasticsearch, in a snapshot for Snowflake only. */
export function overLong(leg: Leg, { substitute, wrap, measured }: LongValue): Step {
  if (leg.element || leg.to === 'elasticsearch' || (!leg.cdc && leg.to !== 'snowflake')) return UNCHANGED;
  return emptied(leg, substitute, {
    ...whenLongerThan(LIMIT, DESCRIBED, wrap),
    // No character grows more than sixfold when it is escaped.
    ...(measured && { when: (value: string) => value.length > LIMIT / 6 && exceedsBytes(measured(value), LIMIT) }),
  });
}

/** Only a snapshot into Snowflake measures a shape. */
export function overLongShape(leg: Leg, type: BaseType): Step | undefined {
  const condition = leg.to === 'snowflake' && !leg.cdc && whenWktLongerThan(type, LIMIT, DESCRIBED);
  return condition ? emptied(leg, '', condition) : undefined;
}

const quoted: Wrap = (letters) => `"${letters}"`;
const points: Wrap = (letters) => `(${'(0,0),'.repeat(letters.length / 6 + 1)}(1,1))`;

const UNBOUNDED: ReadonlyMap<string, Wrap> = new Map<string, Wrap>([
  ...['text', 'varchar', 'bpchar', 'citext', 'xml'].map((name): [string, Wrap] => [name, (letters) => letters]),
  ['json', quoted],
  ['jsonb', quoted],
  ['jsonpath', quoted],
  ['hstore', (letters) => `"a"=>"${letters}"`],
  ['bytea', (letters) => `\\x${letters}${letters}`],
  ['varbit', (letters) => '1'.repeat(letters.length)],
  ['path', points],
  ['polygon', points],
]);

function longBase({ name, length }: BaseType): Wrap | undefined {
  if (length === undefined) return UNBOUNDED.get(name);
  if (name.endsWith('bit')) return length > LIMIT ? () => '1'.repeat(length) : undefined;
  return name.endsWith('char') && length * 4 > LIMIT ? () => '😀'.repeat(length) : undefined;
}

/** Remembered, since composites can share their fields' types level upon level. */
const composites = new WeakMap<CompositeType, Wrap | undefined>();

function longComposite(type: CompositeType): Wrap | undefined {
  if (!composites.has(type)) {
    const wraps = type.fields.map((field) => longText(field.type));
    const at = wraps.findIndex(Boolean);
    const wrap = wraps[at];
    const inQuotes = (text: string): string => quoted(text.replace(/["\\]/g, '$&$&'));
    const around = (text: string): string => `(${','.repeat(at)}${text}${','.repeat(wraps.length - at - 1)})`;
    composites.set(type, wrap && ((letters) => around(inQuotes(wrap(letters)))));
  }
  return composites.get(type);
}

function longText(source: PgType): Wrap | undefined {
  const type = underlying(source);
  if (type.kind === 'composite') return longComposite(type);
  if (type.kind !== 'array') return type.kind === 'base' ? longBase(type) : undefined;
  return ({ length }) => {
    const element = sampleOf(type.element);
    return printArray(Array(Math.ceil(length / (element.length + 1))).fill(element), delimiterOf(type.element));
  };
}

/** For a type that travels as Postgres's text; undefined where that cannot get so long. */
export function overLongText(leg: Leg, type: PgType): Step | undefined {
  const wrap = longText(type);
  return wrap && overLong(leg, { substitute: '', wrap });
}
