import { sameType } from '../../answers/disagreement';
import { leadingFindings } from '../../answers/type-answer';
import { answerValue } from '../../answers/value-answer';
import { isTextColumn } from '../../destinations/columns/text';
import type { Column } from '../../model/catalog';
import type { OldValues } from '../../model/history';
import { type EnumType, genericType, isTextual, type SourceType, underlying } from '../../model/types';
import { isNarrower } from '../../sources/postgres/casts';
import type { DestinationColumn, Fit } from '../../tools/change-rules';
import { type Context, type MappedColumn, ruleFor } from './context';
import { type Action, actionOf, BY_HAND, harmless, unknownAction } from './effects';
import { blankOf } from './old-rows';
import { valueBeyond } from './value-beyond';

// What a tool does to the destination's columns, from the rules that it declares.

export interface ColumnAction extends Action {
  /** The destination's columns afterwards. */
  readonly columns: readonly DestinationColumn[];
}

export function addColumn(context: Context, { source, destination }: MappedColumn): ColumnAction {
  const rule = ruleFor(context, 'addColumn', source);
  const arrives = context.rules.addedAs?.(source, context) ?? destination;
  const hasType = arrives.type !== null;
  const action = actionOf(
    context,
    rule,
    { id: 'add-column', what: `an added ${source.notNull ? 'NOT NULL ' : ''}column` },
    {
      adds: hasType
        ? { verdict: 'exact', effect: `The column ${arrives.name} is added.` }
        : {
            verdict: 'unknown',
            effect: 'The column has no known destination type.',
            oldRows: 'Old rows stay as they are.',
          },
      ignores: {
        verdict: 'lossy',
        effect: 'The column is not added, and its values are left out.',
        oldRows: 'Old rows lack it too.',
        fix: BY_HAND,
      },
    },
  );
  const exists = rule !== undefined && rule.does !== 'stops' && rule.does !== 'ignores' && hasType;
  return { ...action, columns: exists ? [arrives] : [] };
}

/** Every old row holds an added column's default, so a value that is rare elsewhere is the usual one there. */
export function harmToDefault({ route }: Context, { type, notNull }: Column, values: OldValues): Action[] {
  if (values.kind !== 'constant' || values.text === undefined) return [];
  const { answers } = answerValue(route, type, { text: values.text }, { notNull });
  const harm = leadingFindings(answers).find(({ reach, verdict }) => reach === 'edge' && verdict !== 'reshaped');
  if (!harm) return [];
  const { id, verdict, message, fix, evidence, unconfirmed } = harm;
  const effect = `Its default is ${values.text}. ${message}`;
  const oldRows =
    verdict === 'unknown' ? undefined : 'Every old row has that value in Postgres, and none arrives with it.';
  return [{ id, verdict, effect, oldRows, fix: fix.text, evidence, unconfirmed }];
}

export function dropColumn(context: Context, { source, destination }: MappedColumn): ColumnAction {
  const rule = ruleFor(context, 'dropColumn', source);
  const { name } = destination;
  const action = actionOf(
    context,
    rule,
    { id: 'drop-column', what: `a dropped ${source.notNull ? 'NOT NULL ' : ''}column` },
    {
      keeps: {
        verdict: 'reshaped',
        effect: `The column ${name} stays, and new and changed rows show ${blankOf(context, destination).words} in it.`,
        fix: 'Drop the column by hand in the destination.',
      },
      drops: { verdict: 'exact', effect: `The column ${name} is dropped.` },
    },
  );
  const columns = !rule || rule.does === 'drops' || rule.does === 'recreates' ? [] : [destination];
  if (rule?.does !== 'keeps' || !destination.notNull) return { ...action, columns };
  return {
    id: `${context.tool.id}.required-column-stays`,
    verdict: 'fails',
    effect: `${name} stays and is NOT NULL there, so new rows, which no longer have it, are refused.`,
    columns,
    fix: 'Make the column nullable in the destination first.',
    evidence: rule.evidence,
    unconfirmed: `The refusal is inferred from the NOT NULL that ${context.tool.name} declares.`,
  };
}

export function renameColumn(context: Context, column: Column, to: string): Action {
  return actionOf(
    context,
    ruleFor(context, 'renameColumn', column),
    { id: 'rename-column', what: 'a renamed column' },
    {
      'drop-and-add': { verdict: 'reshaped', effect: 'A rename is seen as a drop and an add.', fix: BY_HAND },
      renames: { verdict: 'exact', effect: `The column is renamed to ${to}.` },
    },
  );
}

function enumIn(type: SourceType): EnumType | undefined {
  const inner = underlying(genericType(type));
  if (inner.kind === 'array') return enumIn(inner.element);
  return inner.kind === 'enum' ? inner : undefined;
}

/** The labels that only the second type has, if both are enums. */
export function newLabels(before: SourceType, after: SourceType): string[] {
  const old = enumIn(before)?.labels;
  return old ? (enumIn(after)?.labels.filter((label) => !old.includes(label)) ?? []) : [];
}

/** Whether a destination column is of an enum: one of its own, or the source's type under the same name. */
function isEnumColumn({ to }: Context, { source: { type }, destination }: MappedColumn): boolean {
  const declared = destination.type ?? '';
  const element = type.kind === 'array' ? type.element : type;
  const names = [enumIn(type)?.name, element.kind === 'domain' ? element.name : undefined];
  const lastName = /(?:^|\.)"?([^."]*?)"?(?:\[\])?$/.exec(declared)?.[1];
  return (
    /\benum\d*\(/i.test(declared) ||
    (to === 'postgres' && names.some((name) => name && (lastName === name || lastName === `_${name}`)))
  );
}

