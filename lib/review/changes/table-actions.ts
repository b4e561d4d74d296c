import type { Finding } from '../../answers/answer';
import type { DestinationColumn } from '../../tools/change-rules';
import { type Context, rowsSent, ruleFor, sendsAllRows } from './context';
import {
  type Action,
  actionOf,
  BY_HAND,
  type ChangeOutcome,
  COPY_AGAIN,
  harmless,
  NO_DDL,
  outcomeOf,
  UNKNOWN_OLD_ROWS,
  unknownAction,
  type Wording,
} from './effects';

// What a tool does about changes to a whole table, from the rules that it declares.

const ROWS_STAY = 'Old rows stay in the destination, although the source’s table no longer has them.';

/** For a change that moves rows in or out of a table without a row change, which reaches only a tool that reads them all. */
function afterFullRun(context: Context, id: string, rowsLeave: boolean): Action | undefined {
  const rule = ruleFor(context, 'rows');
  if (!sendsAllRows(context)) return undefined;
  const effect = 'The next run loads the rows that the table has then.';
  const matches: Wording = { verdict: 'exact', effect, oldRows: 'Old rows then match the source.' };
  const stays = (verdict: Wording['verdict']): Wording =>
    rowsLeave ? { verdict, effect, oldRows: ROWS_STAY, fix: 'Delete those rows in the destination.' } : matches;
  return actionOf(
    context,
    rule,
    { id, what: 'this change' },
    { changed: matches, replaced: matches, merged: stays('lossy'), appended: stays('reshaped') },
  );
}

/** For what the change stream of Postgres does not carry, where the tool declares nothing. */
function notInStream(context: Context, id: string, what: string, wording: Wording): Action {
  if (!context.tool.streams || rowsSent(context) !== 'changed')
    return { ...unknownAction(context, what), oldRows: UNKNOWN_OLD_ROWS };
  const unconfirmed = `It rests on ${context.tool.name} learning of changes from the stream alone.`;
  return { ...wording, id: `change.${id}`, evidence: NO_DDL, unconfirmed };
}

/** For rows that join or leave a table unsent. `wording` is for a tool that streams; one that reads all rows catches up. */
function withoutRowChanges(
  context: Context,
  { id, what, rowsLeave }: { readonly id: string; readonly what: string; readonly rowsLeave: boolean },
  wording: Wording,
): Action {
  return afterFullRun(context, id, rowsLeave) ?? notInStream(context, id, what, wording);
}

export function addedTable(
  name: string,
  columns: readonly DestinationColumn[],
  findings: readonly Finding[],
): ChangeOutcome {
  const effect = `No existing table changes: once the pipeline includes the new one, it arrives as ${name}.`;
  const action = { ...harmless('add-table', effect), oldRows: 'The destination has no old rows of it.' };
  return outcomeOf({ kind: 'add-table', change: 'table added', actions: [action], columns, findings });
}

export function droppedTable(context: Context, name: string): ChangeOutcome {
  const rule = ruleFor(context, 'dropTable');
  const keeps: Wording = {
    verdict: 'reshaped',
    effect: `DROP TABLE is not replicated, so ${name} stays and gets no more rows.`,
    fix: 'Take the table out of the pipeline first, and drop it by hand in the destination.',
  };
  const drops: Wording = { verdict: 'exact', effect: `${name} is dropped too.`, oldRows: 'Old rows go with it.' };
  const event = { id: 'drop-table', what: 'a dropped table' };
  const action = rule
    ? actionOf(context, rule, event, { keeps, drops })
    : notInStream(context, event.id, event.what, keeps);
  return outcomeOf({ kind: 'drop-table', change: 'table dropped', actions: [action] });
}

/** `old` and `wanted` are the destination's names for the table before and after. */
export function renameTable(context: Context, old: string, wanted: string): Action {
  const rule = ruleFor(context, 'renameTable');
  const what = 'a renamed table';
  if (!rule) {
    const more = `: the destination has ${old}, where a new pipeline would make ${wanted}`;
    return { ...unknownAction(context, what, more), oldRows: UNKNOWN_OLD_ROWS };
  }
  const reloads = sendsAllRows(context);
  return actionOf(
    context,
    rule,
    { id: 'rename-table', what },
    {
      renames: { verdict: 'exact', effect: `${old} is renamed to ${wanted}.` },
      'keeps-name': {
        verdict: 'reshaped',
        effect: `Rows go on arriving in ${old}, where a new pipeline would make ${wanted}.`,
      },
      'new-table': {
        verdict: reloads ? 'reshaped' : 'lossy',
        effect: `${old} gets no more rows. Once the pipeline includes the new name, they arrive in ${wanted}.`,
        oldRows: reloads
          ? `Old rows are loaded into ${wanted}, and stay in ${old} too.`
          : `Old rows are only in ${old}.`,
        fix: BY_HAND,
      },
    },
  );
}

