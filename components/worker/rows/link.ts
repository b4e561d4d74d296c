import { packCatalog } from '../../../lib/links/catalog';
import type { Link } from '../../../lib/links/fragment';
import { sharedRows } from '../../../lib/links/shared-rows';
import type { Job } from '../protocol';
import type { RowsSource } from './grid-source';
import { tablesOf, textOf } from './source';

export async function handle(source: RowsSource, job: Job): Promise<Link> {
  const { route, timeZone, choices } = source;
  const tables = tablesOf(source);
  const [table] = tables;
  const text = sharedRows(await textOf(source.text, job), table, tables);
  const catalog = packCatalog({ from: route.from, types: [], tables: [table] });
  return { screen: 'rows', state: { text, catalog, route, timeZone, choices } };
}
