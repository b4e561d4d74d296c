import type { ColumnDef, Node } from 'libpg-query';
import { type OldValues, type Rewrite, worseRewrite } from '../../../../model/history';
import { base, baseName, type PgType } from '../../../../model/types';
import { castRewrite, isNarrower } from '../../casts';
import type { Database } from '../database/database';
import { type Attribute, family, findColumn, type Relation, type TypeDef, type TypeUse } from '../database/model';
import { catalogType } from '../database/to-catalog';
import { constant, lastString, pick, pickAll } from '../script/ast';
import { resolveType } from '../statements/type-uses';
import { valuesOfDefault } from './default-values';
import type { ColumnState } from './tracker';

// What schema statements do to old rows. Nothing is recorded unless the database has a tracker.

/** Postgres writes the table anew, and so forgets the constants that it kept for added columns. */
export function noteTableRewrite({ tracker }: Database, table: Relation): void {
  if (!tracker) return;
  for (const member of family(table)) {
    tracker.amendTable(member, { rewrittenBy: tracker.statement });
    for (const column of member.columns) {
      if (tracker.columns.get(column)?.constantStored) tracker.amendColumn(member, column, { constantStored: false });
    }
  }
}

function isConstrainedDomain({ def: { body }, array }: TypeUse): boolean {
  return !array && body.kind === 'domain' && (body.constraints.length > 0 || isConstrainedDomain(body.base));
}

export function noteAddedColumn(db: Database, table: Relation, column: Attribute, definition: ColumnDef): void {
  const { tracker } = db;
  if (!tracker) return;
  const own = pickAll(definition.constraints, 'Constraint').find(({ contype }) => contype === 'CONSTR_DEFAULT');
  const isComputed = column.identity || column.generated || column.default === 'volatile';
  const values: OldValues = isComputed ? { kind: 'computed' } : valuesOfDefault(db, own?.raw_expr, column.type);
  if (values.kind === 'computed' || isConstrainedDomain(column.type)) noteTableRewrite(db, table);
  for (const member of family(table)) {
    const copy = findColumn(member, column.name);
    // A child that has a column of this name already keeps its values.
    if (!copy || tracker.isOld(member, copy) || tracker.columns.has(copy)) continue;
    const constantStored = values.kind === 'constant' && tracker.tables.get(member)?.rewrittenBy !== tracker.statement;
    tracker.changeColumn(member, copy, { values, constantStored });
  }
}

export function noteDefault(db: Database, table: Relation, column: Attribute, expression: Node | undefined): void {
  if (!db.tracker || db.tracker.isOld(table, column)) return;
  db.tracker.amendColumn(table, column, { laterDefault: valuesOfDefault(db, expression, column.type) });
}

function afterRewrite({ values, partlyUpdated }: ColumnState, how: Rewrite): Partial<ColumnState> {
  // A cast leaves NULL alone.
  if (values.kind === 'null' && !partlyUpdated && how !== 'expression') return {};
  if (how === 'trimmed' && values.kind !== 'unchanged' && (values.kind !== 'constant' || values.text !== undefined))
    return {};
  const worst = worseRewrite(values.kind === 'rewritten' ? values.how : undefined, how) ?? how;
  return { values: { kind: 'rewritten', how: worst }, resentAs: undefined, constantStored: false };
}

export function noteRewrite({ tracker }: Database, table: Relation, column: Attribute, how: Rewrite): void {
  tracker?.changeColumn(table, column, afterRewrite(tracker.stateOf(table, column), how));
}

interface Converted {
  readonly type: PgType;
  readonly how?: Rewrite;
}

function cast(from: Converted, type: PgType, explicit: boolean): Converted {
  return { type, how: worseRewrite(from.how, castRewrite(from.type, type, explicit)) };
}

/** The type of a USING expression, and what it does to the column's values. */
function evaluateUsing(db: Database, column: Attribute, expression: Node | undefined): Converted {
  const type = catalogType(column.type);
  if (!expression || lastString(pick(expression, 'ColumnRef')?.fields) === column.name) return { type };
  const typeCast = pick(expression, 'TypeCast');
  if (typeCast)
    return cast(evaluateUsing(db, column, typeCast.arg), catalogType(resolveType(db, typeCast.typeName)), true);
  // AT TIME ZONE 'UTC' keeps the moment that a destination takes a timestamp without a zone for.
  const { funcname, args: [zone, moment] = [] } = pick(expression, 'FuncCall') ?? {};
  if (moment && lastString(funcname) === 'timezone' && /^(?:etc\/)?(?:utc|gmt)$/i.test(constant(zone) ?? '')) {
    const { type: inner, how } = evaluateUsing(db, column, moment);
    if (inner.kind === 'base' && inner.name.startsWith('timestamp'))
      return {
        type: base(inner.name === 'timestamp' ? 'timestamptz' : 'timestamp', { precision: inner.precision }),
        how,
      };
  }
  return { type, how: 'expression' };
}

/** Postgres keeps the table's file when it only lifts a limit. In doubt, we take it to be rewritten. */
function keepsFile(before: PgType, after: PgType): boolean {
  if (before.kind !== 'base' || after.kind !== 'base' || !isNarrower(before, after)) return false;
  return before.name === 'varchar' || (before.name === 'numeric' && before.scale === after.scale);
}

/** To be called while the column still has its old type. */
export function noteRetype(db: Database, table: Relation, column: Attribute, type: TypeUse, using?: Node): void {
  const { tracker } = db;
  if (!tracker) return;
  const [before, after] = [catalogType(column.type), catalogType(type)];
  const { how } = cast(evaluateUsing(db, column, using), after, false);
  if (how || !(type === column.type || keepsFile(before, after))) noteTableRewrite(db, table);
  if (how) noteRewrite(db, table, column, how);
  const { values } = tracker.stateOf(table, column);
  const printsAlike = (text = ''): boolean => baseName(before) === baseName(after) || /^\d*$/.test(text);
  const forgetsText = values.kind === 'constant' && !printsAlike(values.text);
  tracker.changeColumn(table, column, { retyped: true, ...(forgetsText && { values: { kind: 'constant' } }) });
}

/** Every column that holds the enum, also within an array, a domain or a composite, now reads differently. */
export function noteRenamedLabel(db: Database, def: TypeDef, label: string): void {
  const { tracker } = db;
  if (!tracker) return;
  const holders = new Set([def]);
  for (const holder of holders) {
    for (const user of holder.users ?? []) {
      if (!('rowType' in user)) holders.add(user);
      else {
        for (const column of user.columns.filter(({ type }) => type.def === holder)) {
          holders.add(user.rowType);
          const { values, partlyUpdated } = tracker.stateOf(user, column);
          const holdsOther = values.kind === 'constant' && !partlyUpdated && (values.text ?? label) !== label;
          if (!holdsOther) noteRewrite(db, user, column, 'relabelled');
        }
      }
    }
  }
}
