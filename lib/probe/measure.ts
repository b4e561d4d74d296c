import {
  type ArrivedCell,
  type ArrivedRow,
  type ArrivedTable,
  isMarkedDeleted,
} from '../destinations/read-back/arrived';
import { kindOf } from '../destinations/read-back/kinds';
import { jsonIn, read } from '../destinations/read-back/read';
import { InputError } from '../errors';
import type { Arrival, TableTests } from '../model/recording';
import { fromHex } from '../model/text/bytes';
import type { PgType } from '../model/types';
import type { Phase } from '../tools/tool';
import { CDC_OFFSET, MANIFEST, PROBE_SCHEMA, tableIdIn, VERSION_ID } from './names';
import type { ProbeTable, ValueTable } from './probe';
import type { TableTest, TestRow } from './table-tests';

/** What the probe really created, by id. A value's entry is the source's own text for it, where that is not as typed. */
export type Manifest = ReadonlyMap<number, string | undefined>;

/** What became of one value in one phase. The arrival always names its column's type. */
export interface Measurement {
  readonly type: PgType;
  readonly source: string | null;
  readonly rare: boolean;
  readonly phase: Phase;
  readonly arrival: Arrival;
}

export interface Measurements {
  readonly sourceVersion?: string;
  readonly values: readonly Measurement[];
  readonly tests: TableTests;
}

/** The columns into which a tool spreads a value, such as `v__text`. */
const SPREAD = /^v[_.]/i;

const cellOf = (row: ArrivedRow, column: string): ArrivedCell | undefined =>
  row.get(column) ?? [...row].find(([name]) => name.toLowerCase() === column)?.[1];

/** A cell's text, without the quotes that it has where values are JSON. */
function plainText(to: string, cell: ArrivedCell | undefined): string | null | undefined {
  if (typeof cell?.text !== 'string') return cell?.text;
  const document = kindOf(to, cell.type).scalar === 'json' ? jsonIn(cell.text) : undefined;
  return document?.kind === 'string' ? document.value : cell.text;
}

const idIn = (to: string, row: ArrivedRow): number => Number(plainText(to, cellOf(row, 'id')));

/** The table itself first, then the child tables that a tool has made from it, whose names are longer. */
function familyOf(arrived: readonly ArrivedTable[], id: number | undefined): ArrivedTable[] {
  return arrived.filter(({ name }) => tableIdIn(name) === id).sort((a, b) => a.name.length - b.name.length);
}

export function readManifest(to: string, arrived: readonly ArrivedTable[]): Manifest {
  const manifest = new Map<number, string | undefined>();
  for (const row of familyOf(arrived, tableIdIn(MANIFEST))[0]?.rows ?? []) {
    const text = plainText(to, cellOf(row, 'v')) ?? '';
    const hex = /^x((?:[0-9a-f]{2})*)x\s*$/i.exec(text)?.[1];
    if (hex !== undefined) manifest.set(idIn(to, row), new TextDecoder().decode(fromHex(hex)));
    // Where the tool has cut the text, what the source held is not known, so the value counts as not probed.
    else if (!/^x/i.test(text)) manifest.set(idIn(to, row), undefined);
  }
  if (manifest.size > 1) return manifest;
  throw new InputError(
    `The rows of ${MANIFEST} did not arrive, so it is not known what was probed. Let the tool copy every table of ${PROBE_SCHEMA}, and wait until it has finished.`,
  );
}

function valueIn(
  { to, sent }: Observation,
  { type, text }: ArrivedCell,
  source: PgType,
): { value: string | null; column: string } {
  const column = type.replaceAll(`${PROBE_SCHEMA}.`, '');
  return { value: text === null || sent ? text : read(to, column, text, source), column };
}

/** The rows of a child table that belong to a row: they name one of its ids as their parent, or have its own id. */
function childRows(to: string, child: ArrivedTable, parent: ArrivedRow): ArrivedRow[] {
  const ids = new Set([...parent].flatMap(([name, { text }]) => (/(?<!load_)id$/i.test(name) && text ? [text] : [])));
  const position = (row: ArrivedRow): number =>
    Number([...row].find(([name]) => /(?:idx|index)$/i.test(name))?.[1].text);
  const belongs = (row: ArrivedRow): boolean =>
    idIn(to, row) === idIn(to, parent) ||
    [...row].some(([name, { text }]) => /parent/i.test(name) && ids.has(text ?? ''));
  return child.rows.filter(belongs).sort((a, b) => position(a) - position(b));
}

/** One cell as its value, and several as an object of them. */
function gathered(observation: Observation, cells: readonly [string, ArrivedCell][], source: PgType): unknown {
  const values = cells.map(([name, cell]) => [name, valueIn(observation, cell, source).value] as const);
  return values.length > 1 ? Object.fromEntries(values) : (values[0]?.[1] ?? null);
}

