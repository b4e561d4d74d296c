import { expect, test } from 'vitest';
import { handle } from '../../components/worker/schema/export';
import { packCatalog } from '../../lib/links/catalog';
import { catalogOf, peerdb } from './support';

const job = { progress() {}, async pause() {} };

function exportJson(tables) {
  const one = catalogOf(`CREATE TABLE t (${Array.from({ length: 100 }, (_, n) => `c${n} jsonb`)})`);
  const all = Array.from({ length: tables }, (_, n) => ({ ...one.tables[0], name: `t${n}` }));
  const catalog = JSON.stringify(packCatalog({ ...one, tables: all }));
  return handle({ catalog, route: peerdb(), choices: {}, format: 'json' }, job);
}

test('the page refuses an export over its limit, and names the command that writes it', async () => {
  expect(JSON.parse(await (await exportJson(2)).file.text()).tables).toHaveLength(2);
  await expect(exportJson(400)).rejects.toThrow(/128 MB.*typeatlas schema .* --format json/);
});
