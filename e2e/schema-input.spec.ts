import { generateDump, generateSchema } from '../bench/generate';
import { expect, open, test } from './fixtures';
import { button, editor, openFiles, paste, review, SHOP, saved, summary, tab } from './schema-support';

test('migrations are read in their natural order, and a problem leads to its line', async ({ page }) => {
  await open(page, 'schema');
  await button(page, 'Review an example').click();
  await openFiles(page, {
    'V10__rename.sql': 'ALTER TABLE t RENAME b TO c;\n\nCREATE TABEL oops ();',
    'V2__add.sql': 'ALTER TABLE t ADD b int;',
    'V1__start.sql': 'CREATE TABLE t (a int PRIMARY KEY);',
    'V3__wide.sql': Buffer.from('\ufeffSELECT 1', 'utf16le'),
  });
  await expect(page.getByRole('main').getByRole('alert')).toContainText('V3__wide.sql is not UTF-8');
  await tab(page, 'Columns');
  await expect(page.getByRole('rowheader')).toHaveText(['t.a', 't.c']);
  await button(page, 'V10__rename.sql, line 3').click();
  await expect(editor(page)).toBeFocused();
  await page.keyboard.type('-- ');
  await expect(page.getByText('syntax error')).toHaveCount(0);
  await page.keyboard.press('Tab');
  await expect(editor(page)).not.toBeFocused();
  await button(page, 'Remove V10__rename.sql').click();
  await expect(page.getByRole('rowheader')).toHaveText(['t.a', 't.b']);

  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(['ALTER TABLE t RENAME a TO id;'], 'V1.1__key.sql'));
    return data;
  });
  await editor(page).dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('rowheader')).toHaveText(['t.id', 't.b']);
  await expect(page.getByRole('list', { name: 'Files' })).toHaveText(/V1__start.*V1\.1__key.*V2__add/);
});

test('undo files are marked, and only files outside a tool’s order can be moved', async ({ page }) => {
  await open(page, 'schema');
  await openFiles(page, {
    '10_c.up.sql': 'ALTER TABLE t RENAME b TO c;',
    '2_b.down.sql': 'ALTER TABLE t DROP b;',
    '2_b.up.sql': 'CREATE TABLE t (b int PRIMARY KEY);',
    'more.sql': 'ALTER TABLE t ADD d int;',
  });
  const files = page.getByRole('list', { name: 'Files, in the order they are read' }).getByRole('listitem');
  await expect(files).toHaveText([/2_b.up/, /10_c.up/, /more/, /2_b.down.sql\s*not run/]);
  await expect(page.getByRole('button', { name: /^Read .* earlier$/ })).toHaveCount(1);
  await tab(page, 'Columns');
  await expect(page.getByRole('rowheader')).toHaveText(['t.c', 't.d']);
  await button(page, 'Read more.sql earlier').click();
  await expect(files).toHaveText([/2_b.up/, /more/, /10_c.up/, /2_b.down/]);
});

test('a failed download of the parser is retried, and only an edit reads again', async ({ page, context, watch }) => {
  watch.expectedErrors.push(/Failed to load resource/);
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.reads = 0;
    Worker.prototype.postMessage = function (message) {
      if (message.name === 'schemaRead') window.reads++;
      post.call(this, message);
    };
  });
  await context.route('**/*.wasm', (route) => route.abort(), { times: 1 });
  await open(page, 'schema');
  await paste(page, SHOP);
  await button(page, 'Try again').click();
  await button(page, 'Apply PEERDB_NULLABLE=true').click();
  await page.getByLabel('Tool', { exact: true }).selectOption('Artie');
  await tab(page, 'Destination DDL');
  await expect(editor(page, 'The destination DDL')).toHaveValue(/Artie/);
  expect(await page.evaluate(() => window.reads)).toBe(2);
});

test('20,000 columns stay out of the page, answer to the keyboard, and are shared as a file', async ({ page }) => {
  await review(page, generateSchema(20_000));
  await expect(summary(page)).toContainText('20,000 columns');
  await tab(page, 'Columns');
  await page.getByRole('rowheader').first().getByRole('button').focus();
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowUp');
  const focused = page.locator('tr:focus-within');
  await expect(focused).toHaveAttribute('aria-rowindex', '20000');
  await expect(focused).toBeInViewport();
  expect(await page.getByRole('row').count()).toBeLessThan(60);
  await page.keyboard.press('Enter');
  await expect(button(page, 'Leave out')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(focused).toHaveAttribute('aria-rowindex', '20000');

  await tab(page, 'Scope');
  expect(await page.getByRole('checkbox').count()).toBeLessThan(100);
  const tables = page.getByRole('group', { name: 'tables' });
  await button(tables, 'None').click();
  await tables.getByRole('checkbox').first().check();
  await expect(summary(page)).toContainText(/ 1 table and/);
  await button(page, 'Share').click();
  await expect(page.getByText('too long for many chats')).toBeVisible();
  expect(JSON.parse(await saved(page, 'Saved review')).choices.only).toHaveLength(1);
});

test('a dump too long to edit is still read in full, and outlives a reload', async ({ page }) => {
  await open(page, 'schema');
  await paste(page, `${generateDump(6_000_000, 'copy', 200)}\nCREATE TABEL last ();`);
  await expect(page.getByText('Too long to edit here')).toBeVisible();
  await expect(summary(page)).toContainText('200 columns');
  await button(page, /^Line \d+$/).click();
  await expect(editor(page)).toHaveValue(/^\d+\tCREATE TABEL last/);

  await page.waitForFunction(() => sessionStorage.getItem('typeatlas.schema.files.large'));
  const kept = await page.evaluate(async () => {
    const responses = await (await caches.open('typeatlas work')).matchAll();
    return Promise.all(responses.map(async (response) => (await response.text()).includes('CREATE TABLE')));
  });
  expect(kept, 'one copy is on disk, and it is not readable').toEqual([false]);
  await page.reload();
  await expect(summary(page)).toContainText('200 columns');
});

test('work that the browser refuses to keep is named, also on another screen', async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await review(page);
  await page.getByRole('link', { name: 'Matrix', exact: true }).click();
  await expect(page.getByRole('searchbox', { name: 'Search types' })).toBeVisible();
  await expect(page.getByText('will not keep your work under Schema, so a reload would lose it')).toBeVisible();
});
