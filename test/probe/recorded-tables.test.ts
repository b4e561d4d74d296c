import { describe, expect, test } from 'vitest';
import { notesOn } from '../../lib/answers/routes';
import { modelledRoute } from '../../lib/probe/compare';
import { TABLE_TESTS } from '../../lib/probe/table-tests';
import { defineTables } from '../../lib/review/plan';
import { quoteIdent } from '../../lib/sources/postgres/quote';
import { TOOLS } from '../../lib/tools/registry';
import { readRecordings } from '../../scripts/recordings';
import { catalogOf, changesAfter } from '../review/support';

/** What the review and Changes say about the table of one of the probe's tests. */
function predictionFor(recording, { name, setup, changes, records }) {
  const route = modelledRoute(recording);
  const script = (statements) => statements.map((sql) => `${sql.replace('%t', quoteIdent(name))};`).join('\n');
  const snapshotOnly = !records.cdc.some((key) => recording.tables[key]);
  const [table] = defineTables(catalogOf(script(setup)), route, { snapshotOnly });
  const [change] = changes.length ? changesAfter(script(setup), script(changes), route) : [];
  const verdicts = table.findings
    .filter(({ cause, likelyColumns }) => cause.reach === 'ordinary' && !likelyColumns)
    .map(({ cause }) => cause.verdict);
  const stops = verdicts.includes('fails') || change?.ownVerdict === 'fails';
  return { route, table, change, stops, loses: verdicts.includes('lossy') };
}

function expectNames({ outcome, arrived }, { table, loses }) {
  expect(loses).toBe(outcome === 'lost');
  const names = new Map(table.table.columns.map(({ name }, at) => [name, table.definition.columns[at].name]));
  const kept = Object.entries(arrived).filter(([, name]) => name !== null);
  expect(kept.map(([name]) => [name, names.get(name)])).toEqual(kept);
}

const keepsVersions = ({ rows }) => typeof rows.updates === 'object';

/** For each test, what the prediction must say, given an outcome other than a stop. */
const EXPECTATIONS = {
  columnNames: expectNames,
  collidingNames: expectNames,
  tableName: ({ arrived }, { table }) =>
    expect(table.arrives.name.replace(/^.*\d{9}_?/s, '')).toBe(arrived['Odd Name']),
  keyless: ({ outcome }, { loses }) => expect(loses || outcome === 'kept').toBe(true),
  keylessUpdate: ({ outcome }, { table, loses }) => expect(loses || keepsVersions(table)).toBe(outcome !== 'replaced'),
  update: ({ outcome }, { table }) => expect(keepsVersions(table) ? 'both-versions' : table.rows.updates).toBe(outcome),
  unchangedLargeValue: ({ outcome }, { table }) =>
    expect(table.findings.some(({ likelyColumns }) => likelyColumns) ? 'lost' : 'kept').toBe(outcome),
  keyUpdate({ outcome }, { route, change }) {
    expect(notesOn(route).some(({ id }) => id.endsWith('.key-updates'))).toBe(outcome === 'old-row-kept');
    expect(change).toMatchObject({ kind: 'update-key', ownVerdict: outcome === 'old-row-kept' ? 'lossy' : 'exact' });
  },
  delete: ({ outcome }, { table: { rows } }) => expect(rows.deletes.column ? 'marked' : rows.deletes).toBe(outcome),
  addColumn: ({ outcome }, { change }) => expect(change.ownVerdict).toBe(outcome === 'filled' ? 'exact' : 'lossy'),
  renameColumn: ({ outcome }, { change }) =>
    expect(change.ownVerdict).toMatch(outcome === 'renamed' ? /exact|reshaped/ : /lossy/),
  retypeColumn: ({ outcome }, { change }) => expect(change.ownVerdict).toBe(outcome === 'kept' ? 'exact' : 'lossy'),
};

const modelled = readRecordings().filter(([, { tool }]) => TOOLS.some(({ id }) => id === tool.name));

describe.each(modelled)('our rules predict the tables of recordings/%s', (_, recording) => {
  test.each(Object.entries(recording.tables))('%s', (key, observed) => {
    const tableTest = TABLE_TESTS.find(({ records }) => [...records.snapshot, ...records.cdc].includes(key));
    const prediction = predictionFor(recording, tableTest);
    const stopped = observed.outcome === 'stopped' || observed.outcome === 'missing';
    // A destination that did not run could still have refused what it was sent.
    if (stopped || !recording.destination.sent) expect(prediction.stops).toBe(stopped);
    if (!prediction.stops) EXPECTATIONS[key](observed, prediction);
  });
});
