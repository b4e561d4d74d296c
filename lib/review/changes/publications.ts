import type { Catalog, SchemaPair, Table } from '../../model/catalog';
import type { Publication } from '../../model/publication';
import { keyOf } from '../../model/types';
import { scopeOf } from '../scope';
import { chosenPublication } from '../scope-rules';
import { type Action, type ChangeOutcome, outcomeOf } from './effects';
import type { Comparison } from './tables';

// A streaming tool gets only what its publication sends, so a migration that narrows one cuts off changes without an error.

/** What a publication sends of one table. */
interface Published {
  readonly whole: Table;
  readonly columns: ReadonlySet<string>;
  readonly operations: Publication['operations'];
  readonly hasRowFilter: boolean;
}

function publishedTables(catalog: Catalog, name: string): Map<string, Published> {
  const scope = { publication: name };
  const publication = chosenPublication(catalog, scope);
  if (!publication) return new Map();
  const filtered = new Set(publication.tables.filter(({ hasRowFilter }) => hasRowFilter).map(keyOf));
  return new Map(
    scopeOf(catalog, scope).map(({ table, whole }) => [
      keyOf(whole),
      {
        whole,
        columns: new Set(table.columns.map((column) => column.name)),
        operations: publication.operations,
        hasRowFilter: filtered.has(keyOf(whole)),
      },
    ]),
  );
}

/** What is no longer sent, in words. `replicated` has the former names of the columns that matter. */
function noLongerSent(
  before: Published,
  after: Published | undefined,
  replicated: ReadonlySet<string>,
  formerNames: ReadonlyMap<string, string>,
): string[] {
  if (!after) return ['its changes'];
  const wasSent = (name: string): boolean => replicated.has(name) && before.columns.has(name);
  const columns = after.whole.columns
    .map(({ name }) => name)
    .filter((name) => !after.columns.has(name) && wasSent(formerNames.get(name) ?? name));
  return [
    ...before.operations.filter((operation) => !after.operations.includes(operation)).map((word) => `its ${word}s`),
    ...columns.map((name) => `its column ${name}`),
    ...(after.hasRowFilter && !before.hasRowFilter ? ['its rows outside a new filter'] : []),
  ];
}

function narrowed(name: string, lost: string, isPipelines: boolean): ChangeOutcome {
  const action: Action = {
    id: 'change.publication',
    verdict: isPipelines ? 'lossy' : 'unknown',
    effect: `${isPipelines ? 'The pipeline reads this publication, so' : 'If the pipeline reads this publication,'} what it leaves out no longer reaches the destination.`,
    oldRows: 'Old rows stay, and fall behind the source.',
    fix: isPipelines
      ? 'Keep publishing it. If changes have been missed, copy the table again (a resync).'
      : 'Name the pipeline’s publication in the scope (--publication), so that only changes to that one count.',
    evidence: {
      kind: 'docs',
      label: 'PostgreSQL’s documentation of publications',
      url: 'https://www.postgresql.org/docs/current/logical-replication-publication.html',
    },
  };
  return outcomeOf({ kind: 'publication', change: `publication ${name} no longer sends ${lost}`, actions: [action] });
}

/**
 * The replicated tables of which a publication sends less than before, under their new names. `replicated` has their
 * old keys. If the user has not `chosen` the pipeline's publication, it could be any.
 */
export function publicationChanges(
  { context, identities }: Comparison,
  pair: SchemaPair,
  replicated: ReadonlyMap<string, Table>,
  chosen?: string,
): { table: Table; outcome: ChangeOutcome }[] {
  if (!context.tool.streams) return [];
  const remaining = new Map(pair.after.tables.map((table) => [keyOf(table), table]));
  const names = (pair.before.publications ?? []).map(({ name }) => name).filter((name) => name === (chosen ?? name));
  return names.flatMap((name) => {
    const now = publishedTables(pair.after, name);
    return [...publishedTables(pair.before, name)].flatMap(([key, before]) => {
      const [old, table] = [replicated.get(key), remaining.get(identities.keyAfter(before.whole) ?? '')];
      if (!old || !table || (table.partitionOf && !old.partitionOf)) return [];
      const columns = new Set(old.columns.map((column) => column.name));
      const lost = noLongerSent(before, now.get(keyOf(table)), columns, identities.formerColumnNames(old));
      return lost.length ? [{ table, outcome: narrowed(name, lost.join(', '), chosen !== undefined) }] : [];
    });
  });
}
