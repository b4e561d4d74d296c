import '../lib/tools/all';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { Document } from '../components/reference/Document';
import { referencePages } from '../components/reference/pages';
import { filesIn } from './files';

function sitemap(addresses: readonly string[]): string {
  const entries = addresses.map((address) => createElement('url', { key: address }, createElement('loc', {}, address)));
  const root = createElement('urlset', { xmlns: 'http://www.sitemaps.org/schemas/sitemap/0.9' }, entries);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${renderToStaticMarkup(root)}\n`;
}

/** Writes the reference pages into the exported site. With the site's public `address`, it writes a sitemap too. */
export function buildReference(site: string, address?: string): void {
  const home = address ? new URL(address.replace(/\/?$/, '/')).href : undefined;
  const addressOf = (file: string): string => `${home}reference/${file === 'index.html' ? '' : file}`;
  const styles = filesIn(site).filter((file) => file.startsWith('_next/') && file.endsWith('.css'));
  const folder = join(site, 'reference');
  mkdirSync(folder, { recursive: true });
  copyFileSync('components/reference/reference.css', join(folder, 'reference.css'));
  const pages = referencePages();
  for (const page of pages) {
    const html = renderToStaticMarkup(
      createElement(Document, { page, styles, canonical: home && addressOf(page.file) }),
    );
    writeFileSync(join(folder, page.file), `<!DOCTYPE html>${html}`);
  }
  if (home) writeFileSync(join(site, 'sitemap.xml'), sitemap([home, ...pages.map(({ file }) => addressOf(file))]));
}
