import type { Table } from '../lib/model/catalog';
import { parseType } from '../lib/sources/postgres/parse-type';

type Random = (below: number) => number;

const NAMES = ['Ana', 'Björn', 'Chen', 'Dana', "O'Neil", 'Émile', 'Farah', 'Giulia', '陽菜', 'Ivan'];
const WORDS = 'leave at the door, ring twice gift wrap "fragile" call before delivery second floor'.split(' ');
const TAGS = ['new', 'sale', 'gift', 'bulk', 'express', 'returned', 'trade show'];

const pad = (n: number, width = 2): string => String(n).padStart(width, '0');
const pick = (random: Random, from: readonly string[]): string => from[random(from.length)] ?? '';
const several = (n: number, make: () => string): string[] => Array.from({ length: n }, make);
const hex = (random: Random, digits: number): string => several(digits, () => random(16).toString(16)).join('');
const day = (random: Random, from: number, years: number): string =>
  `${from + random(years)}-${pad(1 + random(12))}-${pad(1 + random(28))}`;

/** Each cell is written as Postgres would export it. */
const COLUMNS: readonly (readonly [
  name: string,
  type: string,
  cell: (random: Random, row: number) => string | null,
])[] = [
  ['id', 'bigint', (_, row) => String(1_000_000 + row)],
  ['reference', 'uuid', (random) => [8, 4, 4, 4, 12].map((digits) => hex(random, digits)).join('-')],
  ['customer', 'varchar(80)', (random) => `${pick(random, NAMES)} ${pick(random, NAMES)} ${random(500)}`],
  ['total', 'numeric(12,2)', (random) => `${random(5000)}.${pad(random(100))}`],
  ['paid', 'boolean', (random) => (random(5) ? 't' : 'f')],
  ['born', 'date', (random) => (random(10) ? day(random, 1940, 65) : null)],
  [
    'placed_at',
    'timestamptz',
    (random) =>
      `${day(random, 2020, 6)} ${pad(random(24))}:${pad(random(60))}:${pad(random(60))}${`.${pad(random(1e6), 6)}`.replace(/\.?0*$/, '')}+00`,
  ],
  ['note', 'text', (random) => (random(3) ? several(random(9), () => pick(random, WORDS)).join(' ') : null)],
  [
    'tags',
    'text[]',
    (random) => `{${several(random(4), () => pick(random, TAGS).replace(/.* .*/, '"$&"')).join(',')}}`,
  ],
  [
    'details',
    'jsonb',
    (random) =>
      `{"sku": "${hex(random, 6)}", "items": ${1 + random(9)}, "channel": "${pick(random, ['web', 'app', 'shop'])}"}`,
  ],
];

export const ROWS_DDL = `create table orders (${COLUMNS.map(([name, type]) => `${name} ${type}`).join(', ')})`;

export const ROWS_TABLE: Table = {
  schema: 'public',
  name: 'orders',
  columns: COLUMNS.map(([name, type]) => ({ name, type: parseType(type), notNull: false })),
  primaryKey: [],
  replicaIdentity: { kind: 'default' },
  uniqueKeys: [],
};

function csvCell(cell: string | null): string {
  return cell !== null && /^$|[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : (cell ?? '');
}

/** A CSV file with a header, the same on every run. */
export function rowsCsv(rows: number): string {
  let state = 1;
  const random: Random = (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
  const lines = Array.from({ length: rows }, (_, row) =>
    COLUMNS.map(([, , cell]) => csvCell(cell(random, row))).join(','),
  );
  return `${COLUMNS.map(([name]) => name).join(',')}\n${lines.join('\n')}\n`;
}
