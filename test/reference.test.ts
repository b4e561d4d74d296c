import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { countingQuery, searchFor } from '../components/reference/hazard-page';
import { matrixRows } from '../lib/answers/matrix';
import { listRoutes } from '../lib/answers/routes';
import { readFragment } from '../lib/links/fragment';
import { readMatrixState } from '../lib/links/matrix-schema';
import { HAZARD_IDS, HAZARDS, hazardExamples } from '../lib/rules/hazards';
import { parseSourceType } from '../lib/sources/registry';
import { buildReference } from '../scripts/build-reference';
import { filesIn } from '../scripts/files';
import { licenceNotices } from '../scripts/licences';
import { scratchFolder } from './support/cli';
import { openOracle } from './support/postgres';

const { folder } = scratchFolder();
const pages = new Map();

beforeAll(() => {
  buildReference(folder, 'https://example.org/a&b');
  for (const file of filesIn(join(folder, 'reference')))
    if (file.endsWith('.html')) pages.set(file, readFileSync(join(folder, 'reference', file), 'utf8'));
});

test('every type, route and hazard has a page with its own title and description, and no script', () => {
  const named = (pattern) => [...pages.keys()].filter((file) => pattern.test(file)).length;
  expect(named(/^postgres-/)).toBe(matrixRows('postgres').length);
  expect(named(/^hazard-/)).toBe(HAZARD_IDS.length);
  expect(listRoutes().filter(({ tool, to }) => !pages.has(`${tool}-to-${to}.html`))).toEqual([]);
  for (const part of [/<title>(.+?)<\/title>/, /name="description" content="(.+?)"/])
    expect(new Set([...pages.values()].map((html) => part.exec(html)[1])).size).toBe(pages.size);
  expect([...pages].filter(([, html]) => /<script|undefined<|\[object /.test(html)).map(([file]) => file)).toEqual([]);
});

test('links lead to a page and an anchor that exist, or to a state that the matrix opens', () => {
  const links = new Set(
    [...pages].flatMap(([file, html]) =>
      [...html.matchAll(/<a [^>]*href="(?!https:)([^"]*)"/g)].map(([, href]) => (href[0] === '#' ? file + href : href)),
    ),
  );
  const broken = [...links].filter((href) => {
    const [path, anchor] = href.split('#');
    if (path === '../' && anchor?.startsWith('1.')) return !readMatrixState(readFragment(anchor).state);
    if (path === './' || path.startsWith('../')) return false;
    return !pages.has(path) || (anchor && !pages.get(path).includes(`id="${anchor}"`));
  });
  expect(links.size).toBeGreaterThan(5000);
  expect(broken).toEqual([]);
});

test('the page of a type answers the question for a destination', () => {
  const html = pages.get('postgres-numeric.html');
  expect(html).toContain('<h2>Postgres numeric to ClickHouse</h2>');
  expect(/<tr id="clickhouse-peerdb">.*?<\/tr>/.exec(html)[0]).toMatch(
    /Decimal\(76, 38\).*How we know.*\d{4}-\d\d-\d\d/,
  );
});

test('the sitemap lists every page under the site’s address', () => {
  const xml = readFileSync(join(folder, 'sitemap.xml'), 'utf8');
  expect(xml).toContain('<loc>https://example.org/a&amp;b/reference/postgres-numeric.html</loc>');
  expect(xml.match(/<loc>/g)).toHaveLength(pages.size + 1);
});

test('the query on each hazard’s page counts the hazard’s example in Postgres', async () => {
  const db = await openOracle();
  const missed = [];
  let counted = 0;
  for (const id of HAZARD_IDS) {
    const { type, predicate } = searchFor(HAZARDS[id]);
    const example = hazardExamples(parseSourceType('postgres', type)).find(({ hazard }) => hazard === id);
    if (!predicate || !example) continue;
    await db.exec(`DROP TABLE IF EXISTS your_table; CREATE TABLE your_table (your_column ${type})`);
    await db.query(`INSERT INTO your_table VALUES ($1::text::${type})`, [example.text]);
    const { rows } = await db.query(countingQuery(predicate));
    if (rows[0].count === 1) counted++;
    else missed.push(id);
  }
  await db.close();
  expect(missed).toEqual([]);
  expect(counted).toBeGreaterThan(50);
});

test('the notices name PostGIS and what the page bundles', () => {
  const notices = licenceNotices();
  const archive = gunzipSync(readFileSync('node_modules/@electric-sql/pglite-postgis/dist/postgis.tar.gz'));
  const [, version] = /default_version = '([\d.]+)'/.exec(archive.toString('latin1'));
  for (const name of [`PostGIS ${version}`, '@electric-sql/pglite ', 'react-dom ', '@codemirror/view ', 'libpg-query '])
    expect(notices).toContain(name);
  expect(notices).not.toContain('vitest ');
});
