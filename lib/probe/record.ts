import type { ArrivedRow, ArrivedTable } from '../destinations/read-back/arrived';
import { SQL_DESTINATIONS } from '../destinations/read-back/dialects';
import { readKafkaJson } from '../destinations/read-back/kafka-json';
import { InputError } from '../errors';
import type { SourceFile } from '../model/catalog';
import {
  type Arrival,
  type MeasuredType,
  type MeasuredValue,
  RECORDING_FORMAT,
  RECORDING_VERSION,
  type Recording,
} from '../model/recording';
import { formatType } from '../sources/postgres/format-type';
import { decodeFile } from '../text';
import { type Measurement, type Measurements, measure, readManifest } from './measure';
import { tableIdIn } from './names';
import { probeTables } from './probe';
import { readColumns, readValues } from './queries';
import { checkRecording } from './recording-file';

/** What only the person who ran the pipeline can say about it. */
export type About = Pick<Recording, 'tool' | 'destination' | 'date' | 'partly'>;

function measuredType(type: string, measurements: readonly Measurement[]): MeasuredType {
  const columns = measurements.flatMap(({ arrival }) => ('value' in arrival && arrival.column) || []);
  const column = columns[0] ?? null;
  const shortened = (arrival: Arrival): Arrival =>
    'value' in arrival && arrival.column === column ? { ...arrival, column: undefined } : arrival;
  const values = new Map<string | null, MeasuredValue>();
  for (const { source, rare, phase, arrival } of measurements) {
    // Two spellings can be one value in the source. The first counts.
    values.set(source, { source, rare: rare || undefined, [phase]: shortened(arrival), ...values.get(source) });
  }
  return { type, column, values: [...values.values()] };
}

export function recordingOf(about: About, { sourceVersion, values, tests }: Measurements): Recording {
  const byType = new Map<string, Measurement[]>();
  for (const measurement of values.toSorted((a, b) => Number(a.rare) - Number(b.rare))) {
    const type = formatType(measurement.type);
    byType.set(type, [...(byType.get(type) ?? []), measurement]);
  }
  const types = [...byType.keys()].sort().map((type) => measuredType(type, byType.get(type) ?? []));
  const header = { format: RECORDING_FORMAT, version: RECORDING_VERSION, source: { version: sourceVersion } };
  return checkRecording({ ...header, ...about, types, tables: tests }, 'The recording');
}

/** A recording of what arrived from the probe. */
export function record(about: About, arrived: readonly ArrivedTable[]): Recording {
  const to = about.destination.id;
  const measured = measure(probeTables({ risky: true }), { to, arrived, manifest: readManifest(to, arrived) });
  if (!measured.values.length) throw new InputError('None of these rows is a value of the typeatlas probe.');
  return recordingOf(about, measured);
}

/** What arrived in a SQL destination, from the results of the two queries. */
export function readQueryResults(columns: SourceFile, values: SourceFile): ArrivedTable[] {
  return readValues(values, readColumns(columns));
}

const EXTENSIONS: Readonly<Record<string, RegExp>> = { parquet: /\.parquet$/i, kafka: /\.(?:jsonl?|ndjson)$/i };

export const FILE_DESTINATIONS: readonly string[] = Object.keys(EXTENSIONS);

/** The destinations whose results can be read. */
export const MEASURED_DESTINATIONS: readonly string[] = [...SQL_DESTINATIONS, ...FILE_DESTINATIONS];

/** Whether a file in a folder is one that the destination's data is in. */
export function isDestinationFile(to: string, name: string): boolean {
  return EXTENSIONS[to]?.test(name) ?? false;
}

export interface ArrivedFile {
  /** With its folders, since a Parquet file's table is named by its path. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

async function tablesIn(to: string, { name, bytes }: ArrivedFile): Promise<ArrivedTable[]> {
  if (to === 'kafka') return readKafkaJson(decodeFile(bytes, name), name);
  const table = name.split(/[\\/]/).findLast((part) => tableIdIn(part) !== undefined);
  if (table === undefined) return [];
  const { readParquet } = await import('../destinations/read-back/parquet-file');
  return [{ name: table.replace(/(\d{9}[^.]*)\..*$/s, '$1'), rows: await readParquet(bytes, name) }];
}

/** What arrived in Parquet files or Kafka messages. Files and messages of other tables are ignored. */
export async function readArrivedFiles(to: string, files: readonly ArrivedFile[]): Promise<ArrivedTable[]> {
  const tables = new Map<string, readonly ArrivedRow[]>();
  for (const file of files) {
    for (const { name, rows } of await tablesIn(to, file)) {
      if (tableIdIn(name) !== undefined) tables.set(name, [...(tables.get(name) ?? []), ...rows]);
    }
  }
  return [...tables].map(([name, rows]) => ({ name, rows }));
}
