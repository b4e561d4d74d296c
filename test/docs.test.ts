import { exec } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { filesIn } from '../scripts/files';
import { scratchFolder } from './support/cli';

// A block whose language is followed by a name is a file for the page's commands. `console` blocks are run, and so is
// the library's example.

const PAGES = ['README.md', ...filesIn('docs').flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : []))];
const TSX = resolve('node_modules/.bin/tsx');
const { file, folder } = scratchFolder();
mkdirSync(file('bin'));
chmodSync(file('bin/typeatlas', `#!/bin/sh\nexec "${TSX}" "${resolve('cli/main.ts')}" "$@"\n`), 0o755);
const env = { ...process.env, PATH: file('bin') + delimiter + process.env.PATH };
const shell = async (command) => (await promisify(exec)(command, { cwd: folder, env })).stdout;

const blocksOf = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/^```(\w+) ?(.*)\n([\s\S]*?)^```/gm)].map(([, language, name, text]) => ({
    language,
    name,
    text,
  }));

/** A line of `…` stands for any lines. */
function pattern(lines) {
  const parts = lines.map((line) =>
    line === '…' ? '(?:.*\\n)*?' : `${line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}\\n`,
  );
  return new RegExp(`^${parts.join('')}$`);
}

describe.each(PAGES)('%s', (page) => {
  const blocks = blocksOf(page);
  const commands = blocks
    .filter(({ language }) => language === 'console')
    .flatMap(({ text }) => text.split(/^\$ /m).slice(1))
    .map((text) => text.trimEnd().split('\n'))
    .map(([command, ...output]) => [command, output]);

  beforeAll(() => {
    for (const { language, name, text } of blocks) if (name && /^(?:sql|csv)$/.test(language)) file(name, text);
  });

  test('its links lead to files and headings that exist', () => {
    const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const headings = () =>
        [...readFileSync(target, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
          title
            .toLowerCase()
            .replace(/[^\w -]/g, '')
            .replaceAll(' ', '-'),
        );
      return !existsSync(target) || (anchor && !headings().includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  test.each(commands)('$ %s', async (command, output) => {
    expect(await shell(command)).toMatch(pattern(output));
  });
});

test('the library’s example prints what its page says', async () => {
  const blocks = blocksOf('docs/command-line.md');
  file(
    'example.mts',
    blocks
      .find(({ language }) => language === 'ts')
      .text.replace("'typeatlas'", JSON.stringify(resolve('lib/index.ts'))),
  );
  expect(await shell(`"${TSX}" example.mts`)).toBe(blocks.find(({ name }) => name === 'output').text);
});

test('the example of a tool is made of that tool’s own lines', () => {
  const [{ name, text }] = blocksOf('docs/adding-a-tool.md');
  const lines = readFileSync(name, 'utf8').split('\n');
  expect(text.split('\n').filter((line) => !lines.includes(line))).toEqual([]);
});
