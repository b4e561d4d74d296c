import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { filesIn } from '../scripts/files';

/** Each may import from those before it. */
const LAYERS = [
  'model',
  'sources',
  'rows',
  'rules',
  'encodings',
  'destinations',
  'tools',
  'answers',
  'review',
  'probe',
  'verify',
  'links',
];
const layerOf = (path) => LAYERS.indexOf(path.split('/')[0]);

const imports = filesIn('lib').flatMap((file) =>
  [
    ...readFileSync(join('lib', file), 'utf8').matchAll(
      /(?:^import .*|^export .*|^\}) from '([^']+)'|import\('([^']+)'/gm,
    ),
  ].map(([, plain, lazy]) => ({ file, target: plain ?? lazy })),
);
const own = imports
  .filter(({ file, target }) => target.startsWith('.') && file !== 'index.ts')
  .map(({ file, target }) => ({ file, target: relative('lib', join('lib', dirname(file), target)) }));

test('imports in the core point one way', () => {
  expect(own.length).toBeGreaterThan(500);
  expect(own.filter(({ file, target }) => target.startsWith('..') || layerOf(target) > layerOf(file))).toEqual([]);
});

test('the core imports neither Node nor React', () => {
  expect(imports.filter(({ target }) => /^(?:node:|react|next)/.test(target))).toEqual([]);
});

test('no tool imports from another', () => {
  const toolOf = (path) => /^tools\/([^/]+)\//.exec(path)?.[1];
  expect(own.filter(({ file, target }) => toolOf(file) && toolOf(target) && toolOf(file) !== toolOf(target))).toEqual(
    [],
  );
});

test.each(['type', 'schema'])('the command %s cannot start Postgres', async (command) => {
  const { metafile } = await build({
    entryPoints: [`cli/commands/${command}.ts`],
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    write: false,
    metafile: true,
  });
  const packages = Object.values(metafile.outputs).flatMap((output) => output.imports.map(({ path }) => path));
  expect(packages).toContain('libpg-query');
  expect(packages.filter((name) => name.includes('pglite'))).toEqual([]);
});
