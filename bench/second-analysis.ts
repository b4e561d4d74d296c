import { listRoutes, makeRoute, routeName, settingsOn } from '../lib/answers/routes';
import type { Catalog, SourceFile } from '../lib/model/catalog';
import { type Choices, reviewCatalog } from '../lib/review';
import { forgetProfiles } from '../lib/review/profiles';
import { createParseCache, type ParseCache, readSchema } from '../lib/sources/postgres/ddl';
import { TOOLS } from '../lib/tools/registry';
import type { Route } from '../lib/tools/tool';
import { generateSchema } from './generate';
import { type Row, time } from './measure';
import { columns, readAndReview } from './schemas';

const COLUMNS = 20_000;
const ROUNDS = 20;
const FINALISTS = 4;
const FINAL_ROUNDS = 150;

interface Change {
  readonly name: string;
  /** What the first analysis is of. */
  readonly files: readonly SourceFile[];
  readonly route: Route;
  readonly make: (catalog: Catalog, cache: ParseCache) => unknown;
}

const MIGRATION = `
ALTER TABLE code_records_2 RENAME TO codes;
ALTER TABLE codes RENAME id TO code_id;
DROP TABLE created_records_3 CASCADE;
DO $$ BEGIN CREATE TYPE size AS ENUM ('s', 'm'); EXCEPTION WHEN duplicate_object THEN NULL; END $$;
DO $$ BEGIN ALTER TABLE codes ADD size size; EXCEPTION WHEN duplicate_column THEN NULL; END $$;
`;

function reviews(files: readonly SourceFile[]): Record<string, Change[]> {
  const change = (name: string, route: Route, other: Route, choices?: Choices): Change => ({
    name,
    files,
    route,
    make: (catalog) => reviewCatalog(catalog, { ...other }, choices),
  });
  const usual = makeRoute();
  const settings = TOOLS.map(({ id }) => makeRoute({ tool: id })).flatMap((route) =>
    settingsOn(route).flatMap(({ name, choices = [], default: initial }) =>
      choices
        .filter((value) => value !== initial)
        .slice(0, 1)
        .map((value) => change(name, route, makeRoute({ ...route, settings: { [name]: value } }))),
    ),
  );
  const column = { schema: 'public', table: 'amount_records_1', column: 'amount_0' };
  return {
    'Another route': listRoutes()
      .slice(1)
      .map((other) => change(routeName(other), usual, other)),
    'Another setting': [
      ...settings,
      change('snapshot only', usual, usual, { snapshotOnly: true }),
      change('one override', usual, usual, { overrides: [{ ...column, settings: { destination_type: 'String' } }] }),
      change('one column left out', usual, usual, { leftOut: [column] }),
    ],
  };
}

function edits(dump: SourceFile): Change[] {
  const route = makeRoute();
  const edit = (name: string, from: string | RegExp, to: string, files = [dump]): Change => {
    // Decoding makes a text one piece, as a pasted one is.
    const edited = files.map((file) => ({ ...file, text: Buffer.from(file.text.replace(from, to)).toString() }));
    if (edited.every(({ text }, at) => text === files[at]?.text)) throw new Error(`Nothing to edit for ${name}.`);
    return { name, files, route, make: (_, cache) => reviewCatalog(readSchema(edited, { cache }).catalog, route) };
  };
  const both = [dump, { name: 'migration.sql', text: MIGRATION }];
  return [
    edit('a column added to the first table', 'records_0 (\n', '$&    added date,\n'),
    edit('a column added to a late table', 'records_1100 (\n', '$&    added date,\n'),
    edit('a table renamed', 'records_500 (\n', 'renamed (\n'),
    edit('a table left with a syntax error', 'records_500 (\n', '$&    added,,\n'),
    edit('a key changed', 'records_500_pkey PRIMARY KEY', 'records_500_key UNIQUE'),
    edit('a function changed', 'no id; refused', 'this table needs an id'),
    edit('a label added to an enum that half the tables use', "'closed'", "'closed', 'lost'"),
    edit('a domain that half the tables use retyped', 'email AS text', 'email AS varchar(80)'),
    edit('a type added', /$/, "CREATE TYPE colour AS ENUM ('red');\n"),
    edit('a function made stable', 'LANGUAGE plpgsql', '$& STABLE'),
    edit('the search path changed', "'search_path', ''", "'search_path', 'public, app'"),
    edit('a schema added', /^/, 'CREATE SCHEMA app;\n'),
    edit('an extension added', /^/, 'CREATE EXTENSION citext;\n'),
    edit('a transaction begun', /^/, 'BEGIN;\n'),
    edit('a column of another table’s row added', 'records_500 (\n', '$&    added public.code_records_2,\n'),
    edit('a DROP added', /$/, 'DROP TABLE email_records_500;\n'),
    edit('a column added to a table that a second file renames', 'code_records_2 (\n', '$&    added date,\n', both),
    edit('a DO block changed in a second file', 'ADD size', 'ADD fit', both),
  ];
}

function shuffled<Item>(items: readonly Item[]): Item[] {
  const ranked = items.map((item) => ({ item, rank: Math.random() }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

/** A change beside the first analysis that it follows, so that it finds only what that has left. */
async function timeOnce({ files, route, make }: Change): Promise<Pick<Row, 'ours' | 'beside'>> {
  const cache = createParseCache();
  let catalog: Catalog = { from: 'postgres', tables: [], types: [] };
  forgetProfiles();
  const beside = await time(() => {
    ({ catalog } = readAndReview(files, route, cache));
  });
  return { beside, ours: await time(() => make(catalog, cache)) };
}

/**
 * The fastest first. A change is shorter than the time between two garbage collections, so it takes a mean of many
 * rounds to give it its share of them.
 */
async function measure(changes: readonly Change[], rounds: number): Promise<(Row & { change: Change })[]> {
  const sums = changes.map((change) => ({ change, ours: 0, beside: 0 }));
  for (let round = 0; round < rounds; round++) {
    // In one fixed order, the collections would keep hitting the same changes.
    for (const sum of shuffled(sums)) {
      const { ours, beside } = await timeOnce(sum.change);
      sum.ours += ours / rounds;
      sum.beside += beside / rounds;
    }
  }
  return sums
    .map((sum) => ({ ...sum, what: sum.change.name, unit: 'ms', most: 0.2 }) as const)
    .sort((a, b) => a.ours / a.beside - b.ours / b.beside);
}

/** For each kind of change: the one in the middle, and the slowest. */
export async function* secondAnalysis(): AsyncGenerator<Row> {
  const dump = { name: 'schema.sql', text: generateSchema(COLUMNS) };
  for (const [kind, changes] of Object.entries({ ...reviews([dump]), 'One edited statement': edits(dump) })) {
    await measure(changes, 1);
    const rows = await measure(changes, ROUNDS);
    // The highest of many noisy figures is partly chance, so those at the top are timed afresh, and for longer.
    const finalists = rows.slice(-FINALISTS).map(({ change }) => change);
    const [middle, slowest] = [rows[rows.length >> 1], (await measure(finalists, FINAL_ROUNDS)).at(-1)];
    if (!middle || !slowest) continue;
    yield { ...middle, what: `${kind} (median of ${rows.length}), beside the first analysis of ${columns(COLUMNS)}` };
    yield { ...slowest, what: `The slowest of them: ${slowest.what}` };
  }
}
