// Builds the site into out/ and the command line and library into dist/. With --if-stale, only if a source has changed.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { buildPackage } from './build-package';
import { digestOf, filesIn } from './files';
import { finishSite } from './finish-site';

const FOLDERS = ['app', 'components', 'lib', 'cli', 'scripts'];
const FILES = ['package.json', 'next.config.js', 'tsconfig.json', 'public/icon.svg'];
const STAMP = 'dist/.built-from';

const digest = digestOf([...FOLDERS.flatMap((folder) => filesIn(folder).map((file) => `${folder}/${file}`)), ...FILES]);
const sources = `${digest} ${process.env.TYPEATLAS_SITE_URL ?? ''}`;
const fresh = existsSync('out/index.html') && existsSync(STAMP) && readFileSync(STAMP, 'utf8') === sources;

if (!(fresh && process.argv.includes('--if-stale'))) {
  // All progress goes to standard error: `npm pack` prints the tarball's name on standard output.
  execSync('npx next build', { stdio: ['ignore', 2, 2], env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' } });
  await finishSite('out');
  await buildPackage('dist');
  writeFileSync(STAMP, sources);
}
