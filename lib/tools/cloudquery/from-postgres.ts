import { KEEP_DATES_IN_RANGE } from '../../destinations/columns/times';
import { arrowTypeOf } from '../../encodings/postgres-to-arrow';
import { formatClock, padSeconds, parseInterval } from '../../model/text/datetime';
import { type ArrayType, base, baseName, isTextual, type PgType, underlying } from '../../model/types';
import { eachElement, whenNested, whenShifted } from '../../rules/arrays';
import { WHEN_INFINITE } from '../../rules/conditions';
import { chain, nullRule, print, REFUSED, type RuleSpec, rule, type Step, UNCHANGED, UNKNOWN } from '../../rules/rule';
import { isNested, type Scalar } from '../../sources/arrow/types';
import { formatType } from '../../sources/postgres/format-type';
import { sampleOf } from '../../sources/postgres/samples';
import { CAST_AT_SOURCE, storedAsText } from './causes';
import { joinList, nullInside, nullInto } from './containers';
import { FILES } from './evidence';
import { reencodedJson } from './json-values';
import { scalarStep } from './scalar-values';
import type { Slot } from './slots';

const INFERRED = 'This is inferred from the plugin’s code of 2023, and no test of it shows it.';

/** A rule of the source plugin. Its code was read, but not that of the driver which hands it the values. */
function pluginRule(spec: Omit<RuleSpec, 'evidence' | 'fix'> & Partial<RuleSpec>): Step {
  const usual = { evidence: FILES.transform, fix: CAST_AT_SOURCE, unconfirmed: INFERRED };
  return rule({ ...usual, ...spec, id: `cloudquery.${spec.id}` });
}

/** Settles the values that the plugin reads as one thing and takes for another. */
function mismatch(type: PgType, arrow: Scalar): Step | undefined {
  const name = baseName(type) ?? '';
  const shared = { reach: 'ordinary', witness: sampleOf(type) } as const;
  if (type.kind === 'base' && name === 'timetz') {
    const message = 'A time with a zone is taken for a plain time, which should crash the sync.';
    const title = 'A timetz stops the sync';
    return pluginRule({ ...shared, id: 'timetz', title, verdict: 'fails', message, becomes: REFUSED });
  }
  if (arrow.kind === 'time' ? name !== 'time' : arrow.kind === 'timestamp' && !name.startsWith('timestamp')) {
    return pluginRule({
      ...shared,
      id: 'time-in-name',
      title: 'A type is mistaken by its name',
      verdict: 'fails',
      message: `${formatType(type)} has “${arrow.kind}” in its name, so it is taken for one and its values should be refused.`,
      becomes: REFUSED,
      fix: { text: 'Rename the type, so that its name does not contain “time”.' },
      evidence: FILES.toArrow,
    });
  }
  if (arrow.kind !== 'string' || type.kind !== 'domain') return undefined;
  // The driver gives these as text, or as something that prints itself.
  if (arrowTypeOf(underlying(type)).kind === 'string' || name === 'numeric') return undefined;
  return pluginRule({
    ...shared,
    id: 'domain-as-string',
    title: 'A domain is taken for text',
    verdict: 'unknown',
    message: 'The column is text while the driver reads the domain’s base type, so a value is respelled or refused.',
    becomes: UNKNOWN,
    fix: { text: 'Sync a view that casts the column to the domain’s base type.' },
  });
}

const UNSIGNED = pluginRule({
  id: 'numeric-as-uint64',
  title: 'numeric(20,0) is taken for unsigned',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'A numeric(20,0) becomes a Uint64, which has no NaN, no negatives and nothing past 18446744073709551615.',
  witness: '-1',
  when: (value) => !/^\d+$/.test(value) || BigInt(value) >= 2n ** 64n,
  predicate: (column) => `${column} NOT BETWEEN 0 AND 18446744073709551615`,
  becomes: REFUSED,
  fix: { text: 'Declare it numeric(21,0), which travels as text.' },
  evidence: FILES.toArrow,
  unconfirmed: 'That such a value is refused, and not wrapped around, is inferred.',
});

const INFINITE = pluginRule({
  ...WHEN_INFINITE,
  id: 'infinity',
  title: 'Infinity has no Arrow value',
  verdict: 'fails',
  reach: 'edge',
  message: 'Arrow’s dates and timestamps have no infinity, so the value should stop the sync.',
  becomes: REFUSED,
  fix: KEEP_DATES_IN_RANGE,
});

const INTERVAL = chain(
  pluginRule({
    ...WHEN_INFINITE,
    id: 'infinite-interval',
    title: 'Infinite intervals are newer than the plugin',
    verdict: 'unknown',
    reach: 'edge',
    message: 'The plugin’s code is older than infinite intervals, so what arrives for one is not known.',
    becomes: UNKNOWN,
  }),
  print((value) => {
    const { months, days, micros } = parseInterval(value);
    return `${months ? `${months} mon ` : ''}${days ? `${days} day ` : ''}${padSeconds(formatClock(micros), 6)}`;
  }),
);

