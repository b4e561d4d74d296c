import type { TableTests } from '../model/recording';
import { quoteIdent, sqlString } from '../sources/postgres/quote';
import { idOf, tableName } from './names';

/** One arrived row of a test's table. */
export interface TestRow {
  /** The value under a column's name in any letter case; undefined where there is no such column. */
  readonly get: (column: string) => string | null | undefined;
  readonly typeOf: (column: string) => string | undefined;
  /** The destination's name for the column that holds this text. */
  readonly columnWith: (text: string) => string | undefined;
  readonly deleted: boolean;
}

/** A table that shows how a tool treats keys, names, changed rows or changed columns. */
export interface TableTest {
  readonly kind: 'test';
  readonly id: number;
  readonly name: string;
  readonly risky?: true;
  /** Statements, in which `%t` stands for the table. */
  readonly setup: readonly string[];
  readonly changes: readonly string[];
  /** What it records from the first copy, and after the changes. */
  readonly records: Readonly<Record<'snapshot' | 'cdc', readonly (keyof TableTests)[]>>;
  readonly observe: (rows: readonly TestRow[], arrivedName: string) => TableTests;
}

function test(label: string, spec: Omit<TableTest, 'kind' | 'id' | 'name'>): TableTest {
  const id = idOf('test', label);
  return { kind: 'test', id, name: tableName(id, label), ...spec };
}

const withId = (rows: readonly TestRow[], id: number): TestRow[] => rows.filter((row) => Number(row.get('id')) === id);
const says = (note: string) => (row: TestRow) => row.get('note') === note;

function updateOutcome(rows: readonly TestRow[]): 'replaced' | 'both-versions' | 'ignored' {
  if (!rows.some(says('after'))) return 'ignored';
  return rows.some((row) => says('before')(row) && !row.deleted) ? 'both-versions' : 'replaced';
}

function stateOfRow(versions: readonly TestRow[]): 'removed' | 'marked' | 'kept' {
  if (!versions.length) return 'removed';
  return versions.some(({ deleted }) => deleted) ? 'marked' : 'kept';
}

/** Stored without compression, it is large enough to be moved out of its row (TOAST). */
const LARGE = { unit: 'large ', times: 700, end: 'value' };
const LARGE_VALUE = LARGE.unit.repeat(LARGE.times) + LARGE.end;
const NOTES = 'CREATE TABLE %t (id integer PRIMARY KEY, note text)';

const largeValue = test('large_value', {
  setup: [
    'CREATE TABLE %t (id integer PRIMARY KEY, note text, body text)',
    'ALTER TABLE %t ALTER body SET STORAGE EXTERNAL',
    `INSERT INTO %t VALUES (1, 'before', repeat('${LARGE.unit}', ${LARGE.times}) || '${LARGE.end}')`,
  ],
  changes: [`UPDATE %t SET note = 'after'`],
  records: { snapshot: [], cdc: ['update', 'unchangedLargeValue'] },
  observe(rows) {
    const update = { outcome: updateOutcome(rows) };
    const updated = rows.find(says('after'));
    if (!updated) return { update, unchangedLargeValue: { outcome: 'ignored' } };
    const body = updated.get('body') ?? null;
    const lost = { outcome: 'lost', detail: body?.slice(0, 100) ?? null } as const;
    return { update, unchangedLargeValue: body === LARGE_VALUE ? { outcome: 'kept' } : lost };
  },
});

const keyChanges = test('key_changes', {
  setup: [NOTES, `INSERT INTO %t VALUES (1, 'stays'), (2, 'moves'), (3, 'goes')`],
  changes: ['UPDATE %t SET id = 20 WHERE id = 2', 'DELETE FROM %t WHERE id = 3'],
  records: { snapshot: [], cdc: ['keyUpdate', 'delete'] },
  observe(rows) {
    const deleted = stateOfRow(withId(rows, 3));
    return {
      keyUpdate: { outcome: withId(rows, 20).length ? `old-row-${stateOfRow(withId(rows, 2))}` : 'ignored' },
      delete: { outcome: deleted === 'kept' ? 'ignored' : deleted },
    };
  },
});

const keyless = test('keyless', {
  // Without a replica identity, Postgres would refuse the update once the table is published.
  setup: [
    'CREATE TABLE %t (n integer, note text)',
    'ALTER TABLE %t REPLICA IDENTITY FULL',
    `INSERT INTO %t VALUES (1, 'twin'), (1, 'twin'), (2, 'before')`,
  ],
  changes: [`UPDATE %t SET note = 'after' WHERE n = 2`],
  records: { snapshot: ['keyless'], cdc: ['keylessUpdate'] },
  observe: (rows) => ({
    keyless: { outcome: rows.filter(says('twin')).length > 1 ? 'kept' : 'duplicates-merged' },
    keylessUpdate: { outcome: updateOutcome(rows) },
  }),
});

