import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, open } from './fixtures';

export const SHOP = `CREATE TYPE mood AS ENUM ('sad', 'glad');
CREATE DOMAIN grade AS numeric(3,1);
CREATE TABLE customers (
  id bigint PRIMARY KEY,
  name text NOT NULL DEFAULT 'secret-default',
  born date NOT NULL,
  visits integer,
  feeling mood NOT NULL
);
COMMENT ON TABLE customers IS 'secret-comment';
CREATE TABLE events (happened timestamptz NOT NULL, score smallint);
CREATE FUNCTION hello() RETURNS text LANGUAGE sql AS $$ SELECT 'secret-body' $$;
COPY customers (id, name, born, feeling) FROM stdin;
1\tsecret-row\t1965-01-01\tglad
\\.
`;

export const NULLS = 'NULL becomes 0';

export const editor = (page: Page, name = 'Schema') => page.getByRole('textbox', { name, exact: true });
export const summary = (page: Page) => page.getByRole('status', { name: 'Summary' });
export const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });
export const tab = (page: Page, name) => page.getByRole('tab', { name }).click();

export const cause = (page: Page, title, section = 'Needs a decision') =>
  page.getByRole('region', { name: section }).getByRole('listitem').filter({ hasText: title });

export async function paste(page: Page, text, name = 'Schema') {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await editor(page, name).focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+v');
}

export async function review(page: Page, text = SHOP) {
  await open(page, 'schema');
  await paste(page, text);
  await expect(summary(page)).toBeVisible();
}

export function openFiles(page: Page, files: Record<string, string | Buffer>) {
  return page
    .getByRole('group', { name: 'Schema editor' })
    .getByLabel('Open files…')
    .setInputFiles(Object.entries(files).map(([name, text]) => ({ name, mimeType: '', buffer: Buffer.from(text) })));
}

export async function copied(page: Page, name) {
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => navigator.clipboard.writeText(''));
  // The word shows only briefly, so the page itself watches for it.
  const said = page.waitForFunction(() => document.body.textContent.includes('Copied.'));
  await button(page, name).click();
  await said;
  await expect.poll(read).not.toBe('');
  return read();
}

export async function saved(page: Page, name) {
  const download = page.waitForEvent('download');
  await button(page, name).click();
  return readFileSync(await (await download).path(), 'utf8');
}
