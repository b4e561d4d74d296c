import { fileURLToPath } from 'node:url';
import { jsonElement } from '../../../lib/model/plain';
import { dateFromDays, formatClock, isoDate, momentFromMicros } from '../../../lib/model/text/datetime';
import { fromUnscaled } from '../../../lib/model/text/decimal';
import { shortestFloat } from '../../../lib/model/text/float';
import { outputOf, pythonWith } from '../../programs';

/** The kinds of schema that PeerDB gives a column. A list is a union of null and one other type. */
type Schema = string | readonly Schema[] | Described;

interface Described {
  readonly type: string;
  readonly logicalType?: string;
  readonly scale?: number;
  readonly items?: Schema;
}

type Undecoded = string | null | readonly Undecoded[];

interface UndecodedFile {
  readonly schema: { readonly name: string; readonly fields: readonly { name: string; type: Schema }[] };
  readonly rows: readonly Readonly<Record<string, Undecoded>>[];
}

export interface AvroFile {
  /** The name of its record type. */
  readonly name: string;
  readonly rows: readonly ReadonlyMap<string, string | null>[];
}

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** The `python` that can read Avro. */
export function avroPython(): Promise<string> {
  return pythonWith('avro', beside('requirements.txt'));
}

function described(schema: Schema = 'null'): Described {
  if (typeof schema === 'string') return { type: schema };
  return 'type' in schema ? schema : described(schema.find((member) => member !== 'null'));
}

function scalarText(value: string, { type, logicalType, scale = 0 }: Described): string {
  if (logicalType === 'decimal') return fromUnscaled(BigInt.asIntN(4 * value.length, BigInt(`0x0${value}`)), scale);
  if (logicalType === 'date') return isoDate(dateFromDays(Number(value)));
  if (logicalType === 'time-micros') return formatClock(BigInt(value));
  if (logicalType === 'timestamp-micros') {
    const moment = momentFromMicros(BigInt(value));
    return `${isoDate(moment)}T${moment.clock}Z`;
  }
  if (type === 'bytes') return `0x${value.toUpperCase()}`;
  if (type === 'float' || type === 'double') return shortestFloat(Number(value), type === 'float' ? 32 : 64);
  return value;
}

/** An array is printed as JSON. */
function textOf(value: Undecoded, schema: Described): string | null {
  if (value === null) return null;
  if (typeof value === 'string') return scalarText(value, schema);
  const items = described(schema.items);
  const bare = items.logicalType ? items.logicalType === 'decimal' : items.type !== 'string';
  return `[${value.map((item) => jsonElement(textOf(item, items), bare)).join(',')}]`;
}

export async function readAvroFiles(paths: readonly string[]): Promise<AvroFile[]> {
  const files = JSON.parse(await outputOf(await avroPython(), [beside('read_avro.py'), ...paths])) as UndecodedFile[];
  return files.map(({ schema, rows }) => ({
    name: schema.name,
    rows: rows.map(
      (row) => new Map(schema.fields.map(({ name, type }) => [name, textOf(row[name] ?? null, described(type))])),
    ),
  }));
}
