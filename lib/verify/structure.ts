import type { Variant } from '../answers/plans';
import { allSettings, settingsOn } from '../answers/routes';
import { readBackDialect } from '../destinations/read-back/dialects';
import { InputError } from '../errors';
import type { SourceFile } from '../model/catalog';
import { COLUMNS_HEADER, type ListedTable, readResult } from '../probe/queries';
import { withSetting } from '../review/profiles';
import { listOf } from '../rows/store';
import type { Cause, SettingChoice } from '../rules/cause';
import type { Rule } from '../rules/rule';
import { type Verdict, worst } from '../rules/verdict';
import { isListedAs } from './listed-type';
import { findListed, matchNames, spellingsOn } from './names';
import { heading } from './sql';
import { type VerifiedColumn, type VerifiedTable, type VerifySubject, verifiedTables } from './table';

export interface StructureDifference {
  readonly table: string;
  /** The source's name, or the destination's for a column that the source lacks. */
  readonly column?: string;
  readonly kind: 'missing-table' | 'missing-column' | 'extra-column' | 'other-type';
  /** Types. */
  readonly predicted?: string;
  readonly arrived?: string;
  readonly message: string;
  /** A finding's id, or null where no finding explains it. */
  readonly cause: string | null;
  /** With this setting, the prediction would be right. */
  readonly setting?: SettingChoice;
}

export interface StructureVerification {
  readonly unexplained: number;
  /** The worst among the findings that explain a difference. */
  readonly verdict: Verdict;
  /** The unexplained first. */
  readonly differences: readonly StructureDifference[];
  readonly compared: { readonly tables: number; readonly columns: number };
  /** What was not compared, as sentences. */
  readonly notCompared: readonly string[];
}

const SYSTEM_SCHEMAS = ['information_schema', 'pg_catalog', 'pg_internal', 'system'];

/** The query that lists the destination's tables and columns. */
export function structureQuery(subject: VerifySubject): string {
  const { to } = subject.route;
  const { columns, string } = readBackDialect(to);
  // BigQuery has one catalog for each dataset.
  const schemas = new Set(verifiedTables(subject).map(({ arrives, plan }) => arrives.schema ?? plan.table.schema));
  const catalogs = new Set([...schemas].map(columns));
  const place = subject.schema
    ? `lower(table_schema) = lower(${string(subject.schema)})`
    : `lower(table_schema) NOT IN (${SYSTEM_SCHEMAS.map(string).join(', ')})`;
  return `${heading('destination', to, 'Structure: lists the tables and columns of the destination.')}SELECT table_schema, table_name, column_name, column_type, count(*) OVER () AS result_rows
FROM (
  ${[...catalogs].join('\n  UNION ALL ')}
) AS listed
WHERE ${place};
`;
}

/** Reads the result of `structureQuery`. */
export function readStructure(file: SourceFile): ListedTable[] {
  const tables = new Map<string, { schema: string; name: string; columns: { name: string; type: string }[] }>();
  for (const [schema = '', name = '', column = '', type = ''] of readResult(file, COLUMNS_HEADER, 'structure')) {
    const table = tables.get(`${schema}\0${name}`) ?? { schema, name, columns: [] };
    table.columns.push({ name: column, type });
    tables.set(`${schema}\0${name}`, table);
  }
  if (tables.size) return [...tables.values()];
  throw new InputError(`${file.name} lists no table. Was the query run in the database to which the tool writes?`);
}

interface Compared {
  readonly differences: (StructureDifference & { readonly verdict?: Verdict })[];
  /** The columns whose type we cannot predict. */
  readonly untyped: string[];
}

function missingTable({ name, arrives, plan }: VerifiedTable): Compared['differences'][number] {
  const refusals = [
    ...plan.findings.map(({ cause }) => cause),
    ...plan.profiles.flatMap(({ refusal }) => refusal ?? []),
  ];
  const cause = refusals.find(({ verdict, reach }) => verdict === 'fails' && reach === 'ordinary');
  const expected = [arrives.schema ?? [], arrives.name].flat().join('.');
  const message = `The destination has no table ${expected}.${cause ? ` ${cause.message}` : ''}`;
  return { table: name, kind: 'missing-table', message, cause: cause?.id ?? null, verdict: cause?.verdict };
}

/** Some tools choose another type when they meet certain values. This is the finding about such a value. */
function causeOfType(to: string, column: VerifiedColumn, arrived: string): Cause | undefined {
  const leadsThere = ({ plan, rules }: Variant): Rule[] =>
    rules().filter(({ witnesses }) =>
      witnesses.some(
        (value) => typeof value === 'string' && plan.typeWith && isListedAs(to, plan.typeWith(value), arrived),
      ),
    );
  return column.phases().flatMap(leadsThere)[0];
}

