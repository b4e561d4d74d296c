import { expect, test } from 'vitest';
import { measureAll } from '../../lab/isolate';
import { isolated, probeType, valueTable } from '../../lib/probe/probe';

const TEXT = probeType('text');
const tableOf = (...texts) =>
  valueTable(
    TEXT,
    texts.join(),
    texts.map((text) => ({ text, rare: false })),
  );

/** A pipeline that stops as a whole on the value `bad-snapshot` in its first copy, and on `bad-cdc` in a change. */
async function attempt(tables, changesOnly) {
  const phases = changesOnly ? ['cdc'] : ['snapshot', 'cdc'];
  const stoppedIn = phases.find((phase) =>
    tables.some(({ values }) => values.some(({ text }) => text === `bad-${phase}`)),
  );
  const resultOf = ({ values }) => ({
    stoppedIn,
    suspect: stoppedIn !== undefined && tables.length > 1,
    measured: (stoppedIn === 'snapshot' ? [stoppedIn] : phases).map((phase) => ({
      tests: {},
      values: values.map(({ text }) => ({
        source: text,
        phase,
        arrival: phase === stoppedIn ? { stopped: 'no' } : { value: text },
      })),
    })),
  });
  return { results: new Map(tables.map((table) => [table, resultOf(table)])), followsChanges: true };
}

test('a stop is put down to its own value and phase, and hides nothing else', async () => {
  const risky = isolated(TEXT, { text: 'bad-cdc', rare: true }, true);
  const { values } = await measureAll(attempt, [tableOf('a'), tableOf('b', 'bad-snapshot', 'c'), tableOf('d'), risky]);
  const results = values.map(
    ({ source, phase, arrival }) => `${source} ${phase} ${arrival.stopped ? 'stopped' : 'arrived'}`,
  );
  expect(results.filter((result) => result.endsWith('stopped'))).toEqual([
    'bad-snapshot snapshot stopped',
    'bad-cdc cdc stopped',
  ]);
  expect([results.length, new Set(results).size]).toEqual([12, 12]);
});
