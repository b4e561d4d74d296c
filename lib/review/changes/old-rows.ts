import { answerValue } from '../../answers/value-answer';
import { nullIntoClickHouse } from '../../destinations/clickhouse';
import { isTextColumn } from '../../destinations/columns/text';
import type { Column } from '../../model/catalog';
import type { ColumnHistory, OldValues, Rewrite } from '../../model/history';
import { base, genericType, isTextual, type SourceType, underlying } from '../../model/types';
import { convert } from '../../rules/rule';
import type { Verdict } from '../../rules/verdict';
import { sampleOf } from '../../sources/postgres/samples';
import type { DestinationColumn } from '../../tools/change-rules';
import { type Context, rowsSent, ruleFor } from './context';
import { COPY_AGAIN, KEPT, type OldRows } from './effects';

// Compares what old rows show in the destination with what they hold in the source.

/** A column's history. `followed` is false where it is inferred from two catalogs. */
export interface ColumnPast extends ColumnHistory {
  readonly followed: boolean;
  /** Its name before the migration, if that was another. */
  readonly renamedFrom?: string;
}

const RESEND = 'Copy the table again (a resync), or update every row in the source so that each is sent.';

/** `label` names the change, and `text` says what Postgres did. */
export const REWRITE_WORDS: Readonly<Record<Rewrite, { verdict: Verdict; label: string; text: string }>> = {
  trimmed: {
    verdict: 'exact',
    label: 'trailing spaces cut',
    text: 'Postgres only cuts trailing spaces that exceed the new length',
  },
  reformatted: {
    verdict: 'reshaped',
    label: 'values reformatted',
    text: 'Postgres now writes the same values in another form',
  },
  converted: {
    verdict: 'unknown',
    label: 'values converted',
    text: 'Postgres may have changed the values in converting them',
  },
  'session-zone': {
    verdict: 'unknown',
    label: 'values read in the session’s time zone',
    text: 'Postgres shifts the values unless the migration runs in the time zone UTC',
  },
  rounded: { verdict: 'lossy', label: 'values rounded', text: 'Postgres rounded the values' },
  cut: { verdict: 'lossy', label: 'values cut', text: 'Postgres cut off a part of the values' },
  relabelled: { verdict: 'lossy', label: 'enum label renamed', text: 'Postgres now shows the renamed enum label' },
  unsent: {
    verdict: 'lossy',
    label: 'updated without being replicated',
    text: 'Postgres has the values of an UPDATE that ran while the column had another name or the table was unlogged',
  },
  expression: { verdict: 'lossy', label: 'values rewritten', text: 'Postgres rewrote the values with an expression' },
};

const BLANK_WORDS: Readonly<Record<string, string>> = { '': 'an empty string', '[]': 'an empty array' };

/** What a row shows in a destination column for which it has no value. `text` is null for NULL. */
export function blankOf({ to }: Context, { type }: DestinationColumn): { text: string | null; words: string } {
  if (to === 'elasticsearch') return { text: null, words: 'no such field' };
  if (to === 'bigquery' && /^array/i.test(type ?? '')) return { text: '[]', words: 'an empty array' };
  if (to !== 'clickhouse' || type === null) return { text: null, words: 'NULL' };
  const { result } = convert(nullIntoClickHouse(type, base('text'), { text: '' }, false), { text: null });
  return typeof result === 'string'
    ? { text: result, words: BLANK_WORDS[result] ?? result }
    : { text: null, words: 'NULL' };
}

function valuesInWords(values: OldValues, renamedFrom?: string): string {
  switch (values.kind) {
    case 'null':
      return 'NULL';
    case 'constant':
      return values.text === undefined ? 'the default’s value' : values.text || 'an empty string';
    case 'unchanged':
      return renamedFrom === undefined ? 'its values' : `the values of ${renamedFrom}`;
    case 'computed':
      return 'a value for each row';
    case 'updated':
      return 'the values that an UPDATE set';
    default:
      return 'values that the migration rewrote';
  }
}

function sourceInWords({ values, renamedFrom, partlyUpdated }: ColumnPast): string {
  const others = partlyUpdated && values.kind !== 'rewritten' && values.kind !== 'updated';
  return valuesInWords(values, renamedFrom) + (others ? ' in the rows that no UPDATE set' : '');
}

/** The cases in which every old row is sent again, or there is none. They hold for any kind of change. */
function refreshed(context: Context, past: ColumnPast, column: Column): OldRows | undefined {
  const sent = rowsSent(context);
  if (sent === 'replaced' || sent === 'merged')
    return { verdict: 'exact', text: 'The next run loads every row again, so old rows then match the source.' };
  if (sent === 'appended')
    return {
      verdict: 'exact',
      text: 'The next run appends a copy of every row as it is now. Earlier copies stay as they are.',
    };
  if (sent === 'unknown' || !past.followed) return undefined;
  // A tool that reads by a cursor column sees only the updates that move the cursor.
  if (past.resent && !context.tool.streams) {
    return {
      verdict: 'unknown',
      text: 'An UPDATE backfills old rows, which arrives only if the next run reads those rows again.',
      fix: COPY_AGAIN,
    };
  }
  if (past.resent)
    return {
      verdict: 'exact',
      text: 'An UPDATE backfills every old row and is replicated as an ordinary update, so they match Postgres.',
    };
  if (past.values.kind !== 'null' || !column.notNull) return undefined;
  return {
    verdict: 'exact',
    text: 'Postgres accepts this NOT NULL only if the table is empty or ordinary updates have filled every row.',
  };
}

