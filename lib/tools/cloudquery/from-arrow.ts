import { textColumn } from '../../destinations/columns/text';
import { POSTGRES_DATES } from '../../destinations/postgres-columns';
import { destinationOf } from '../../destinations/registry';
import { type Json, parseJson } from '../../model/text/json';
import { base } from '../../model/types';
import { eachPart } from '../../rules/arrow-values';
import type { Context } from '../../rules/context';
import { type Entry, KEPT } from '../../rules/quirks';
import { type Step, UNCHANGED, UNKNOWN } from '../../rules/rule';
import { holding, sampleJson } from '../../sources/arrow/examples';
import { perDay, toTwin } from '../../sources/arrow/twin';
import { isNested, type Nested, type Scalar } from '../../sources/arrow/types';
import { sampleOf } from '../../sources/postgres/samples';
import { arrowGo, FILES } from './evidence';
import { reencodedJson } from './json-quirks';
import { joined, nullStep } from './nulls';
import { contextIn, type Slot, stepFrom } from './slots';
import { LONG_MAC, writeQuirks } from './write-quirks';

// What happens only to values that come from Arrow, which holds some that Postgres does not.

/** JSON given as text is encoded again as its array is built. JSON in a file is not, except on the way into Postgres. */
function builtJson(context: Context): Step {
  const step = stepFrom([{ at: FILES.json, quirks: reencodedJson('arrow') }], context);
  if (context.to === 'postgres') return step;
  return { ...step, run: (value, trace) => ('stored' in trace.reading ? value : step.run(value, trace)) };
}

const INTO_POSTGRES: readonly Entry[] = [
  {
    id: 'nul-removed',
    kinds: 'String LargeString StringView',
    into: /^text$/,
    title: 'NUL is removed',
    message: 'Postgres’s text cannot hold NUL characters, so they are removed.',
    values: { witness: 'a\0b', when: (value) => value.includes('\0') },
    becomes: (value) => value.replaceAll('\0', ''),
    fix: { text: 'Use a Binary column.' },
  },
  {
    ...LONG_MAC,
    into: /^macaddr$/,
    values: { witness: sampleOf(base('macaddr8')), when: ({ length }) => length > 17 },
  },
  { into: /^date$/, step: ({ to }) => POSTGRES_DATES(destinationOf(to), base('date')) },
];

const scalarQuirks = ({ spelling }: Slot, arrow: Scalar): Entry[] => [
  {
    id: 'date64-cut',
    kinds: 'Date64',
    title: 'A Date64 is cut to whole days',
    message: 'A Date64 that is not at midnight loses its milliseconds, toward 1970.',
    values: { witness: '1136214245000', when: (value) => BigInt(value) % perDay('ms') !== 0n },
    fix: { text: 'Use a Timestamp for a time of day.' },
    at: arrowGo('numeric_generic.go'),
  },
  { print: (text) => toTwin(arrow, text) },
  { kinds: 'JSON', step: spelling !== 'page' && builtJson },
  { hazard: 'time-24', into: /^time without|^DateTime64/, becomes: KEPT },
  { to: ['postgres'], quirks: INTO_POSTGRES },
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

const raggedLists = (slot: Slot, arrow: Nested): Entry => ({
  id: 'ragged-list',
  to: ['postgres'],
  into: /\[\]\[\]$/,
  title: 'Uneven lists of lists do not fit',
  message: 'A Postgres array needs rows of one length, so a list of uneven, empty or NULL lists is changed or refused.',
  values: () => ({
    witness: [holding(arrow, 0, 'null'), holding(arrow, 0, '[]'), sampleJson(arrow)],
    when: (value) => isRagged(slot, value),
  }),
  reach: 'ordinary',
  becomes: UNKNOWN,
  fix: { text: 'Give the column the type JSON before it reaches the destination.' },
});

/** From an Arrow value's canonical text to what its column holds. */
export function arrowStep(root: Slot): Step {
  return eachPart(root, {
    outermost: isNested(root.arrow) ? stepFrom([raggedLists(root, root.arrow)], contextIn(root)) : UNCHANGED,
    scalar: (slot, arrow) => stepFrom([...scalarQuirks(slot, arrow), ...writeQuirks(slot, arrow)], contextIn(slot)),
    nested: ({ to, isText }) => (isText ? textColumn(destinationOf(to), base('record')) : UNCHANGED),
    onNull: nullStep,
    join: joined,
  });
}
