import { describe, expect, test } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { reviewRetype } from '../../lib/review';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { conflictGrid, resolveConflict } from '../../lib/tools/rivery/conflict';
import { changesAfter } from '../review/support';
import { hasShared, needsShared, readShared } from '../support/shared';

describe('the grid', () => {
  const { types, cells } = conflictGrid();
  const pairs = cells.flatMap((row, at) => row.slice(0, at));

  test('decides 48 of 66 pairs, leaves 17 open and has one contradiction', () => {
    const having = (id) =>
      pairs.filter(({ type, verdict, findings }) => !type && verdict === 'unknown' && findings[0].id === id);
    expect([types.length, pairs.filter(({ type }) => type).length]).toEqual([12, 48]);
    expect(having('rivery.conflict-undecided')).toHaveLength(17);
    expect(having('rivery.conflict-contradictory').map(({ between }) => between)).toEqual([['OBJECT', 'VARCHAR']]);
  });

  test('is the same in either order, and a type against itself is no conflict', () => {
    cells.forEach((row, a) => {
      expect(row[a]).toMatchObject({ type: types[a], verdict: 'exact', findings: [] });
      for (const [b, cell] of row.entries()) expect({ ...cell, between: [] }).toEqual({ ...cells[b][a], between: [] });
    });
  });

  test.skipIf(!hasShared)(needsShared('has every rule on the page'), () => {
    const rules = [
      ...readShared('vendor-pages/rivery.txt').matchAll(/^\| ([A-Z ]+) versus \(?([A-Z /]+)\)? \| ([A-Z ]+) \|/gm),
    ];
    expect(rules).toHaveLength(10);
    for (const [, one, others, winner] of rules) {
      const rivals = others === 'ALL DATATYPES' ? types.slice(0, 10) : others.split(' / ');
      for (const other of rivals) expect(resolveConflict(other, one).type).toBe(winner);
    }
  });
});

test.each([
  ['TIMESTAMP', 'DATE', 'TIMESTAMP', 'reshaped'],
  ['SMALLINT', 'BOOLEAN', 'SMALLINT', 'reshaped'],
  ['int', 'int2', 'INTEGER', 'exact'],
  ['serial', 'int8', 'BIGINT', 'exact'],
  ['numeric', 'integer', 'DECIMAL', 'exact'],
  ['numeric(12,2)', 'int4', 'DECIMAL', 'exact'],
  ['numeric(5,2)', 'int2', 'DECIMAL', 'unknown'],
  ['numeric(5,2)', 'numeric(20,10)', 'DECIMAL', 'unknown'],
  ['float8', 'smallint', 'DOUBLE PRECISION', 'exact'],
  ['float4', 'float8', 'REAL', 'lossy'],
  ['float', 'real', 'FLOAT', 'exact'],
  ['float(53)', 'real', 'REAL', 'lossy'],
  ['FLOAT', 'numeric(10,2)', 'FLOAT', 'exact'],
  ['numeric(3,5)', 'NUMBER', 'DECIMAL', 'unknown'],
  ['float8', 'numeric', null, 'unknown'],
  ['timestamp with time zone', 'date', 'TIMESTAMP', 'reshaped'],
  ['character varying(5)', 'integer', 'VARCHAR', 'reshaped'],
  ['text', 'uuid', 'VARCHAR', 'reshaped'],
  ['jsonb', 'date', 'OBJECT', 'reshaped'],
  ['STRING', 'RECORD', null, 'unknown'],
  ['TIME', 'TIMESTAMP', null, 'unknown'],
])('%s against %s is %s', (a, b, type, verdict) => {
  for (const conflict of [resolveConflict(a, b), resolveConflict(b, a)])
    expect(conflict).toMatchObject({ type, verdict });
});

test.each([
  ['DOUBLE PRECISION', 'BIGINT', '9007199254740993', '9007199254740992'],
  ['FLOAT', 'BIGINT', '9007199254740993', '9007199254740992'],
  ['REAL', 'BIGINT', '9007199254740993', '9007199000000000'],
  ['FLOAT', 'DECIMAL', '12345678901234567.89', '12345678901234568'],
  ['FLOAT', 'numeric(16)', '9999999999999999', '10000000000000000'],
  ['REAL', 'INTEGER', '16777217', '16777216'],
  ['REAL', 'DOUBLE PRECISION', '1e300', undefined],
])('%s cannot hold every %s', (winner, loser, before, value) => {
  const { verdict, findings } = resolveConflict(loser, winner);
  expect([verdict, findings[0].example]).toEqual(['lossy', { before, after: { value } }]);
});

test('a name that no rule uses is marked, and a misspelled one is refused', () => {
  expect(resolveConflict('STRING', 'DATE').caveat).toContain('taken as VARCHAR');
  expect(() => resolveConflict('bigitn', 'DATE')).toThrow('Did you mean BIGINT?');
});

describe('a schema change', () => {
  const route = makeRoute({ tool: 'rivery' });

  test.each([
    ['integer', 'bigint', 'INT64', 'exact'],
    ['text', 'integer', 'STRING', 'reshaped'],
    ['integer', 'text', 'STRING', 'reshaped'],
    ['timestamp', 'date', 'TIMESTAMP', 'lossy'],
    ['bigint', 'float8', 'FLOAT64', 'lossy'],
    ['bigint', 'numeric(5,2)', 'NUMERIC', 'exact'],
    ['float8', 'real', 'FLOAT64', 'lossy'],
    ['varchar(5)', 'text', 'STRING', 'exact'],
    ['numeric(10,2)', 'numeric(30,20)', null, 'unknown'],
    ['integer', 'date', null, 'unknown'],
  ])('from %s to %s leaves %s', (before, after, type, verdict) => {
    const effect = reviewRetype(route, parseType(before), parseType(after));
    expect(effect).toMatchObject({ ownVerdict: verdict, columns: type ? [{ type }] : expect.any(Array) });
  });

  test('an added column is NULL in old rows; drops and renames are not documented', () => {
    const verdicts = ['ADD d text', `ADD d text DEFAULT 'x'`, 'DROP c', 'RENAME c TO d'].map(
      (sql) => changesAfter('CREATE TABLE t (id int PRIMARY KEY, c text)', `ALTER TABLE t ${sql}`, route)[0].verdict,
    );
    expect(verdicts).toEqual(['exact', 'lossy', 'unknown', 'unknown']);
  });
});

test.each(['bigint', 'integer', 'numeric'])('float(10) is a REAL, which keeps about 7 digits of a %s', (loser) => {
  expect(resolveConflict('float(10)', loser).findings[0].message).toContain('about 7 digits');
});
