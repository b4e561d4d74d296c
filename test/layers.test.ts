import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { TOOLS, toolOf } from '../lib/tools/registry';
import { filesIn } from '../scripts/files';

/** Each may import from those before it. */
const LAYERS = [
  'model',
  'formats',
  'sources',
  'rows',
  'rules',
  'encodings',
  'destinations',
  'tools',
  'answers',
  'review',
  'plan',
  'probe',
  'verify',
  'links',
];
const layerOf = (path) => LAYERS.indexOf(path.split('/')[0]);

const IMPORT = /(?:^import .*|^export .*|^\}) from '([^']+)'|import\('([^']+)'/gm;
const importsIn = (folder) =>
  filesIn(folder).flatMap((name) =>
    [...readFileSync(join(folder, name), 'utf8').matchAll(IMPORT)].map(([, plain, lazy]) => ({
      file: join(folder, name),
      target: plain ?? lazy,
    })),
  );
const imports = importsIn('lib').map(({ file, target }) => ({ file: relative('lib', file), target }));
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

const toolFolderOf = (path) => /^(?:lib\/)?tools\/(?!extras\/)([^/]+)\//.exec(`${path}/`.replace(/\.ts\/$/, ''))?.[1];
const isTool = (name) => TOOLS.some(({ id }) => id === name);

test('no tool imports from another', () => {
  const crossing = own.filter(({ file, target }) => {
    const [from, to] = [toolFolderOf(file), toolFolderOf(target)];
    return isTool(from) && isTool(to) && from !== to;
  });
  expect(crossing).toEqual([]);
});

test('nothing outside lib/tools imports from one tool’s folder', () => {
  const outside = ['lib', 'app', 'components', 'cli', 'bench', 'scripts']
    .flatMap(importsIn)
    .filter(({ file, target }) => !file.startsWith('lib/tools/') && target.startsWith('.'))
    .map(({ file, target }) => ({ file, target: join(dirname(file), target) }));
  expect(outside.filter(({ target }) => target.startsWith('lib/tools/')).length).toBeGreaterThan(20);
  expect(outside.filter(({ target }) => isTool(toolFolderOf(target)))).toEqual([]);
});

test.each(TOOLS)('$name is the same tool when it is loaded on demand', async ({ id, load }) => {
  expect(await load()).toBe(toolOf(id));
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

test('the list of tools loads no tool’s rules', async () => {
  const { metafile } = await build({
    entryPoints: ['lib/tools/registry.ts'],
    bundle: true,
    packages: 'external',
    format: 'esm',
    write: false,
    metafile: true,
  });
  const loaded = new Set(['lib/tools/registry.ts']);
  for (const file of loaded)
    for (const { path, kind, external } of metafile.inputs[file].imports)
      if (kind === 'import-statement' && !external) loaded.add(path);
  const ofTools = [...loaded].filter((file) => isTool(toolFolderOf(file)));
  expect(ofTools.length).toBeGreaterThan(TOOLS.length);
  // The choices of procopy's one column setting come from its table of Oracle types.
  expect(ofTools.filter((file) => !/(?:about|evidence|settings|oracle\/types)\.ts$/.test(file))).toEqual([]);
});
