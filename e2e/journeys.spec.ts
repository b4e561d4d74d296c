// The user's path, in Chromium and in Firefox. Puppeteer drives them, since Playwright cannot drive an ordinary Firefox.

import { test as base, chromium, expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findChromium, findFirefox } from '../scripts/chromium';

const SCHEMA = 'CREATE TABLE invoices (id bigint PRIMARY KEY, total numeric, deleted_at timestamptz);';

const BROWSERS = {
  Chromium: { browser: 'chrome', executablePath: findChromium() ?? chromium.executablePath(), args: ['--no-sandbox'] },
  Firefox: { browser: 'firefox', executablePath: findFirefox() },
};

/** Polls for the text of all that matches a selector. */
const textOf = (tab, selector) =>
  expect.poll(() => tab.$$eval(selector, (found) => found.map((node) => node.textContent).join('\n')).catch(() => ''), {
    timeout: 90_000,
  });

const click = (tab, selector, text) => tab.locator(`${selector}::-p-text(${text})`).click();

const isReady = (tab) => tab.waitForSelector('main[aria-busy="false"]');

/** Puppeteer's `fill` clears a field without an event, so a render before its first key would bring the old text back. */
async function type(tab, name, text, role = 'textbox') {
  await tab.locator(`::-p-aria([name="${name}"][role="${role}"])`).click();
  await tab.keyboard.down('Control');
  await tab.keyboard.press('a');
  await tab.keyboard.up('Control');
  await tab.keyboard.type(text);
}

for (const [name, options] of Object.entries(BROWSERS)) {
  const test = base.extend({
    tab: async ({ baseURL, viewport }, use) => {
      const browser = await puppeteer.launch({ ...options, defaultViewport: viewport });
      const tab = await browser.newPage();
      await tab.goto(baseURL);
      await isReady(tab);
      await use(tab);
      await browser.close();
    },
  });

  test.describe(name, () => {
    test.skip(!options.executablePath, `${name} is not installed.`);

    test('a question in the search opens its cell, whose address opens it again', async ({ tab }) => {
      await tab.locator('input[type="search"]').click();
      await tab.keyboard.type('postgres numeric to clickhouse peerdb');
      await textOf(tab, '.matrix-cell').toMatch(/^.*Decimal\(76, 38\)/);
      await tab.keyboard.press('Enter');
      await textOf(tab, 'h2').toMatch(/numeric\s*PeerDB → ClickHouse/);
      await expect.poll(() => tab.evaluate(() => location.hash)).toMatch(/^#1\.matrix\./);
      await tab.reload();
      await textOf(tab, 'h2').toMatch(/numeric\s*PeerDB → ClickHouse/);
    });

    test('a reference page answers, and leads into the explorer', async ({ tab, baseURL }) => {
      await tab.goto(`${baseURL}reference/`);
      await tab.locator('::-p-aria([name="date"][role="link"])').click();
      await textOf(tab, 'h1, h2').toContain('Postgres date to ClickHouse');
      await click(tab, '#clickhouse-peerdb a', 'Open in the explorer');
      await textOf(tab, 'h2').toMatch(/date\s*PeerDB → ClickHouse/);
    });

    test('a schema is reviewed, fixed and planned, and stays over a reload', async ({ tab }) => {
      await click(tab, 'a', 'Check my schema');
      await type(tab, 'Schema', SCHEMA);
      await textOf(tab, 'main').toContain('deleted_at IS NULL');
      await tab.locator('::-p-aria([name="Apply PEERDB_NULLABLE=true"][role="button"])').click();
      await textOf(tab, 'main').not.toContain('deleted_at IS NULL');
      await tab.reload();
      await click(tab, '[role="tab"]', 'Plan');
      await textOf(tab, '[aria-label="Readiness"]').toContain('Ready');
    });

    test('a value goes through Postgres', async ({ tab }) => {
      await click(tab, 'nav a', 'Values');
      await type(tab, 'Type', 'int[]', 'combobox');
      await type(tab, 'Value', 'ARRAY[1,NULL]');
      await textOf(tab, 'main').toContain('Read as a SQL array.');
    });

    test('a migration is checked, and a sync verified', async ({ tab }) => {
      await click(tab, 'nav a', 'Changes');
      await click(tab, 'button', 'example');
      await textOf(tab, 'main').toMatch(/old rows/i);
      await click(tab, 'nav a', 'Verify');
      await click(tab, 'button', 'Show a worked example');
      await textOf(tab, '[aria-label="Outcome"]').toContain('2 unexplained');
    });
  });
}
