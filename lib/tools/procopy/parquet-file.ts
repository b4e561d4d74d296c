import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { InputError } from '../../errors';
import type { Reading } from '../../model/reading';
import { fromHex } from '../../model/text/bytes';
import type { CastBatch, CastColumn } from '../../rows';
import { convert, type Step } from '../../rules/rule';
import { formatType } from '../../sources/postgres/format-type';
import type { Refusal } from '../../sources/postgres/values';
import { parquetPlan } from './from-postgres';
import { DECIMAL } from './parquet-values';

/** The cells of one column that the file does not hold as they were, for one reason. */
export interface CellAccount {
  readonly column: string;
  /** `null`: NULL stands in their place. `changed`: they are written with a loss, or in a form that is assumed. */
  readonly written: 'null' | 'changed';
  readonly reason: string;
  readonly count: number;
  /** The first few, counted from 0. */
  readonly rows: readonly number[];
}

export interface ParquetFile {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly rows: number;
  readonly columns: readonly { readonly name: string; readonly type: string; readonly annotation?: string }[];
  /** The columns that are not in the file. */
  readonly omitted: readonly { readonly name: string; readonly sourceType: string; readonly reason: string }[];
  readonly cells: readonly CellAccount[];
}

/** How a column is kept in the file. */
interface Layout {
  readonly physical: NonNullable<SchemaElement['type']>;
  readonly annotation?: string;
}

type Stored = boolean | number | bigint | string | Uint8Array | null;
type Remark = Pick<CellAccount, 'written' | 'reason'>;

const ROUTE = { from: 'postgres', to: 'parquet', basis: 'documented', settings: {} } as const;
const ROWS_NAMED = 20;
const ROW_GROUP_SIZE = 100_000;
const REFUSED_BY_POSTGRES = 'The cell is not a value that the column takes in Postgres.';

const ELEMENTS: Readonly<Record<string, Omit<SchemaElement, 'name'>>> = {
  STRING: { converted_type: 'UTF8', logical_type: { type: 'STRING' } },
  'DECIMAL(38,9)': {
    type_length: 16,
    converted_type: 'DECIMAL',
    ...DECIMAL,
    logical_type: { type: 'DECIMAL', ...DECIMAL },
  },
  INTERVAL: { type_length: 12, converted_type: 'INTERVAL' },
  'TIME(MICROS)': { logical_type: { type: 'TIME', isAdjustedToUTC: false, unit: 'MICROS' } },
  'TIMESTAMP(MICROS)': { logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: false, unit: 'MICROS' } },
  'TIMESTAMP(MICROS, UTC)': { logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MICROS' } },
};

/** An arrived value, as the writer takes it. */
function stored(value: string, { physical, annotation }: Layout): Stored {
  if (annotation === 'STRING') return value;
  if (annotation === 'DECIMAL(38,9)') return BigInt.asIntN(128, BigInt(value));
  if (physical === 'BOOLEAN') return value === 'true';
  if (physical === 'INT64') return BigInt(value);
  return physical.endsWith('BYTE_ARRAY') ? fromHex(value.slice(2)) : Number(value);
}

function writeCell(cell: Reading | Refusal, step: Step, layout: Layout): { value: Stored; remark?: Remark } {
  if ('error' in cell) return { value: null, remark: { written: 'null', reason: REFUSED_BY_POSTGRES } };
  const { result, reported } = convert(step, cell);
  const cause = reported.findLast(({ verdict, unconfirmed }) => verdict !== 'reshaped' || unconfirmed);
  const reason = cause && [cause.message, cause.unconfirmed].filter(Boolean).join(' ');
  const settled = typeof result !== 'symbol';
  return {
    value: settled && result !== null ? stored(result, layout) : null,
    remark: reason ? { written: settled ? 'changed' : 'null', reason } : undefined,
  };
}

type Account = Remark & { readonly column: string; count: number; readonly rows: number[] };

/** A column of the file, with the account of its cells so far, by reason. */
interface Written {
  readonly name: string;
  /** Its place among the source's columns. */
  readonly at: number;
  readonly step: Step;
  readonly layout: Layout;
  readonly accounts: Map<string, Account>;
}

function writeColumn(
  { values, index }: CastColumn,
  { name, step, layout, accounts }: Written,
  firstRow: number,
): Stored[] {
  const distinct = values.map((cell) => writeCell(cell, step, layout));
  return Array.from(index, (at, row) => {
    const { value = null, remark } = distinct[at] ?? {};
    if (remark) {
      const account = accounts.get(remark.reason) ?? { column: name, ...remark, count: 0, rows: [] };
      accounts.set(remark.reason, account);
      if (account.count++ < ROWS_NAMED) account.rows.push(firstRow + row);
    }
    return value;
  });
}

/**
 * Rows as a Parquet file in procopy's layout. Every column is optional, so that NULL can stand for a cell that cannot
 * be written. The account of those travels in the file too, under the metadata key `typeatlas`.
 */
export function writeParquet(batches: readonly CastBatch[]): ParquetFile {
  const omitted: ParquetFile['omitted'][number][] = [];
  const written = (batches[0]?.columns ?? []).flatMap((cast, at): Written[] => {
    const { name, type } = cast.column;
    if (type.kind === 'foreign') throw new InputError('procopy writes Parquet from Postgres tables only.');
    const { step, type: physical, via } = parquetPlan({ ...ROUTE, type, notNull: false, key: false });
    const layout = { physical: physical as Layout['physical'], annotation: via?.[0]?.text };
    if (physical) return [{ name, at, step, layout, accounts: new Map() }];
    omitted.push({ name, sourceType: formatType(type), reason: step.rules.map(({ message }) => message).join(' ') });
    return [];
  });
  if (!written.length) throw new InputError('None of these columns has a type that procopy’s docs map to Parquet.');
  const writer = new ByteWriter();
  const file = new ParquetWriter({
    writer,
    schema: [
      { name: 'root', num_children: written.length },
      ...written.map(
        ({ name, layout: { physical, annotation } }): SchemaElement => ({
          name,
          type: physical,
          repetition_type: 'OPTIONAL',
          ...(annotation && ELEMENTS[annotation]),
        }),
      ),
    ],
  });
  let rows = 0;
  for (const { columns } of batches) {
    const columnData = written.map((column) => ({
      name: column.name,
      data: writeColumn(columns[column.at] as CastColumn, column, rows),
      statistics: column.layout.annotation !== 'INTERVAL',
    }));
    void file.write({ columnData, rowGroupSize: ROW_GROUP_SIZE });
    rows += columns[0]?.index.length ?? 0;
  }
  const cells = written.flatMap(({ accounts }) => [...accounts.values()]);
  file.kvMetadata = [{ key: 'typeatlas', value: JSON.stringify({ layout: 'procopy', omitted, cells }) }];
  void file.finish();
  return {
    bytes: new Uint8Array(writer.getBuffer()),
    rows,
    columns: written.map(({ name, layout }) => ({ name, type: layout.physical, annotation: layout.annotation })),
    omitted,
    cells,
  };
}
