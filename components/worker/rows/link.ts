import { packCatalog } from '../../../lib/links/catalog';
import type { Link } from '../../../lib/links/fragment';
import { sharedRows } from '../../../lib/links/rows-state';
import type { Job } from '../protocol';
import { type RowsSource, readPasted, textOf } from './source';

export async function handle(source: RowsSource, job: Job): Promise<Link> {
  const { route, timeZone } = source;
  const { table, reading } = await readPasted(source, job);
  const text = sharedRows(await textOf(source.text, job), table, reading);
  const catalog = packCatalog({ from: route.from, types: [], tables: [table] });
  return { screen: 'rows', state: { text, catalog, route, timeZone } };
}