const BARE_JSON = chain(
  pluginRule({
    id: 'json-null',
    title: 'A JSON null becomes NULL',
    verdict: 'lossy',
    reach: 'edge',
    message: 'A document that is only null arrives as SQL’s NULL.',
    witness: 'null',
    when: (value) => value.trim() === 'null',
    predicate: (column) => `${column}::text ~ '^[[:space:]]*null'`,
    becomes: null,
  }),
  pluginRule({
    id: 'json-string',
    title: 'A JSON string is read twice',
    verdict: 'unknown',
    reach: 'edge',
    message: 'A document that is only a string has its contents read as JSON again, so it is changed or refused.',
    witness: '"abc"',
    when: (value) => value.trimStart().startsWith('"'),
    predicate: (column) => `${column}::text ~ '^[[:space:]]*"'`,
    becomes: UNKNOWN,
  }),
);

const NULL_TIME = nullRule({
  id: 'cloudquery.null-time',
  title: 'A NULL time stops the sync',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'The source plugin of 2023 crashes on a NULL in a time column.',
  becomes: REFUSED,
  fix: { text: 'Make the column NOT NULL, or try it first with today’s plugin, which may have fixed this.' },
  evidence: FILES.transform,
});

/** What the source plugin does to a value. The text stays Postgres's. */
function intoArrow(type: PgType, arrow: Scalar, { to }: Slot): Step {
  const name = baseName(type) ?? '';
  if (arrow.name === 'Uint64') return UNSIGNED;
  if (name === 'interval') return INTERVAL;
  if (arrow.kind === 'json') return chain(BARE_JSON, reencodedJson(base(name), 'go', FILES.transform));
  if (arrow.kind !== 'date' && arrow.kind !== 'timestamp') return UNCHANGED;
  return chain(
    INFINITE,
    name === 'timestamp' &&
      (to === 'snowflake' || to === 'bigquery' || to === 'elasticsearch' || to === 'string') &&
      pluginRule({
        id: 'clock-taken-for-utc',
        title: 'A clock is taken for UTC',
        verdict: 'reshaped',
        reach: 'ordinary',
        message: 'A timestamp without a zone arrives as the instant at which clocks in UTC show it.',
        witness: sampleOf(type),
        fix: { text: 'Read it in UTC to get the clock back.' },
        evidence: FILES.toArrow,
        unconfirmed: undefined,
      }),
  );
}

function valueStep(type: PgType, slot: Slot): Step {
  const { arrow } = slot;
  if (isNested(arrow)) throw new Error('A Postgres array has one level in Arrow.');
  return mismatch(type, arrow) ?? chain(intoArrow(type, arrow, slot), scalarStep(slot, arrow, type));
}

function arrayStep(type: ArrayType, slot: Slot, element: Slot): Step {
  const shape = { verdict: 'lossy', reach: 'edge', fix: { text: 'Sync a view that turns it into JSON.' } } as const;
  return chain(
    slot.place === 'text' && storedAsText(slot.to, type),
    pluginRule({
      ...shape,
      ...whenNested(type),
      id: 'array-flattened',
      title: 'Nested arrays are flattened',
      message: 'The Arrow list has one level, so an array of more dimensions arrives as one row of its elements.',
    }),
    pluginRule({
      ...shape,
      ...whenShifted(type),
      id: 'array-bounds',
      title: 'Array subscripts are lost',
      message: 'An array whose subscripts do not start at 1 arrives with its elements alone.',
    }),
    eachElement(type, chain(nullInside(slot, element), valueStep(type.element, element)), (values) =>
      joinList(slot, element, values),
    ),
  );
}

/** From a Postgres value's text, through Arrow, to what its column holds. */
export function postgresStep(type: PgType, slot: Slot): Step {
  const [element] = slot.parts;
  const value = type.kind === 'array' && element ? arrayStep(type, slot, element) : valueStep(type, slot);
  return chain(value, slot.arrow.kind === 'time' ? NULL_TIME : nullInto(slot));
}

/** Why the text of a type's values is not certain, where it is not. */
export function doubtAbout(type: PgType): string | undefined {
  const element = type.kind === 'array' ? type.element : type;
  const { kind } = arrowTypeOf(element);
  if (isTextual(element) && baseName(element) !== 'char') return undefined;
  if (type.kind === 'array' && (kind === 'string' || kind === 'time'))
    return 'The plugin of 2023 prepares such values only outside arrays, so it may refuse this array.';
  const certain =
    underlying(element).kind === 'enum' || /^(?:interval|money|bit|varbit|xml|citext)$/.test(baseName(element) ?? '');
  if (kind !== 'string' || certain) return undefined;
  return 'The text is taken to be Postgres’s own; the plugin’s driver may spell it otherwise.';
}
