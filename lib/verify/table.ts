import { type Variant, variantsOf } from '../answers/plans';
import { type ColumnKind, kindOf, kindOfSource } from '../destinations/read-back/kinds';
import { InputError } from '../errors';
import { type Catalog, hasColumn } from '../model/catalog';
import { genericType, type PgType } from '../model/types';
import type { ListedTable } from '../probe/queries';
import { remember } from '../remember';
import { overridesFor } from '../review/applied-choices';
import { type Choices, placeKey, placeName } from '../review/choices';
import { findPlace } from '../review/find-place';
import { type DefinedTable, defineTables } from '../review/plan';
import type { Profile } from '../review/profiles';
import { choose } from '../suggest';
import { replicationKey } from '../tools/keys';
import type { Route } from '../tools/tool';
import { findListed, matchNames, spellingsOn } from './names';

/** What is being verified. */
export interface VerifySubject {
  readonly catalog: Catalog;
  readonly route: Route;
  readonly choices?: Choices;
  /** Only this table, as a user names it. */
  readonly table?: string;
  /** The columns that tell that table's rows apart, where the schema declares none. */
  readonly key?: readonly string[];
  /** The destination's schema, database or dataset, where it is not the predicted one. */
  readonly schema?: string;
  /** The result of the structure query. Its names and types take the place of the predicted ones. */
  readonly listed?: readonly ListedTable[];
  /** Rows whose `column` is later than `after` are left out, because they may still be on their way. */
  readonly changed?: { readonly column: string; readonly after: string };
}

export interface VerifiedColumn {
  readonly name: string;
  readonly type: PgType;
  readonly kind: ColumnKind;
  readonly notNull: boolean;
  readonly arrivesAs: string;
  /** Null where the column is left out, or its type is not known. */
  readonly arrivedType: string | null;
  /** The source's kind, where the arrived type is not known. */
  readonly arrivedKind: ColumnKind;
  /** The destination is known or predicted to lack the column. */
  readonly absent: boolean;
  /** One for each phase that the tool treats differently, the first copy first. */
  readonly phases: () => readonly Variant[];
}

export interface VerifiedTable {
  /** For people: `orders`, `billing.invoices`. */
  readonly name: string;
  readonly route: Route;
  readonly plan: DefinedTable;
  readonly arrives: { readonly schema?: string; readonly name: string };
  /** The structure query did not list it. */
  readonly absent: boolean;
  readonly columns: readonly VerifiedColumn[];
  /** Empty where nothing tells its rows apart. */
  readonly key: readonly VerifiedColumn[];
  /** The names of the columns that the tool adds. */
  readonly ownColumns: readonly string[];
}

function keyOf({ table, whole }: DefinedTable, given: readonly string[] | undefined): readonly string[] {
  const names = table.columns.map(({ name }) => name);
  if (given?.length) return given.map((name) => choose('key column', name, names));
  const unique = whole.uniqueKeys
    .map(({ columns }) => columns)
    .filter((key) => whole.columns.every(({ name, notNull }) => notNull || !key.includes(name)));
  const candidates = [replicationKey(whole), whole.primaryKey, ...unique];
  return candidates.find((key) => key.length && key.every((name) => hasColumn(table, name))) ?? [];
}

function chosenTables({ catalog, route, choices = {}, table }: VerifySubject): DefinedTable[] {
  if (route.from !== 'postgres') throw new InputError('Verification needs Postgres as the source.');
  const all = defineTables(catalog, route, choices);
  if (!all.length) throw new InputError('The schema has no table that is replicated.');
  if (table === undefined) return all;
  const place = findPlace(catalog, table);
  const found = all.filter(({ whole, partitions }) =>
    [whole, ...partitions].some(({ schema, name }) => schema === place.schema && name === place.table),
  );
  if (!found.length) throw new InputError(`${placeName(place)} is not replicated, so there is nothing to verify.`);
  return found;
}

/** The replicated tables, each with what is expected of it in the destination. */
export function verifiedTables(subject: VerifySubject): VerifiedTable[] {
  const { route, choices = {} } = subject;
  const plans = chosenTables(subject);
  if (subject.key?.length && plans.length > 1) throw new InputError('A key is for one table, so name the table too.');
  const overrides = new Map(overridesFor(route, choices).map((own) => [placeKey(own), own.settings]));
  // Columns that are alike share a profile, so they can share their rules too.
  const shared = remember((_: Profile): { phases?: Variant[] } => ({}));

  return plans.map((plan) => {
    const { table, definition } = plan;
    const place = { schema: table.schema, table: table.name };
    const predicted = { schema: subject.schema ?? definition.schema, name: definition.name };
    const [listed] = subject.listed ? findListed(subject.listed, predicted, table, route) : [];
    const places = matchNames(
      definition.columns.map(({ name }) => name),
      listed?.columns.map(({ name }) => name) ?? [],
      spellingsOn(route),
    );
    const columns = table.columns.map(({ name, notNull, type: declared }, at): VerifiedColumn => {
      const [type, profile] = [genericType(declared), plan.profiles[at] as Profile];
      const found = listed?.columns[places[at] ?? -1];
      const arrived = found ?? definition.columns[at] ?? { name, type: null };
      const facts = {
        notNull,
        key: table.primaryKey.includes(name),
        overrides: overrides.get(placeKey({ ...place, column: name })),
        snapshotOnly: choices.snapshotOnly,
      };
      return {
        name,
        type,
        kind: kindOfSource(type),
        notNull,
        arrivesAs: arrived.name,
        arrivedType: arrived.type,
        arrivedKind: arrived.type === null ? kindOfSource(type) : kindOf(route.to, arrived.type, type),
        absent: listed ? !found : arrived.type === null && profile.answer.verdict !== 'unknown',
        phases() {
          const kept = shared(profile);
          kept.phases ??= variantsOf(route, type, facts).filter(({ leads }) => leads);
          return kept.phases;
        },
      };
    });
    return {
      name: placeName(place),
      route,
      plan,
      arrives: listed ?? predicted,
      absent: subject.listed !== undefined && !listed,
      columns,
      key: keyOf(plan, subject.key).flatMap((name) => columns.filter((column) => column.name === name)),
      ownColumns: definition.columns.slice(columns.length).map(({ name }) => name),
    };
  });
}
