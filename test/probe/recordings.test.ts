import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { evidenceLevel } from '../../lib/answers/evidence-level';
import { citingRecording } from '../../lib/answers/recorded';
import { allSettings, makeRoute } from '../../lib/answers/routes';
import { compareRecording, describeDifference, modelledRoute } from '../../lib/probe/compare';
import { probeType } from '../../lib/probe/probe';
import { routeOfRecording } from '../../lib/probe/recorded/tool';
import { printRecording } from '../../lib/probe/recording-file';
import { openPostgres } from '../../lib/sources/postgres/values';
import { TOOLS, toolOf } from '../../lib/tools/registry';
import { fileNameOf, INDEX_FILE, printIndex, RECORDINGS, readRecordings } from '../../scripts/recordings';
import { recordingWith } from './support';

const postgres = await openPostgres();
afterAll(() => postgres.close());
const differences = async (recording, route) =>
  (await compareRecording(recording, route, postgres)).differences.map(describeDifference);

describe.each(readRecordings())('recordings/%s', (file, recording) => {
  test('it is named and laid out as the lab writes it', () => {
    expect(file).toBe(fileNameOf(recording));
    expect(readFileSync(new URL(file, RECORDINGS), 'utf8')).toBe(printRecording(recording));
  });

  test('as a tool, it gives back what it holds', async () => {
    expect(await differences(recording, routeOfRecording(recording))).toEqual([]);
  });

  test.runIf(TOOLS.some(({ id }) => id === recording.tool.name))(
    'our rules predict every type and value in it',
    async () => {
      const route = modelledRoute(recording);
      // Answers find a recording by its settings, so those must be spelled as the tool's rules spell them.
      expect(allSettings(route)).toMatchObject(recording.tool.settings);
      expect(await differences(recording, route)).toEqual([]);
    },
  );
});

test('the index is that of recordings/ (if not: npm run index-recordings)', () => {
  expect(readFileSync(INDEX_FILE, 'utf8')).toBe(printIndex());
});

test('a replay reports a wrong type, a wrong value and a stop, each in its phase', async () => {
  const values = [
    { source: '1', snapshot: { value: '1' }, cdc: { value: '2' } },
    { source: '3', snapshot: { stopped: 'overflow' }, cdc: { value: '3', column: 'text' } },
  ];
  const recording = recordingWith([{ type: 'integer', column: 'integer', values }]);
  expect(await differences(recording, modelledRoute(recording, { tool: 'peerdb' }))).toEqual([
    'integer (Snapshot): 3 stopped the pipeline (overflow), but we predict 3.',
    'integer (CDC): 1 arrived as 2, but we predict 1.',
    expect.stringMatching(/^integer \(CDC\): the column is text, but we predict int/i),
  ]);
});

describe('an answer cites a recording', () => {
  const entry = {
    tool: 'peerdb',
    to: 'clickhouse',
    settings: {},
    version: '1.2',
    date: '2026-01-02',
    phases: ['snapshot'],
    without: ['date'],
  };
  const evidenceFor = (asked, recorded = {}) => {
    const tool = toolOf('peerdb');
    const settings = allSettings(makeRoute({ tool: 'peerdb' }), asked.overrides);
    const request = {
      type: probeType('integer'),
      from: 'postgres',
      to: 'clickhouse',
      basis: 'implemented',
      phase: 'snapshot',
      settings,
      ...asked,
    };
    const index = { types: ['integer', 'date'], recordings: [{ ...entry, ...recorded }] };
    return citingRecording(tool, request, tool.plan(request), index).evidence;
  };

  test('with its version and date, and says where it is partly measured', () => {
    expect(evidenceFor({})[0]).toEqual({ kind: 'recorded', label: 'Measured with PeerDB 1.2 on 2026-01-02' });
    expect(evidenceLevel(evidenceFor({}))).toBe('measured');
    expect(evidenceLevel(evidenceFor({}, { partly: 'Only its connector ran.' }))).toBe('partly measured');
  });

  test.each([
    ['destination', { to: 'snowflake' }],
    ['phase', { phase: 'cdc' }],
    ['setting', { overrides: { enable_time_time64_type: '0' } }],
    ['type', { type: probeType('bigint') }],
    ['type that another recording has', { type: probeType('date') }],
    ['kind of column', { key: true }],
  ])('but not for another %s', (_, asked) => {
    expect(evidenceLevel(evidenceFor(asked))).toBe('read in code');
  });
});