function unknownRefresh({ tool }: Context, difference: string): OldRows {
  return {
    verdict: 'unknown',
    text: `${difference}, and we don’t know whether ${tool.name} loads old rows again.`,
    fix: COPY_AGAIN,
  };
}

function differs(context: Context, shown: string, past: ColumnPast, fix = RESEND): OldRows {
  const text = `Old rows ${shown}, where Postgres has ${sourceInWords(past)}`;
  return rowsSent(context) === 'unknown' ? unknownRefresh(context, text) : { verdict: 'lossy', text: `${text}.`, fix };
}

/** The constant that the tool gives old rows, if it gives one. */
function backfillOf(
  context: Context,
  past: ColumnPast,
  column: Column,
): { values: OldValues; unconfirmed?: string } | undefined {
  const { does, unconfirmed } = ruleFor(context, 'backfill', column) ?? {};
  if (does === 'stored-default' && past.constantStored) return { values: past.values, unconfirmed };
  if (does !== 'current-default' || column.default !== 'constant') return undefined;
  const own = past.values.kind === 'constant' ? past.values : { kind: 'constant' as const };
  return { values: past.laterDefault ?? own, unconfirmed };
}

function equalsBlank(values: OldValues, { type }: Column, blank: string | null): boolean {
  if (values.kind !== 'constant') return values.kind === 'null' && blank === null;
  const isArray = underlying(genericType(type)).kind === 'array';
  return (isArray && values.text === '{}' ? '[]' : values.text) === blank;
}

interface NewColumn {
  readonly source: Column;
  readonly destination: DestinationColumn;
  /** After a rename, the destination column that has the old values, and whether it stays. */
  readonly former?: { readonly name: string; readonly stays: boolean };
  /** The advice for a destination column that cannot hold NULL. */
  readonly nullFix?: string;
}

/** For a column that the destination did not have. */
export function oldRowsInNewColumn(context: Context, past: ColumnPast, column: NewColumn): OldRows {
  const { source, destination, former, nullFix } = column;
  const settled = refreshed(context, past, source);
  if (settled) return settled;
  const backfill = backfillOf(context, past, source);
  const blank = blankOf(context, destination);
  const shown = backfill ? valuesInWords(backfill.values) : blank.words;
  const { values } = past;
  if (values.kind === 'null' && source.notNull && !past.followed) {
    const text = `Old rows show ${shown} unless an UPDATE filled them. Postgres has a value in each, and two schemas do not show how it got there.`;
    return { verdict: 'unknown', text, fix: 'Give the migration in place of the second schema.' };
  }
  if (backfill ? backfill.values === values : equalsBlank(values, source, blank.text)) {
    const updates = past.partlyUpdated ? ' Rows that an UPDATE sets are replicated as ordinary updates.' : '';
    return {
      verdict: 'exact',
      text: `Old rows show ${shown}, as in Postgres.${updates}`,
      unconfirmed: backfill?.unconfirmed,
    };
  }
  const kept = former?.stays ? `keep their data in ${former.name}` : `lose their data with ${former?.name}`;
  const words = former ? `${kept} and show ${shown} in ${destination.name}` : `show ${shown}`;
  return differs(context, words, past, values.kind === 'null' && !backfill ? nullFix : undefined);
}

/** For a destination column that another source column now writes to. */
export function oldRowsInReusedColumn(context: Context, past: ColumnPast, column: Column): OldRows {
  return refreshed(context, past, column) ?? differs(context, 'keep the values of the column that had this name', past);
}

/** A cast to text keeps Postgres's spelling, but the tool may have written the old type in a form of its own. */
function oldRowsAsText(context: Context, past: ColumnPast, column: Column, was: SourceType): OldRows {
  const old = genericType(was);
  if (isTextual(old) || !isTextual(genericType(column.type)) || past.values.kind !== 'unchanged') return KEPT;
  const text = sampleOf(old);
  const arrived = answerValue(context.route, old, { text }).answers.find(({ leads }) => leads);
  if (!isTextColumn(arrived?.type ?? null) || !arrived?.value || arrived.value === text) return KEPT;
  return (
    refreshed(context, past, column) ?? {
      verdict: 'reshaped',
      text: `Old rows keep the form in which they arrived, such as ${arrived.value}, where Postgres and new rows have ${text}.`,
      fix: RESEND,
    }
  );
}

/** For a column that both sides had before, when it was of the type `was`. */
export function oldRowsInSameColumn(context: Context, past: ColumnPast, column: Column, was: SourceType): OldRows {
  if (past.values.kind !== 'rewritten') return oldRowsAsText(context, past, column, was);
  const settled = refreshed(context, past, column);
  if (settled) return settled;
  const { verdict, text } = REWRITE_WORDS[past.values.how];
  if (verdict === 'exact') return { verdict, text: `${KEPT.text} ${text}.` };
  if (rowsSent(context) === 'unknown') return unknownRefresh(context, text);
  return {
    verdict,
    text: `${text}. No row change is sent for that, so old rows keep the values they had.`,
    fix: RESEND,
  };
}
