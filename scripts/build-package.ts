import { execSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { filesIn } from './files';

/** The source leaves extensions off its imports; a package's declarations must have them. */
function addExtensions(folder: string): void {
  for (const path of filesIn(folder).map((file) => join(folder, file))) {
    const complete = (_: string, start: string, target: string): string =>
      `${start}${target}${existsSync(join(dirname(path), `${target}.d.ts`)) ? '' : '/index'}.js`;
    writeFileSync(path, readFileSync(path, 'utf8').replace(/((?:from |import[ (])['"])(\.[^'"]*)/g, complete));
  }
}

export async function buildPackage(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  await build({
    entryPoints: { cli: 'cli/main.ts', index: 'lib/index.ts' },
    outdir: folder,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    packages: 'external',
  });
  chmodSync(join(folder, 'cli.js'), 0o755);
  execSync(`npx tsc --project scripts/tsconfig.library.json --outDir ${folder}/types`, { stdio: ['ignore', 2, 2] });
  addExtensions(join(folder, 'types'));
}
