import { allSettings, settingsOn } from '../answers/routes';
import type { Catalog, Problem } from '../model/catalog';
import type { Publication } from '../model/publication';
import { keyOf } from '../model/types';
import type { Audit } from '../review/audit/counts';
import { applyAudit } from '../review/audit/rank';
import { type Choices, placeKey, tableKey } from '../review/choices';
import type { Review, ReviewedTable } from '../review/model';
import { type DefinedTable, defineTables, type PlannedTable, planTables, streams } from '../review/plan';
import { reviewPlanned } from '../review/review';
import type { ConfigurationRequest, ConfiguredTable, Setup } from '../tools/configuration';
import { toolOf } from '../tools/registry';
import type { Route, Settings, StoredRows } from '../tools/tool';
import { canPublish, catalogAfter, sourceChanges, type TableChanges } from './source-changes';

// Decides which tables a plan replicates, and how. Every file of the plan is written from the result.

export interface PlanInput {
  readonly catalog: Catalog;
  readonly route: Route;
  readonly choices?: Choices;
  /** The input that could not be read. */
  readonly problems?: readonly Problem[];
  readonly audit?: Audit;
}

/** Why a table that is in scope is in neither the publication nor the tool's configuration. */
export interface Obstacle {
  readonly title: string;
  readonly fix: string;
  /** The user has accepted it. */
  readonly accepted?: boolean;
}

export interface DeployedTable extends ConfiguredTable, TableChanges {
  readonly rows: StoredRows;
  readonly obstacle?: Obstacle;
}

export interface Deployment {
  /** Of the schema as source.sql leaves it. */
  readonly review: Review;
  readonly problems: readonly Problem[];
  /** Every table in scope. */
  readonly tables: readonly DeployedTable[];
  /** Those without an obstacle. */
  readonly replicated: readonly DeployedTable[];
  /** Its name. It is absent where the tool reads none. */
  readonly publication?: string;
  /** The publications that the schema declares. */
  readonly existing: readonly Publication[];
  readonly setup: Setup;
  readonly request: ConfigurationRequest;
}

const NO_IDENTITY: Obstacle = {
  title: 'Without a replica identity, publishing a table would stop its updates and deletes',
  fix: 'Give the table and each of its partitions a primary key.',
};

const PARTITION_LEFT_OUT: Obstacle = {
  title: 'A partition is left out, but the tool would read it through its table',
  fix: 'Replicate the whole table, or put only the partitions that you want in scope.',
};

/** The places where each finding is accepted, as `id place`. */
function acceptedPlaces({ causes }: Review): Set<string> {
  return new Set(
    causes
      .filter(({ verdict }) => verdict === 'fails')
      .flatMap(({ id, groups }) =>
        groups.flatMap(({ accepted, places }) =>
          accepted === undefined ? [] : places.map((place) => `${id} ${placeKey(place)}`),
        ),
      ),
  );
}

function refusalOf(
  { schema, name: table, findings }: ReviewedTable,
  accepted: ReadonlySet<string>,
): Obstacle | undefined {
  const obstacles = findings
    .filter(({ verdict, reach }) => verdict === 'fails' && reach === 'ordinary')
    .map(({ id, title, fix, columns }) => {
      const isAccepted = (column?: string): boolean => accepted.has(`${id} ${placeKey({ schema, table, column })}`);
      return { title, fix: fix.text, accepted: columns?.length ? columns.every(isAccepted) : isAccepted() };
    });
  return obstacles.find((obstacle) => !obstacle.accepted) ?? obstacles[0];
}

function overridesByTable({ choices }: Review): Map<string, Map<string, Settings>> {
  const tables = new Map<string, Map<string, Settings>>();
  for (const { schema, table, column, settings } of choices.overrides) {
    const key = tableKey(schema, table);
    tables.set(key, (tables.get(key) ?? new Map<string, Settings>()).set(column, settings));
  }
  return tables;
}

function configuredTable(defined: DefinedTable, given?: ReadonlyMap<string, Settings>): DefinedTable & ConfiguredTable {
  const kept = new Set(defined.table.columns.map(({ name }) => name));
  const leftOut = defined.whole.columns.map(({ name }) => name).filter((name) => !kept.has(name));
  return { ...defined, leftOut, overrides: new Map([...(given ?? [])].filter(([name]) => kept.has(name))) };
}

function routeSettings(route: Route): Pick<ConfigurationRequest, 'settings' | 'chosen'> {
  const names = new Set(settingsOn(route).flatMap(({ name, scope }) => (scope === 'column' ? [] : [name])));
  const onRoute = (settings: Settings): Settings =>
    Object.fromEntries(Object.entries(settings).filter(([name]) => names.has(name)));
  return { settings: onRoute(allSettings(route)), chosen: onRoute(route.settings) };
}

export async function deploymentOf(input: PlanInput): Promise<Deployment> {
  const { setup = {} } = (await toolOf(input.route.tool).setup?.()) ?? {};
  const { catalog, choices = {}, problems = [] } = input;
  const isPostgres = input.route.from === 'postgres';
  const published = isPostgres && streams(input.route, choices) && !setup.withoutPublication;
  const route = { ...input.route, settings: { ...input.route.settings, ...(published && setup.publicationSettings) } };
  const audit = input.audit && { ...input.audit, route };
  const reviewOf = (own: Catalog, planned: readonly PlannedTable[]): Review => {
    const plain = reviewPlanned(own, route, choices, planned);
    return audit ? applyAudit(plain, audit) : plain;
  };
  const planned = planTables(catalog, route, choices);
  const today = reviewOf(catalog, planned);
  const changes = isPostgres ? sourceChanges(planned, today, published) : new Map<string, TableChanges>();

  const after = catalogAfter(catalog, changes.values());
  const defined = defineTables(after, route, choices);
  const review = reviewOf(after, defined);
  const accepted = acceptedPlaces(review);
  const overrides = overridesByTable(review);
  const obstacleTo = (table: DefinedTable & ConfiguredTable, reviewed?: ReviewedTable): Obstacle | undefined => {
    if (reviewed?.refused) return refusalOf(reviewed, accepted);
    if (table.skipped.length) return PARTITION_LEFT_OUT;
    if (published && !canPublish(table)) return NO_IDENTITY;
    const title = setup.cannotConfigure?.(table);
    return title === undefined ? undefined : { title, fix: 'Change that, or set the table up by hand.' };
  };
  const tables = defined.map((own, at): DeployedTable => {
    const key = keyOf(own.whole);
    const table = configuredTable(own, overrides.get(key));
    const { now = [], later = [] } = changes.get(key) ?? {};
    const obstacle = obstacleTo(table, review.tables[at]);
    return { ...table, now: obstacle ? [] : now, later, obstacle };
  });

  const replicated = tables.filter(({ obstacle }) => !obstacle);
  const inUse = new Set(replicated.flatMap(({ whole, partitions }) => [whole, ...partitions]));
  const others = after.tables.filter((table) => !inUse.has(table));
  const name = `typeatlas_${route.recording ? 'recording' : route.tool}_${route.to}`;
  return {
    review,
    problems,
    tables,
    replicated,
    publication: published ? name : undefined,
    existing: catalog.publications ?? [],
    setup,
    request: { ...routeSettings(route), to: route.to, cdc: review.cdc, publication: name, tables: replicated, others },
  };
}
