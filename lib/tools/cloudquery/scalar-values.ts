import { destinationOf } from '../../destinations/registry';
import { type Spelling, spell } from '../../encodings/arrow-strings';
import { plainPrinter } from '../../model/plain';
import { jsonbText } from '../../model/text/jsonb';
import { type BaseType, base, type PgType, underlying } from '../../model/types';
import type { Entry } from '../../rules/quirks';
import { chain, print, REFUSED, rule, type Step, UNCHANGED, UNKNOWN } from '../../rules/rule';
import { isMappedV4, postgresInet } from '../../sources/arrow/addresses';
import { sampleJson } from '../../sources/arrow/examples';
import { twinOf } from '../../sources/arrow/twin';
import type { Scalar } from '../../sources/arrow/types';
import { sampleOf } from '../../sources/postgres/samples';
import { CAST_AT_SOURCE, retyped, storedAsText, writerQuirks, writerRule } from './causes';
import { FILES } from './evidence';
import { nulIntoJsonb } from './json-values';
import { isBare, type Slot } from './slots';
import { elasticsearchTime, storeTime, timeChanges } from './time-values';

/** A scalar on its way into a slot. Its text is that of `twin`. */
interface SentScalar {
  readonly slot: Slot;
  readonly arrow: Scalar;
  readonly twin: BaseType;
  /** Absent where Arrow is the source. */
  readonly source?: PgType;
}

const mappedAddress = ({ name }: BaseType): Step =>
  rule({
    id: 'cloudquery.inet-mapped',
    title: 'IPv4 inside IPv6 becomes IPv4',
    verdict: 'lossy',
    reach: 'edge',
    message: 'An IPv4-mapped IPv6 address arrives as the plain IPv4 address.',
    witness: name === 'cidr' ? '::ffff:1.2.3.4/128' : '::ffff:1.2.3.4',
    when: isMappedV4,
    predicate: (column) => `host(${column})::inet <<= '::ffff:0:0/96'`,
    fix: CAST_AT_SOURCE,
    evidence: FILES.inet,
    unconfirmed: 'This follows from how Go prints addresses, and no test of CloudQuery shows it.',
  });

const NAN_AS_STRING = 'NaN and the infinities are sent as the strings NaN, +Inf and -Inf';

/** Rows reach these three as JSON, which has no NaN. */
const FLOAT_COLUMNS: readonly Entry[] = [
  {
    hazard: 'float-nan',
    id: 'nan-rejected',
    to: ['elasticsearch'],
    becomes: REFUSED,
    message: `${NAN_AS_STRING}, which a numeric field rejects.`,
  },
  {
    hazard: 'float-nan',
    id: 'nan-as-string',
    to: ['snowflake', 'bigquery'],
    becomes: UNKNOWN,
    message: `${NAN_AS_STRING}, and we don’t know whether they load.`,
  },
];

const FLOATS_IN_JSON: Entry = {
  hazard: 'float-nan',
  id: 'nan-in-json',
  title: 'NaN and infinity become JSON strings',
  verdict: 'reshaped',
  message: `${NAN_AS_STRING}, since JSON has no such numbers.`,
  fix: { text: 'Test for those strings when you read the numbers.' },
};

function storeInPostgresColumn({ arrow, twin, source }: SentScalar): Step {
  if (arrow.kind === 'json') return chain(twin.name === 'json' && nulIntoJsonb(), print(jsonbText));
  if (arrow.kind === 'inet') {
    const message = 'A cidr arrives as an inet, which also takes host bits and prints no /32.';
    const witness = sampleOf(twin);
    return chain(
      twin.name === 'cidr' && retyped('postgres', 'cidr-as-inet', 'A cidr becomes an inet', message, { witness }),
      print(postgresInet),
    );
  }
  if (arrow.kind !== 'mac' || (source && twin.name === 'macaddr')) return print(plainPrinter(twin));
  return writerRule('postgres', {
    id: 'long-mac',
    title: 'An 8-byte MAC address does not fit',
    verdict: 'fails',
    reach: twin.name === 'macaddr8' ? 'ordinary' : 'edge',
    message: 'The column is a macaddr, which holds six bytes, so a longer address is refused.',
    witness: sampleOf(base('macaddr8')),
    when: (value) => value.length > 17,
    predicate: (column) => `length(${column}::text) > 17`,
    becomes: REFUSED,
    fix: CAST_AT_SOURCE,
  });
}

function storeNatively(scalar: SentScalar): Step {
  const { slot, arrow, twin, source } = scalar;
  const { to, type } = slot;
  if (arrow.kind === 'duration' || arrow.kind === 'interval') {
    const message = 'It arrives as plain counts, which date arithmetic does not take.';
    return chain(
      retyped(to, 'stored-as-counts', 'A span becomes plain counts', message, { witness: sampleJson(arrow) }),
      arrow.kind === 'interval' && print((value) => spell(arrow, 'json', value)),
    );
  }
  if (arrow.kind === 'float') return writerQuirks(slot, twin, FLOAT_COLUMNS);
  if (arrow.kind === 'int') return UNCHANGED;
  // The Postgres plugin's own encoding has left no key twice.
  const sent = source && arrow.kind === 'json' ? base('jsonb') : twin;
  if (to === 'snowflake' || to === 'bigquery')
    return destinationOf(to).store(type, sent, { handled: ['zone', 'null'] });
  if (/^(?:date|time)/.test(arrow.kind)) return storeTime(slot, twin, source !== undefined);
  return to === 'postgres' ? storeInPostgresColumn(scalar) : print(plainPrinter(twin));
}

function storeAsText({ slot, arrow, twin, source }: SentScalar, form: Spelling): Step {
  const { to, place, type } = slot;
  const ownClock = to === 'elasticsearch' && type !== '' && form === 'json' && arrow.kind.startsWith('time');
  return chain(
    place !== 'in-text' && !isBare(slot) && storedAsText(to, source ?? twin),
    place === 'own' && arrow.kind === 'float' && writerQuirks(slot, twin, [FLOATS_IN_JSON]),
    !source &&
      to === 'postgres' &&
      arrow.kind === 'string' &&
      place === 'text' &&
      writerRule(to, {
        id: 'nul-removed',
        title: 'NUL is removed',
        verdict: 'lossy',
        reach: 'edge',
        message: 'Postgres’s text cannot hold NUL characters, so they are removed.',
        witness: 'a\0b',
        when: (value) => value.includes('\0'),
        becomes: (value) => value.replaceAll('\0', ''),
        fix: { text: 'Use a Binary column.' },
      }),
    ownClock ? elasticsearchTime(slot) : print((value) => spell(arrow, form, value)),
  );
}

/** From a scalar in its twin's text to what the slot holds. A Postgres source is its own twin. */
export function scalarStep(slot: Slot, arrow: Scalar, source?: PgType): Step {
  const inner = source && underlying(source);
  const twin = inner?.kind === 'base' ? inner : twinOf(arrow);
  const scalar = { slot, arrow, twin, source };
  return chain(
    timeChanges(slot, twin, source !== undefined),
    arrow.kind === 'inet' && slot.form !== 'page' && mappedAddress(twin),
    slot.form === 'native' ? storeNatively(scalar) : storeAsText(scalar, slot.form),
  );
}