export function replaceTable(context: Context): Action {
  const rule = ruleFor(context, 'replaceTable');
  const event = { id: 'replace-table', what: 'a table that takes the name of another' };
  const stale = {
    verdict: 'lossy',
    oldRows: ROWS_STAY,
    fix: 'Take the table out of the pipeline, drop it in the destination, and add it again.',
  } as const;
  const ignores = {
    ...stale,
    effect: `${context.tool.name} does not follow the table that takes the name, so none of its rows arrive.`,
  };
  const continues = {
    ...stale,
    effect: 'The destination’s table is not emptied, and rows that the new table already has are not copied.',
  };
  if (rule) return actionOf(context, rule, event, { ignores, continues });
  return withoutRowChanges(context, { ...event, rowsLeave: true }, continues);
}

export function truncateTable(context: Context): Action {
  const rule = ruleFor(context, 'truncate');
  const event = { id: 'truncate', what: 'a TRUNCATE' };
  const declared = actionOf(context, rule, event, {
    ignores: {
      verdict: 'lossy',
      effect: 'TRUNCATE is not replicated.',
      oldRows: ROWS_STAY,
      fix: 'Use DELETE in the source, or remove the rows by hand in the destination.',
    },
    empties: { verdict: 'exact', effect: 'TRUNCATE is replicated.', oldRows: 'Old rows are removed, as in Postgres.' },
  });
  return rule ? declared : (afterFullRun(context, event.id, true) ?? declared);
}

/** TRUNCATE … CASCADE of a table that is not replicated. Foreign keys are not followed, so any other may be emptied. */
export function cascadeFromOutside(context: Context): ChangeOutcome {
  const action = truncateTable(context);
  const effect = `This table is not replicated, but CASCADE also empties those that refer to it, and we don’t know which they are. ${action.effect}`;
  const verdict = action.verdict === 'exact' ? 'exact' : 'unknown';
  return outcomeOf({ kind: 'truncate', change: 'truncated with CASCADE', actions: [{ ...action, verdict, effect }] });
}

export function removePartitions(context: Context): Action {
  const event = { id: 'remove-partition', what: 'a removed partition', rowsLeave: true };
  return withoutRowChanges(context, event, {
    verdict: 'lossy',
    effect: 'No deletes are sent for the rows of a partition that is dropped or detached.',
    oldRows: ROWS_STAY,
    fix: 'Delete the partition’s rows in the destination too, unless you mean to keep them.',
  });
}

export function attachPartitions(context: Context): Action {
  const event = { id: 'attach-partition', what: 'an attached partition', rowsLeave: false };
  return withoutRowChanges(context, event, {
    verdict: 'lossy',
    effect: 'No inserts are sent for the rows that a table already has when it is attached.',
    oldRows: 'Those rows are missing from the destination’s table.',
    fix: COPY_AGAIN,
  });
}

export function makeLogged(context: Context): Action {
  const event = { id: 'set-logged', what: 'a table that was unlogged', rowsLeave: false };
  return withoutRowChanges(context, event, {
    verdict: 'lossy',
    effect: 'Changes that were made while the table was unlogged are never sent.',
    oldRows: 'Rows that were added, updated or deleted in that time differ from the source.',
    fix: COPY_AGAIN,
  });
}

export function changeKey(context: Context): Action {
  const rule = ruleFor(context, 'changeKey');
  const keeps: Wording = {
    verdict: 'lossy',
    effect: 'Rows are still matched by the old key, so two that share it become one.',
    oldRows: 'An old row is overwritten by a new one that has the same old key.',
    fix: COPY_AGAIN,
  };
  const follows: Wording = {
    verdict: 'reshaped',
    effect: 'Rows are matched by the new key, and the destination’s table is not altered.',
    oldRows: 'An old row is matched only if it has the new key’s values in the destination; otherwise it is repeated.',
    fix: 'Fill the new key’s columns in old rows, and change any key that the destination’s table declares.',
  };
  if (rule) return actionOf(context, rule, { id: 'change-key', what: 'a changed key' }, { keeps, follows });
  return unknownAction(context, 'a changed key', ': while the destination keeps the old one, rows can merge or repeat');
}

export function updateKey(context: Context): Action {
  const rule = ruleFor(context, 'updateKey');
  const event = { id: 'update-key', what: 'an UPDATE of the key' };
  const declared = actionOf(context, rule, event, {
    moves: {
      verdict: 'exact',
      effect: 'Each updated row is deleted under its old key and added under the new one.',
      oldRows: 'Old rows then match the source.',
    },
    copies: {
      verdict: 'lossy',
      effect: 'Each updated row is added under its new key.',
      oldRows: 'It also stays under its old key, which the source no longer has.',
      fix: 'Delete the rows and insert them with their new keys, or copy the table again (a resync).',
    },
    ignores: {
      verdict: 'lossy',
      effect: `${context.tool.name} ignores an update of a key column.`,
      oldRows: 'Old rows keep their old keys.',
      fix: COPY_AGAIN,
    },
  });
  return rule ? declared : (afterFullRun(context, event.id, true) ?? declared);
}