/** Each column holds a text of its own, by which it is found under any name. */
function namesTest(label: string, records: 'columnNames' | 'collidingNames', names: readonly string[]): TableTest {
  const marker = (at: number): string => `column ${at + 1}`;
  return test(label, {
    setup: [
      `CREATE TABLE %t (id integer PRIMARY KEY, ${names.map((name) => `${quoteIdent(name)} text`).join(', ')})`,
      `INSERT INTO %t VALUES (1, ${names.map((_, at) => sqlString(marker(at))).join(', ')})`,
    ],
    changes: [],
    records: { snapshot: [records], cdc: [] },
    observe([row]) {
      const found = names.map((name, at) => [name, row?.columnWith(marker(at)) ?? null] as const);
      const renamed = found.some(([name, arrived]) => name !== arrived) ? 'renamed' : 'kept';
      const outcome = found.some(([, arrived]) => arrived === null) ? 'lost' : renamed;
      return { [records]: { outcome, arrived: Object.fromEntries(found) } };
    },
  });
}

const ODD_LABEL = 'Odd Name';

const oddTable = test(ODD_LABEL, {
  setup: [NOTES, `INSERT INTO %t VALUES (1, 'stays')`],
  changes: [],
  records: { snapshot: ['tableName'], cdc: [] },
  observe(_, arrivedName) {
    const label = arrivedName.replace(/^.*\d{9}_?/s, '');
    return { tableName: { outcome: label === ODD_LABEL ? 'kept' : 'renamed', arrived: { [ODD_LABEL]: label } } };
  },
});

const addColumn = test('add_column', {
  setup: [NOTES, `INSERT INTO %t VALUES (1, 'old')`],
  changes: [`ALTER TABLE %t ADD added text DEFAULT 'default'`, `INSERT INTO %t VALUES (2, 'new', 'given')`],
  records: { snapshot: [], cdc: ['addColumn'] },
  observe(rows) {
    if (!rows.some((row) => row.get('added') === 'given')) return { addColumn: { outcome: 'ignored' } };
    const filled = withId(rows, 1).some((row) => row.get('added') === 'default');
    return { addColumn: { outcome: filled ? 'filled' : 'old-rows-empty' } };
  },
});

const renameColumn = test('rename_column', {
  setup: [NOTES, `INSERT INTO %t VALUES (1, 'old')`],
  changes: ['ALTER TABLE %t RENAME note TO remark', `INSERT INTO %t VALUES (2, 'new')`],
  records: { snapshot: [], cdc: ['renameColumn'] },
  observe(rows) {
    if (!rows.some((row) => row.get('remark') === 'new')) return { renameColumn: { outcome: 'ignored' } };
    return { renameColumn: { outcome: rows.some((row) => row.get('remark') === 'old') ? 'renamed' : 'both-columns' } };
  },
});

const retypeColumn = test('retype_column', {
  setup: ['CREATE TABLE %t (id integer PRIMARY KEY, amount integer)', 'INSERT INTO %t VALUES (1, 7)'],
  changes: ['ALTER TABLE %t ALTER amount TYPE double precision', 'INSERT INTO %t VALUES (2, 1.25)'],
  records: { snapshot: [], cdc: ['retypeColumn'] },
  observe(rows) {
    const [row] = withId(rows, 2);
    if (!row) return { retypeColumn: { outcome: 'ignored' } };
    const detail = row.get('amount') ?? null;
    const arrived = { 'double precision': row.typeOf('amount') ?? null };
    return { retypeColumn: { outcome: Number(detail) === 1.25 ? 'kept' : 'changed', detail, arrived } };
  },
});

/** In the order of their changes: those that are likeliest to stop a pipeline come last. */
export const TABLE_TESTS: readonly TableTest[] = [
  namesTest('names', 'columnNames', ['CamelCase', 'with space', 'select', 'größe', '1st', 'a-b', 'price$']),
  { ...namesTest('colliding_names', 'collidingNames', ['Name', 'name', 'a b', 'a_b']), risky: true },
  oddTable,
  largeValue,
  keyChanges,
  keyless,
  addColumn,
  renameColumn,
  retypeColumn,
];
