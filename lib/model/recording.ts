import * as z from 'zod/mini';

const text = z.string();
const name = text.check(z.minLength(1), z.maxLength(200));

/** What became of one value in one phase. */
const ARRIVAL = z.union([
  z.strictObject({
    /** As answers print it. */
    value: z.nullable(text),
    /** The column's type, where it is not the `column` of the value's type. */
    column: z.optional(text),
    /** The other columns or the child table in which it arrived. */
    elsewhere: z.optional(text),
  }),
  z.strictObject({ missing: z.enum(['table', 'column', 'row']) }),
  /** The tool's error. */
  z.strictObject({ stopped: text }),
]);

const MEASURED_VALUE = z.strictObject({
  /** As the source database prints it. */
  source: z.nullable(text),
  /** It does not count toward the type's verdict. */
  rare: z.optional(z.literal(true)),
  snapshot: z.optional(ARRIVAL),
  cdc: z.optional(ARRIVAL),
});

const MEASURED_TYPE = z.strictObject({
  /** As Postgres's `format_type` prints it. */
  type: name,
  /** The type of the destination's column; null where none arrived. */
  column: z.nullable(text),
  values: z.array(MEASURED_VALUE),
});

/** What the tool did in one test of tables. Any test's table can also stop the pipeline, or fail to arrive. */
function observed<const Outcomes extends readonly string[]>(outcomes: Outcomes) {
  return z.optional(
    z.strictObject({
      outcome: z.enum([...outcomes, 'missing', 'stopped']),
      /** The value that arrived, or the tool's error. */
      detail: z.optional(z.nullable(text)),
      /** What arrived for each name of the source: a name or a type, or null for nothing. */
      arrived: z.optional(z.record(text, z.nullable(text))),
    }),
  );
}

const TABLE_TESTS = z.strictObject({
  keyless: observed(['kept', 'duplicates-merged']),
  keylessUpdate: observed(['replaced', 'both-versions', 'ignored']),
  columnNames: observed(['kept', 'renamed', 'lost']),
  collidingNames: observed(['kept', 'renamed', 'lost']),
  tableName: observed(['kept', 'renamed']),
  update: observed(['replaced', 'both-versions', 'ignored']),
  unchangedLargeValue: observed(['kept', 'lost', 'ignored']),
  keyUpdate: observed(['old-row-removed', 'old-row-marked', 'old-row-kept', 'ignored']),
  delete: observed(['removed', 'marked', 'ignored']),
  addColumn: observed(['filled', 'old-rows-empty', 'ignored']),
  renameColumn: observed(['renamed', 'both-columns', 'ignored']),
  retypeColumn: observed(['kept', 'changed', 'ignored']),
});

export const RECORDING_FORMAT = 'typeatlas-recording';
export const RECORDING_VERSION = 1;

/** What a real pipeline did with the probe. It names each value itself, so it does not depend on today's probe. */
export const RECORDING = z.strictObject({
  format: z.literal(RECORDING_FORMAT),
  version: z.literal(RECORDING_VERSION),
  tool: z.strictObject({ name, version: z.optional(name), settings: z.record(text, text) }),
  source: z.strictObject({ version: z.optional(name) }),
  destination: z.strictObject({
    id: name,
    version: z.optional(name),
    /** The destination did not run: the types are those of the tool's DDL, and the values are as the tool sent them. */
    sent: z.optional(z.literal(true)),
  }),
  date: z.iso.date(),
  /** Why it is only partly measured, as a sentence. */
  partly: z.optional(text),
  types: z.array(MEASURED_TYPE),
  tables: TABLE_TESTS,
});

export type Recording = z.infer<typeof RECORDING>;
export type Arrival = z.infer<typeof ARRIVAL>;
export type MeasuredValue = z.infer<typeof MEASURED_VALUE>;
export type MeasuredType = z.infer<typeof MEASURED_TYPE>;
export type TableTests = z.infer<typeof TABLE_TESTS>;
