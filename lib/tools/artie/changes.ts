import type { Column } from '../../model/catalog';
import { base, baseName, type PgType, underlying } from '../../model/types';
import { convert, liveRules, readingOf } from '../../rules/rule';
import type { ChangeEffect, ChangeRequest } from '../tool';
import { FILES } from './evidence';
import { type Kind, kindOf } from './kinds';
import { legTo } from './leg';
import { cutsFractions, skipsMisfits } from './misfits';
import { columnName } from './names';
import { nullStep } from './source-plan';
import { onlyAppends } from './tables';
import { isStaged, isTextColumn, type Target, targetOf } from './targets';
import { intoDecimal } from './values/numbers';

type Request = ChangeRequest & { readonly to: Target };
type Fate = Pick<ChangeEffect, 'verdict' | 'example' | 'unconfirmed'> & { readonly words: string };

const BY_HAND = 'Make the same change by hand in the destination, or drop the table there and backfill it.';

const pgType = ({ type }: Column): PgType => (type.kind === 'foreign' ? base('text') : type);

function landed(column: Column, { to, typeOf }: Request): ChangeEffect['columns'][number] {
  return { name: columnName(column.name, to), type: typeOf(column) };
}

/** What a row shows in a column for which it has no value. */
function blank(column: Column, { to, settings, typeOf }: Request): string {
  const { result } = convert(nullStep(legTo(to, typeOf(column) ?? '', settings), pgType(column)), { text: null });
  return typeof result === 'string' ? result || 'an empty string' : 'NULL';
}

function added(column: Column, request: Request): ChangeEffect {
  const { to, settings } = request;
  const shared = { id: 'artie.add-column', columns: [landed(column, request)], evidence: FILES.merge };
  if (!kindOf(pgType(column), settings)) {
    const skipped = baseName(pgType(column)) === 'tsvector';
    return {
      ...shared,
      verdict: skipped ? 'lossy' : 'fails',
      effect: skipped ? 'The column is left out.' : 'Artie has no mapping for the type, so the table stops.',
      oldRows: 'Old rows stay as they are.',
      columns: [],
      fix: 'Leave the column out, or make it text.',
      evidence: FILES.sourceTypes,
      unconfirmed: 'That is what the open-source Reader does in a snapshot.',
    };
  }
  const effect = `The column ${to === 'parquet' ? 'appears in the files of' : 'is added at'} the next flush, even if it holds only NULLs.`;
  if (column.default === 'constant' && !onlyAppends(to, settings)) {
    return {
      ...shared,
      verdict: 'exact',
      effect,
      oldRows: 'Old rows are backfilled with the column’s default.',
      unconfirmed: 'The backfill needs the default in the change events, which an expression such as now() may not be.',
    };
  }
  const shown = blank(column, request);
  const filled = column.default !== undefined || column.generated !== undefined;
  const wrong = filled || shown !== 'NULL';
  return {
    ...shared,
    verdict: wrong ? 'lossy' : 'exact',
    effect,
    oldRows: `Old rows show ${shown}${wrong ? `, where Postgres has ${filled ? 'a value' : 'NULL'}` : ', as in Postgres'}.`,
    ...(filled && { fix: 'Backfill the table, or update the old rows in the source.' }),
  };
}

const drops = ({ to, settings }: Request): boolean => settings.dropDeletedColumns === 'true' && to !== 'parquet';

function dropped(column: Column, request: Request): ChangeEffect {
  const shared = { id: 'artie.drop-column', evidence: FILES.dropping };
  if (drops(request)) {
    return {
      ...shared,
      verdict: 'exact',
      effect: 'The column is dropped once an insert or update arrives over 4 hours after Artie first missed it.',
      oldRows: 'Old rows keep their values until then.',
      columns: [],
    };
  }
  const files = request.to === 'parquet';
  return {
    ...shared,
    verdict: 'reshaped',
    effect: files ? 'New files lack the column.' : `The column stays, and new rows show ${blank(column, request)}.`,
    oldRows: 'Old rows keep their values.',
    columns: [landed(column, request)],
    ...(!files && { fix: 'Set dropDeletedColumns, or drop the column by hand in the destination.' }),
  };
}

