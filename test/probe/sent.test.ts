import { afterAll, expect, test } from 'vitest';
import { leadingPlans } from '../../lib/answers/plans';
import { compareRecording, describeDifference, modelledRoute } from '../../lib/probe/compare';
import { probeType } from '../../lib/probe/probe';
import { routeOfRecording } from '../../lib/probe/recorded/tool';
import { convert, UNKNOWN } from '../../lib/rules/rule';
import { openPostgres } from '../../lib/sources/postgres/values';
import { recordingWith } from './support';

const postgres = await openPostgres();
afterAll(() => postgres.close());

function recordingOf(destination, type, column, pairs) {
  const values = pairs.map(([source, value]) => ({ source, snapshot: { value } }));
  return recordingWith([{ type, column, values }], { destination });
}

async function differences(recording) {
  const comparison = await compareRecording(recording, modelledRoute(recording, { tool: 'dlt' }), postgres);
  return comparison.differences.filter(({ about }) => about === 'value').map(describeDifference);
}

const SENT = { id: 'bigquery', sent: true };

test('a replay of what was sent leaves out what the destination does with it', async () => {
  // BigQuery's NUMERIC has no NaN.
  const pairs = [['NaN', 'NaN']];
  expect(await differences(recordingOf(SENT, 'numeric(10,2)', 'NUMERIC(10,2)', pairs))).toEqual([]);
  expect(await differences(recordingOf({ id: 'bigquery' }, 'numeric(10,2)', 'NUMERIC(10,2)', pairs))).toHaveLength(1);
});

test('a sent value may have any spelling, except for a text column', async () => {
  const moment = (sent) => recordingOf(SENT, 'timestamptz', 'TIMESTAMP', [['2024-05-01 10:00:00+00', sent]]);
  expect(await differences(moment('2024-05-01T12:00:00+02:00'))).toEqual([]);
  expect(await differences(moment('2024-05-01T12:00:00Z'))).toEqual([expect.stringContaining('was sent as')]);
  expect(await differences(recordingOf(SENT, 'text', 'STRING', [['1.0', '1']]))).toHaveLength(1);
});

test('as a tool, a recording of what was sent never says what is stored', () => {
  const recording = recordingOf(SENT, 'integer', 'INT64', [
    [null, null],
    ['1', '1'],
    ['2', '3'],
  ]);
  const [plan] = leadingPlans(routeOfRecording(recording), probeType('integer'), {});
  const outcome = (text) => {
    const { result, reported } = convert(plan.step, { text });
    return [result, reported.map(({ verdict }) => verdict)];
  };
  expect(plan.type).toBe('INT64');
  expect(plan.evidence[0].partly).toMatch(/^BigQuery did not run/);
  expect([null, '1', '2'].map(outcome)).toEqual([
    [UNKNOWN, ['unknown']],
    [UNKNOWN, ['unknown']],
    [UNKNOWN, ['lossy', 'unknown']],
  ]);
});
