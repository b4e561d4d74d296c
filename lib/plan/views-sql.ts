import { routeName } from '../answers/routes';
import { readBackDialect, SQL_DESTINATIONS } from '../destinations/read-back/dialects';
import { destinationOf } from '../destinations/registry';
import { sqlComment } from '../review/exports/escape';
import { definitionName } from '../review/name-rules';
import { cutToBytes } from '../text';
import { currentRowsSql, whyNoCurrentRows } from '../tools/current-rows';
import type { DeployedTable, Deployment } from './deployment';

/** Postgres's limit, which is the lowest of all destinations. */
const NAME_BYTES = 63;

/** Gives each table's view a name that no table or other view has. */
function viewNamer(tables: readonly DeployedTable[], to: string): (table: DeployedTable) => string {
  const keyOf = (schema: string | undefined, name: string): string => `${schema}\0${name}`.toLowerCase();
  const taken = new Set(tables.map(({ definition }) => keyOf(definition.schema, definition.name)));
  return ({ definition: { schema, name } }) => {
    const word = to === 'snowflake' && name === name.toUpperCase() ? '_CURRENT' : '_current';
    const named = (suffix: string): string => cutToBytes(name, NAME_BYTES - suffix.length) + suffix;
    let view = named(word);
    for (let number = 2; taken.has(keyOf(schema, view)); number++) view = named(`${word}_${number}`);
    taken.add(keyOf(schema, view));
    return view;
  };
}

function whyNoView(deployed: DeployedTable, to: string): string | undefined {
  const { table, rows, definition } = deployed;
  if (rows.updates === 'unknown') return 'We don’t know how the tool stores updates.';
  if (!table.columns.some((_, at) => definition.columns[at]?.type)) return 'It has no column of a known type.';
  if (to === 'postgres' && rows.updates === 'replaced' && typeof rows.deletes === 'string')
    return 'It holds one version of each row, and a view would stop the tool from replacing or altering it.';
  return whyNoCurrentRows({ table, plan: deployed, to });
}

function createView(name: string, select: string | undefined, to: string): string {
  if (to === 'sqlserver') return `CREATE OR ALTER VIEW ${name} AS\n${select};\nGO`;
  return `CREATE OR REPLACE VIEW ${name} AS\n${select}${to === 'redshift' ? '\nWITH NO SCHEMA BINDING' : ''};`;
}

function deleteNotes({ rows: { deletes } }: DeployedTable): string[] {
  if (deletes === 'ignored') return ['The tool does not replicate deletes, so deleted rows remain.'];
  return deletes === 'unknown' ? ['We don’t know whether deletes arrive, so deleted rows may remain.'] : [];
}

function viewSql(deployed: DeployedTable, name: string, to: string): string {
  const { table, definition } = deployed;
  const reason = whyNoView(deployed, to);
  if (reason)
    return [`${definitionName(definition)} has no view. ${reason}`, ...deleteNotes(deployed)]
      .map(sqlComment)
      .join('\n');
  const { quote } = readBackDialect(to);
  const columns = definition.columns.slice(0, table.columns.length);
  const select = columns.filter(({ type }) => type !== null).map((column) => quote(column.name));
  const unsure = columns.filter(({ type }) => type === null).map((column) => column.name);
  const notes = [
    ...deleteNotes(deployed),
    ...(unsure.length ? [`These columns may not arrive, so the view does not have them: ${unsure.join(', ')}.`] : []),
  ];
  const view = [definition.schema ?? [], name].flat().map(quote).join('.');
  return [...notes.map(sqlComment), createView(view, currentRowsSql({ table, plan: deployed, to, select }), to)].join(
    '\n',
  );
}

export const hasViews = (to: string): boolean => SQL_DESTINATIONS.includes(to);

/** Whether our tests run such views on the real destination, as a sentence. */
export function viewsRun(to: string): string {
  const { name } = destinationOf(to);
  if (!hasViews(to)) return `${name} is not read with SQL, so there are no views, and the file was not run.`;
  return readBackDialect(to).tested ? `We ran views like these on ${name}.` : `This SQL was not run on ${name}.`;
}

/** A view of each table's current rows, for the destination. */
export function viewsSql({ review: { route }, tables, replicated }: Deployment): string {
  const { to } = route;
  const head = [`${routeName(route)}: views of each table’s current rows.`, viewsRun(to)];
  if (!hasViews(to)) return `${head.map(sqlComment).join('\n')}\n`;
  head.push('Run it in the destination once the first copy has arrived, and again after columns change.');
  const nameOf = viewNamer(tables, to);
  const views = replicated.map((table) => viewSql(table, nameOf(table), to));
  return `${[head.map(sqlComment).join('\n'), ...views].join('\n\n')}\n`;
}