function renamed(before: Column, after: Column, request: Request): ChangeEffect {
  const [old, fresh] = [landed(before, request), landed(after, request)];
  const shared = { id: 'artie.rename-column', evidence: FILES.diff };
  if (old.name === fresh.name) {
    const effect = `Nothing changes: Artie writes both names as ${old.name}.`;
    return { ...shared, verdict: 'exact', effect, oldRows: 'Old rows keep their values.', columns: [old] };
  }
  const shown =
    after.default === 'constant' && !onlyAppends(request.to, request.settings) ? 'the default' : blank(after, request);
  return {
    ...shared,
    verdict: 'lossy',
    effect: drops(request)
      ? `A rename is seen as an add and a drop: ${fresh.name} is added, and ${old.name} is dropped after 4 hours.`
      : `A rename is seen as an add and a drop, so both columns exist afterwards: ${old.name} and ${fresh.name}.`,
    oldRows: drops(request)
      ? `Old rows show ${shown} in ${fresh.name}, and their data goes with ${old.name}.`
      : `Old rows keep their data in ${old.name} and show ${shown} in ${fresh.name}.`,
    columns: drops(request) ? [fresh] : [old, fresh],
    fix: BY_HAND,
  };
}

function decimalFate(column: string, after: PgType, { to, settings }: Request): Fate | undefined {
  const type = underlying(after);
  if (type.kind !== 'base' || type.name !== 'numeric') return undefined;
  const step = intoDecimal(legTo(to, column, settings), type);
  const rules = liveRules(step).filter(({ id }) => !id.endsWith('nan'));
  const harm = rules.find(({ reach }) => reach === 'ordinary') ?? rules[0];
  const [witness] = harm?.witnesses ?? [];
  if (!harm || witness === undefined) return { verdict: 'exact', words: 'Every new value fits.' };
  const reading = readingOf(witness);
  const { result } = convert(step, reading);
  const example = { before: reading.text ?? '', after: typeof result === 'string' ? result : 'an error' };
  return { verdict: harm.verdict, words: harm.message, example };
}

/** What becomes of values of the new type in the column that the old one made. */
function fateOf(column: string, was: Kind, after: Column, request: Request): Fate {
  const { to, settings } = request;
  const now = kindOf(pgType(after), settings);
  const refused = (before: string): Fate =>
    skipsMisfits(was, to, settings)
      ? { verdict: 'lossy', words: 'A value that does not fit becomes NULL.', example: { before, after: 'NULL' } }
      : {
          verdict: 'fails',
          words: 'A value that does not fit stops the load.',
          example: { before, after: 'an error' },
        };
  if (isTextColumn(column) && isStaged(to)) return { verdict: 'reshaped', words: 'New values arrive as text.' };
  if (was === 'int' && now === 'float' && cutsFractions(to))
    return { verdict: 'lossy', words: 'A fraction is cut off.', example: { before: '1.5', after: '1' } };
  if (was === 'int' && now === 'float' && isStaged(to)) return refused('1.5');
  if (now === 'string' && /^(?:bool|int|float|decimal|date|time)/.test(was) && !isTextColumn(column))
    return refused('abc');
  if (was === 'date' && now?.startsWith('timestamp')) {
    const example = { before: '2024-03-05 14:07:09', after: '2024-03-05' };
    return { verdict: 'lossy', words: 'The time of day is dropped.', example };
  }
  const decimal = was === 'decimal' && !isTextColumn(column) ? decimalFate(column, pgType(after), request) : undefined;
  return decimal ?? { verdict: 'unknown', words: 'New values are sent to it, and whether they fit is not known.' };
}

function retyped(before: Column, after: Column, request: Request): ChangeEffect {
  const { to, settings, typeOf } = request;
  const old = landed(before, request);
  const wanted = typeOf(after);
  const was = kindOf(pgType(before), settings);
  if (!was || old.type === null || !kindOf(pgType(after), settings))
    return { ...added(after, request), id: 'artie.retype-column' };
  const shared = {
    id: 'artie.retype-column',
    oldRows: 'Old rows keep the values they had; what the change rewrites in Postgres is not replicated.',
    columns: [old],
    evidence: FILES.buffer,
  };
  if (wanted === old.type)
    return { ...shared, verdict: 'exact', effect: `Nothing needs to change: the new type maps to ${wanted} too.` };
  if (to === 'parquet') {
    return {
      ...shared,
      verdict: 'unknown',
      effect: `Old files keep ${old.type}, and when new files begin to have ${wanted} is not known.`,
      fix: 'Cast the column when you read the files together.',
    };
  }
  const { words, ...fate } = fateOf(old.type, was, after, request);
  return {
    ...shared,
    ...fate,
    effect: `The change is not applied: the column stays ${old.type} where a new table would have ${wanted}. ${words}`,
    ...(fate.verdict !== 'exact' && { fix: BY_HAND }),
  };
}

export function changeEffect(given: ChangeRequest): ChangeEffect {
  const request = { ...given, to: targetOf(given.to) };
  const { change } = request;
  if (change.kind === 'add') return added(change.after, request);
  if (change.kind === 'drop') return dropped(change.before, request);
  return (change.kind === 'rename' ? renamed : retyped)(change.before, change.after, request);
}
