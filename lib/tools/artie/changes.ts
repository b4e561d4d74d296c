import type { Column } from '../../model/catalog';
import { baseName, genericType, type PgType } from '../../model/types';
import type { Context } from '../../rules/context';
import { convert, liveRules, readingOf } from '../../rules/rule';
import type { ChangeRequest, ChangeRules, Fit } from '../change-rules';
import { FILES } from './evidence';
import { stepInto } from './mapping';
import { skipSettings } from './settings';
import { CUTTING_FRACTIONS, STAGED } from './targets';
import { newColumn } from './types';
import { intoText } from './values/text-columns';

function decimalFit(column: Context, type: PgType): Fit {
  const step = stepInto(column, type);
  const rules = liveRules(step).filter(({ id, on }) => on !== 'null' && !/nan$|infinite/.test(id));
  const harm = rules.find(({ reach }) => reach === 'ordinary') ?? rules[0];
  const [witness] = harm?.witnesses ?? [];
  if (!harm || witness === undefined) return { verdict: 'exact', effect: 'Every new value fits.' };
  const reading = readingOf(witness);
  const { result } = convert(step, reading);
  const example = { before: reading.text ?? '', after: typeof result === 'string' ? result : 'an error' };
  return { verdict: harm.verdict, effect: harm.message, example };
}

function refusal({ to, kind, settings }: Context, before: string): Fit {
  if (skipSettings(to, kind).some((name) => settings[name] === 'true'))
    return { verdict: 'lossy', effect: 'A value that does not fit becomes NULL.', example: { before, after: 'NULL' } };
  const effect = 'A value that does not fit stops the load.';
  return { verdict: 'fails', effect, example: { before, after: 'an error' } };
}

/** What becomes of values of the new type in the column that the old one made. */
function fit(before: Column, after: Column, { to, settings }: ChangeRequest): Fit | undefined {
  const old = newColumn(genericType(before.type), to, settings);
  const { kind: now, type } = newColumn(genericType(after.type), to, settings);
  const { kind: was = '' } = old;
  if (intoText(old))
    return STAGED.includes(to) ? { verdict: 'reshaped', effect: 'New values arrive as text.' } : undefined;
  if (was === 'int' && now === 'float' && CUTTING_FRACTIONS.includes(to))
    return { verdict: 'lossy', effect: 'A fraction is cut off.', example: { before: '1.5', after: '1' } };
  if (was === 'int' && now === 'float' && STAGED.includes(to)) return refusal(old, '1.5');
  if (now === 'string' && /^(?:bool|int|float|decimal|date|time)/.test(was)) return refusal(old, 'abc');
  if (was === 'date' && now?.startsWith('timestamp')) {
    const example = { before: '2024-03-05 14:07:09', after: '2024-03-05' };
    return { verdict: 'lossy', effect: 'The time of day is dropped.', example };
  }
  return was === 'decimal' && baseName(type) === 'numeric' ? decimalFit(old, type) : undefined;
}

const HOSTED_STREAM = 'The hosted service’s own change stream may differ.';

export const CHANGES: ChangeRules = {
  addColumn: [
    { does: 'adds', to: ['parquet'], note: 'It appears in the files of the next flush.', evidence: FILES.merge },
    { does: 'adds', note: 'That happens at the next flush, even if it holds only NULLs.', evidence: FILES.merge },
  ],
  backfill: [
    // Only a merge backfills, and these routes append.
    { does: 'nothing', to: ['clickhouse', 'parquet'], evidence: FILES.merge },
    { does: 'nothing', settings: { mode: 'history' }, evidence: FILES.merge },
    {
      does: 'current-default',
      evidence: FILES.merge,
      unconfirmed: 'The backfill needs the default in the change events, which an expression such as now() may not be.',
    },
  ],
  dropColumn: [
    {
      does: 'keeps',
      to: ['parquet'],
      note: 'New files lack it.',
      fix: 'Leave it out when you read the files.',
      evidence: FILES.dropping,
    },
    {
      does: 'drops',
      settings: { dropDeletedColumns: 'true' },
      note: 'That happens once an insert or update arrives over 4 hours after Artie first missed it.',
      evidence: FILES.dropping,
    },
    {
      does: 'keeps',
      fix: 'Set dropDeletedColumns, or drop the column by hand in the destination.',
      evidence: FILES.dropping,
    },
  ],
  renameColumn: [{ does: 'drop-and-add', evidence: FILES.diff }],
  retypeColumn: [
    {
      does: 'unknown',
      to: ['parquet'],
      note: 'Old files keep the old type, and new files may begin to have the new one.',
      fix: 'Cast the column when you read the files together.',
      evidence: FILES.buffer,
    },
    { does: 'keeps', evidence: FILES.buffer },
  ],
  // The key comes with each message, and a table's own key is set only when Artie creates the table.
  changeKey: [
    { does: 'follows', settings: { mode: 'history' }, evidence: FILES.events },
    // ReplacingMergeTree and ON DUPLICATE KEY UPDATE go by the table's own key.
    { does: 'keeps', to: ['clickhouse', 'mysql'], evidence: FILES.createTable },
    {
      does: 'stops',
      to: ['postgres', 'sqlserver'],
      note: 'That happens at the first row that breaks the old key, which the destination’s table still enforces.',
      evidence: FILES.createTable,
    },
    { does: 'follows', evidence: FILES.events },
  ],
  truncate: [
    {
      does: 'ignores',
      note: 'Transfer has no such operation, and stops if it is sent one.',
      evidence: FILES.operations,
      unconfirmed: `Debezium sends no TRUNCATE by default. ${HOSTED_STREAM}`,
    },
  ],
  renameTable: [
    {
      does: 'new-table',
      note: 'With tableName set for the new topic, they go on arriving in the old table.',
      evidence: FILES.events,
      unconfirmed: `Transfer reads only the topics that it is given, and Debezium names each after its table. ${HOSTED_STREAM}`,
    },
  ],
  fit,
};
