import { hash32 } from '../checksum';

export const PROBE_SCHEMA = 'typeatlas_probe';

/** The second step inserts each value again, under its id plus this. Both ids fit an `integer`. */
export const CDC_OFFSET = 1_000_000_000;

/** The manifest's row that holds the version of the source. No other id is below 1,000. */
export const VERSION_ID = 1;

/** An id comes from what it stands for, and not from a position, so it is the same in every release. */
export function idOf(...parts: readonly (string | null)[]): number {
  return 1000 + (hash32(JSON.stringify(parts)) % (CDC_OFFSET - 1000));
}

/** The digits identify the table under whatever prefix, suffix or letter case a tool gives it. */
export function tableName(id: number, label: string): string {
  return `probe_${String(id).padStart(9, '0')}_${label}`;
}

/** The id in the name of a probe table or of one of its child tables, as any tool may have rewritten that name. */
export function tableIdIn(name: string): number | undefined {
  const digits = /probe[\W_]*(\d{9})(?!\d)/i.exec(name)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Lists what the probe really created. It is replicated too, and tells "did not arrive" from "was not probed". */
export const MANIFEST = tableName(0, 'manifest');