/** A value that a tool has put in other columns, or in a child table. */
function arrivalElsewhere(
  observation: Observation,
  row: ArrivedRow,
  children: readonly ArrivedTable[],
  source: PgType,
): Arrival | undefined {
  const spread = [...row].filter(([name, { text }]) => SPREAD.test(name) && text !== null);
  const elsewhere = spread.map(([name]) => name).join(', ');
  if (spread.length > 1)
    return { value: JSON.stringify(gathered(observation, spread, source)), column: 'several columns', elsewhere };
  if (spread[0]) return { ...valueIn(observation, spread[0][1], source), elsewhere };
  const items = children.flatMap((child) => childRows(observation.to, child, row));
  if (!items.length) return undefined;
  const data = (item: ArrivedRow): [string, ArrivedCell][] =>
    [...item].filter(([name, { text }]) => !/^_|^id$|parent|(?:idx|index)$/i.test(name) && text !== null);
  const value = JSON.stringify(items.map((item) => gathered(observation, data(item), source)));
  return { value, column: 'child table', elsewhere: 'a child table' };
}

function arrivalOf(
  observation: Observation,
  [table, ...children]: readonly ArrivedTable[],
  id: number,
  source: PgType,
): Arrival {
  if (!table) return { missing: 'table' };
  const row = table.rows.findLast((candidate) => idIn(observation.to, candidate) === id && !isMarkedDeleted(candidate));
  if (!row) return { missing: 'row' };
  const cell = cellOf(row, 'v');
  if (cell && cell.text !== null) return valueIn(observation, cell, source);
  const found = arrivalElsewhere(observation, row, children, source) ?? (cell && valueIn(observation, cell, source));
  if (found) return found;
  const isSpread = children.length > 0 || [...row.keys()].some((name) => SPREAD.test(name));
  return isSpread ? { value: null } : { missing: 'column' };
}

export interface Observation {
  readonly to: string;
  readonly manifest: Manifest;
  readonly arrived: readonly ArrivedTable[];
  /** The cells hold what a tool sent and not what the destination exports, so their text is kept as it is. */
  readonly sent?: boolean;
  /** Both, unless the lab reads the destination after each step. */
  readonly phases?: readonly Phase[];
  /** The error with which these tables stopped the pipeline, where the lab saw that happen. */
  readonly stopped?: string;
}

const PHASE_OFFSETS: Readonly<Record<Phase, number>> = { snapshot: 0, cdc: CDC_OFFSET };

function phasesOf(id: number, { manifest, phases = ['snapshot', 'cdc'] }: Observation): Phase[] {
  return manifest.has(id) ? phases.filter((phase) => manifest.has(id + PHASE_OFFSETS[phase])) : [];
}

function measureValues({ id: tableId, type, values }: ValueTable, observation: Observation): Measurement[] {
  const { manifest, arrived, stopped } = observation;
  const family = familyOf(arrived, tableId);
  return values.flatMap(({ id, text, rare }) =>
    phasesOf(id, observation).map((phase) => ({
      type,
      source: manifest.get(id) ?? text,
      rare,
      phase,
      arrival: stopped === undefined ? arrivalOf(observation, family, id + PHASE_OFFSETS[phase], type) : { stopped },
    })),
  );
}

function testRow(to: string, row: ArrivedRow): TestRow {
  return {
    get: (column) => plainText(to, cellOf(row, column)),
    typeOf: (column) => cellOf(row, column)?.type,
    columnWith: (text) => [...row].find(([, cell]) => plainText(to, cell) === text)?.[0],
    deleted: isMarkedDeleted(row),
  };
}

function measureTest(test: TableTest, observation: Observation): TableTests {
  const { to, arrived, stopped } = observation;
  const [table] = familyOf(arrived, test.id);
  const rows = table?.rows.map((row) => testRow(to, row)) ?? [];
  const observed = table && rows.length ? test.observe(rows, table.name) : {};
  const recorded = phasesOf(test.id, observation).flatMap((phase) => test.records[phase]);
  return Object.fromEntries(
    recorded.map((name) => [
      name,
      stopped === undefined ? (observed[name] ?? { outcome: 'missing' }) : { outcome: 'stopped', detail: stopped },
    ]),
  );
}

/** What became of the tables' values and tests. What the manifest does not list was not probed, and is left out. */
export function measure(tables: readonly ProbeTable[], observation: Observation): Measurements {
  return {
    sourceVersion: observation.manifest.get(VERSION_ID),
    values: tables.flatMap((table) => (table.kind === 'values' ? measureValues(table, observation) : [])),
    tests: Object.assign({}, ...tables.map((table) => (table.kind === 'test' ? measureTest(table, observation) : {}))),
  };
}
