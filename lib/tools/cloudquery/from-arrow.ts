import { textColumn } from '../../destinations/columns/text';
import { POSTGRES_DATES } from '../../destinations/postgres-columns';
import { destinationOf } from '../../destinations/registry';
import { type Json, parseJson } from '../../model/text/json';
import { base } from '../../model/types';
import { eachPart } from '../../rules/arrow-values';
import { type Entry, KEPT } from '../../rules/quirks';
import { rule, type Step, UNCHANGED, UNKNOWN } from '../../rules/rule';
import { holding, sampleJson } from '../../sources/arrow/examples';
import { perDay, toTwin } from '../../sources/arrow/twin';
import { isNested, type Scalar } from '../../sources/arrow/types';
import { arrowContext } from './column-types';
import { arrowGo, FILES } from './evidence';
import { reencodedJson } from './json-quirks';
import { joined, nullStep } from './nulls';
import type { Slot } from './slots';
import { ownRule, stepFrom } from './steps';
import { LONG_MAC, writeQuirks } from './write-quirks';

// What happens only to values that come from Arrow, which holds some that Postgres does not.

const PART_OF_A_DAY = rule({
  id: 'cloudquery.date64-cut',
  title: 'A Date64 is cut to whole days',
  verdict: 'lossy',
  reach: 'edge',
  message: 'A Date64 that is not at midnight loses its milliseconds, toward 1970.',
  witness: '1136214245000',
  when: (value) => BigInt(value) % perDay('ms') !== 0n,
  fix: { text: 'Use a Timestamp for a time of day.' },
  evidence: arrowGo('numeric_generic.go'),
});

const NUL_REMOVED = ownRule({
  id: 'nul-removed',
  title: 'NUL is removed',
  verdict: 'lossy',
  reach: 'edge',
  message: 'Postgres’s text cannot hold NUL characters, so they are removed.',
  witness: 'a\0b',
  when: (value) => value.includes('\0'),
  becomes: (value) => value.replaceAll('\0', ''),
  fix: { text: 'Use a Binary column.' },
});

const REENCODED: Entry = { at: FILES.json, quirks: reencodedJson('arrow') };

function unlessStored(step: Step): Step {
  return { ...step, run: (value, trace) => ('stored' in trace.reading ? value : step.run(value, trace)) };
}

const quirks = ({ spelling }: Slot, arrow: Scalar): Entry[] => [
  { kinds: 'Date64', step: PART_OF_A_DAY },
  { print: (text) => toTwin(arrow, text) },
  // JSON given as text is encoded again as its array is built. JSON in a file is not, except on the way into Postgres.
  {
    kinds: 'JSON',
    if: () => spelling !== 'page',
    step: (context) =>
      context.to === 'postgres' ? stepFrom([REENCODED], context) : unlessStored(stepFrom([REENCODED], context)),
  },
  { hazard: 'time-24', into: /^time without|^DateTime64/, becomes: KEPT },
  {
    to: ['postgres'],
    quirks: [
      { kinds: 'String LargeString StringView', into: /^text$/, step: NUL_REMOVED },
      { into: /^macaddr$/, step: LONG_MAC },
      { into: /^date$/, step: POSTGRES_DATES(destinationOf('postgres'), base('date')) },
    ],
  },
];

/** Whether nested lists are no array in Postgres: one is NULL or empty, two differ in length, or there are over six levels. */
function isRagged(slot: Slot, value: string): boolean {
  let level: readonly Json[] = [parseJson(value)];
  let depth = 0;
  for (let inner: Slot | undefined = slot; inner?.arrow.kind === 'list' && level.length; inner = inner.parts[0]) {
    const rows = level.map((node) => (node.kind === 'array' ? node.items : []));
    if (depth++ && (depth > 6 || rows.some(({ length }) => !length || length !== rows[0]?.length))) return true;
    level = rows.flat();
  }
  return false;
}

function outermostQuirks(slot: Slot): Entry[] {
  const { arrow } = slot;
  if (!isNested(arrow)) return [];
  const ragged = ownRule(() => ({
    id: 'ragged-list',
    title: 'Uneven lists of lists do not fit',
    verdict: 'unknown',
    reach: 'ordinary',
    message:
      'A Postgres array needs rows of one length, so a list of uneven, empty or NULL lists is changed or refused.',
    witness: [holding(arrow, 0, 'null'), holding(arrow, 0, '[]'), sampleJson(arrow)],
    when: (value) => isRagged(slot, value),
    becomes: UNKNOWN,
    fix: { text: 'Give the column the type JSON before it reaches the destination.' },
  }));
  return [{ to: ['postgres'], into: /\[\]\[\]$/, step: ragged }];
}

/** From an Arrow value's canonical text to what its column holds. */
export function arrowStep(root: Slot): Step {
  const stepIn = ({ to, arrow, type }: Slot, list: Entry[]): Step =>
    stepFrom(list, arrowContext(to, arrow, { column: type }));
  return eachPart(root, {
    outermost: stepIn(root, outermostQuirks(root)),
    scalar: (slot, arrow) => stepIn(slot, [...quirks(slot, arrow), ...writeQuirks(slot, arrow)]),
    nested: ({ to, isText }) => (isText ? textColumn(destinationOf(to), base('record')) : UNCHANGED),
    onNull: nullStep,
    join: joined,
  });
}