function compareTable(table: VerifiedTable, all: readonly ListedTable[]): Compared {
  const { plan, route, name } = table;
  const [listed, rival] = findListed(all, table.arrives, plan.table, route);
  if (!listed) return { differences: [missingTable(table)], untyped: [] };
  if (rival) {
    throw new InputError(
      `The destination has ${listed.name} in both ${listed.schema} and ${rival.schema}. Say to which schema the tool writes (--to-schema).`,
    );
  }
  const expected = plan.definition.columns;
  const places = matchNames(
    expected.map((column) => column.name),
    listed.columns.map((column) => column.name),
    spellingsOn(route),
  );
  const { differences, untyped }: Compared = { differences: [], untyped: [] };
  const add = (difference: Omit<StructureDifference, 'table' | 'cause'>, cause?: Cause): number =>
    differences.push({ table: name, ...difference, cause: cause?.id ?? null, verdict: cause?.verdict });
  expected.forEach(({ name: arrivesAs, type: predicted }, at) => {
    const own = table.columns[at];
    const [column, arrived] = [own?.name ?? arrivesAs, listed.columns[places[at] ?? -1]?.type];
    if (predicted === null) {
      if (arrived || !own?.absent) untyped.push(`${name}.${column}`);
    } else if (arrived === undefined) {
      add({
        kind: 'missing-column',
        column,
        predicted,
        message: `The destination has no column ${arrivesAs}${own ? '' : ', which the tool adds'}.`,
      });
    } else if (!isListedAs(route.to, predicted, arrived)) {
      const cause = own && causeOfType(route.to, own, arrived);
      const message = `It is ${arrived}, and we predict ${predicted}.${cause ? ` ${cause.message}` : ''}`;
      add({ kind: 'other-type', column, predicted, arrived, message }, cause);
    }
  });
  const missing = differences.filter(({ kind }) => kind === 'missing-column');
  const knowsOwnColumns = !route.recording && plan.rows.updates !== 'unknown';
  const matched = new Set(places);
  listed.columns.forEach(({ name: column, type: arrived }, at) => {
    if (matched.has(at) || (!knowsOwnColumns && column.startsWith('_'))) return;
    const twin = missing.find(({ predicted = '' }) => isListedAs(route.to, predicted, arrived));
    const message = plan.whole.columns.some((own) => own.name.toLowerCase() === column.toLowerCase())
      ? 'It is left out of replication, but the destination has it.'
      : `The source has no such column. It may be left over from a rename${twin ? ` to ${twin.column}` : ' or a drop'}, and old rows may have their values only here.`;
    add({ kind: 'extra-column', column, arrived, message });
  });
  return { differences, untyped };
}

const placeOf = ({ table, column }: StructureDifference): string => `${table}\0${column}`;

/** Tries each other value of each setting, and gives the one that ends a difference and leaves the fewest others. */
function explainingSettings(
  subject: VerifySubject,
  tables: readonly VerifiedTable[],
  listed: readonly ListedTable[],
  found: readonly StructureDifference[],
): Map<string, SettingChoice> {
  const names = new Set(found.map(({ table }) => table));
  const current = allSettings(subject.route);
  const settled = tables
    .filter(({ name }) => !names.has(name))
    .map(({ plan: { table } }) => ({ schema: table.schema, table: table.name }));
  const narrowed = {
    ...subject,
    choices: { ...subject.choices, leftOut: [...(subject.choices?.leftOut ?? []), ...settled] },
  };
  const trials = (names.size ? settingsOn(subject.route) : []).flatMap(({ name, choices = [], scope }) =>
    choices
      .filter((value) => value !== current[name] && scope !== 'column')
      .map((value) => {
        const tried = verifiedTables({ ...narrowed, route: withSetting(subject.route, { name, value }) });
        const left = tried.flatMap((own) => compareTable(own, listed).differences);
        return {
          setting: { name, value },
          left: new Set(left.map(placeOf)),
          lost: new Set(left.filter(({ column }) => column === undefined).map(({ table }) => table)),
        };
      }),
  );
  trials.sort((a, b) => a.left.size - b.left.size);
  return new Map(
    found.flatMap((difference) => {
      const trial = trials.find(({ left, lost }) => !left.has(placeOf(difference)) && !lost.has(difference.table));
      return trial ? [[placeOf(difference), trial.setting]] : [];
    }),
  );
}

/** Compares the destination's tables and columns with those that we predict. */
export function verifyStructure(given: VerifySubject, listed: readonly ListedTable[]): StructureVerification {
  const subject = { ...given, listed: undefined };
  const tables = verifiedTables(subject);
  const results = tables.map((table) => compareTable(table, listed));
  const found = results.flatMap(({ differences }) => differences);
  const open = found.filter(({ cause }) => cause === null);
  const settings = explainingSettings(subject, tables, listed, open);
  const untyped = results.flatMap((result) => result.untyped);
  return {
    unexplained: open.length,
    verdict: worst(found.map(({ verdict = 'exact' }) => ({ verdict }))),
    differences: [
      ...open.map((own) => ({ ...own, setting: settings.get(placeOf(own)) })),
      ...found.filter(({ cause }) => cause !== null),
    ],
    compared: {
      tables: tables.length,
      columns: tables.reduce((sum, { columns }) => sum + columns.length, 0) - untyped.length,
    },
    notCompared: untyped.length ? [`We predict no type for ${listOf(untyped)}.`] : [],
  };
}