function addEnumLabel(context: Context, before: MappedColumn, label: string): Action {
  return actionOf(
    context,
    ruleFor(context, 'addEnumLabel', before.source),
    { id: 'retype-column', what: 'a new enum label' },
    {
      ignores: {
        verdict: 'fails',
        effect: `The destination’s enum does not get the label '${label}', so the first row that has it is refused.`,
        example: { before: label, after: 'an error' },
        fix: 'Run the same ALTER TYPE in the destination first.',
      },
      alters: { verdict: 'exact', effect: 'The destination’s enum gets the new label.' },
    },
  );
}

function fitOf(context: Context, before: MappedColumn, after: Column): Fit {
  const [old, now] = [before.source.type, after.type];
  const unknown: Fit = { verdict: 'unknown', effect: 'New values are sent to it, and we don’t know whether they fit.' };
  if (old.kind === 'foreign' || now.kind === 'foreign') return unknown;
  const takesAnyText = isTextColumn(before.destination.type) && !/\(\d/.test(before.destination.type ?? '');
  if (isNarrower(now, old) || (takesAnyText && isTextual(now)))
    return { verdict: 'exact', effect: 'Every value fits.' };
  if (context.rules.fit) return context.rules.fit(before.source, after, context) ?? unknown;
  const beyond = valueBeyond(old, now, before.destination.type ?? '');
  if (beyond === undefined) return unknown;
  const refused = context.rules.refusedValue?.(beyond, before.source, after, context);
  if (refused !== undefined) {
    const effect = 'A value that does not fit stops the load.';
    return { verdict: 'fails', effect, example: { before: refused, after: 'an error' } };
  }
  return {
    verdict: 'lossy',
    effect: 'Some new values do not fit.',
    example: { before: beyond, after: 'changed or refused' },
  };
}

/** The destination type for the new source type, leaving a change of nullability aside. */
export function wantedType(
  context: Context,
  { source: { notNull } }: MappedColumn,
  after: MappedColumn,
): string | null {
  return notNull === after.source.notNull ? after.destination.type : context.typeOf({ ...after.source, notNull });
}

/** Lets a known rewrite in Postgres take the place of what the action says about old rows. */
function unlessRewritten({ oldRows, ...action }: ColumnAction): ColumnAction {
  return { ...action, keptRows: oldRows };
}

/** The destination has the column of `before`, and gets values of the type of `after`. */
export function retypeColumn(context: Context, before: MappedColumn, after: MappedColumn): ColumnAction {
  const old = before.destination;
  const source = { ...after.source, notNull: before.source.notNull };
  const wanted = wantedType(context, before, after);
  if (old.type === null || wanted === null)
    return {
      ...unknownAction(context, 'this change', ', since one of the two types has no known destination type'),
      columns: [],
    };
  const own = context.rules.retype?.(before.source, source, context);
  if (own) return unlessRewritten(own);
  const [label] = newLabels(before.source.type, source.type);
  if (label !== undefined && isEnumColumn(context, before))
    return { ...addEnumLabel(context, before, label), columns: [old] };
  const rule = ruleFor(context, 'retypeColumn', source);
  if (rule && sameType(context.to, old.type, wanted)) {
    const effect = `The column needs no change: a new table would have ${old.type} too.`;
    return {
      id: `${context.tool.id}.retype-column`,
      verdict: 'exact',
      effect,
      columns: [old],
      evidence: rule.evidence,
    };
  }
  const fit = fitOf(context, before, source);
  const action = actionOf(
    context,
    rule,
    { id: 'retype-column', what: 'a column’s new type' },
    {
      keeps: {
        ...fit,
        effect: `The column stays ${old.type}, where a new table would have ${wanted}. ${fit.effect}`,
        fix: BY_HAND,
      },
      alters: { verdict: 'exact', effect: `The column changes from ${old.type} to ${wanted}.` },
      'adds-column': {
        verdict: 'reshaped',
        effect: `The column stays ${old.type}, and values that do not fit go to a further column.`,
        fix: 'Read both columns, or copy the table again.',
      },
    },
  );
  const changes = rule?.does === 'alters' || rule?.does === 'recreates';
  const columns = rule ? [changes ? { name: old.name, type: wanted } : old] : [];
  return action.verdict === 'unknown' ? unlessRewritten({ ...action, columns }) : { ...action, columns };
}

export function changeNullability(context: Context, { source, destination }: MappedColumn): Action {
  if (!source.notNull) {
    const rule = ruleFor(context, 'setNotNull', source);
    if (rule) return actionOf(context, rule, { id: 'set-not-null', what: 'a new NOT NULL' }, {});
    return harmless('set-not-null', 'NOT NULL needs no change in the destination.');
  }
  const [now, wanted] = [context.typeOf(source), context.typeOf({ ...source, notNull: false })];
  if (!destination.notNull && now === wanted)
    return harmless('drop-not-null', `For a nullable column, a new table would have ${destination.type} too.`);
  const fix = 'Make the destination’s column nullable by hand first.';
  const difference = `the column is ${now}, where a new table would have ${wanted}`;
  const rule = ruleFor(context, 'dropNotNull', source);
  if (!rule) {
    const more = destination.notNull ? 'unless it drops NOT NULL there too, the first NULL is refused' : difference;
    return { ...unknownAction(context, 'a dropped NOT NULL', `: ${more}`), fix };
  }
  return actionOf(
    context,
    rule,
    { id: 'drop-not-null', what: 'a dropped NOT NULL' },
    {
      keeps: destination.notNull
        ? { verdict: 'fails', effect: 'The column stays NOT NULL, so the first NULL is refused.', fix }
        : {
            verdict: 'lossy',
            effect: `NULL becomes ${blankOf(context, destination).words}, since ${difference}.`,
            fix,
          },
      alters: { verdict: 'exact', effect: 'The destination’s column becomes nullable too.' },
    },
  );
}
