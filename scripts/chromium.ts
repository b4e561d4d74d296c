import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function onPath(names: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The Chromium named by TYPEATLAS_CHROMIUM or found on PATH. Undefined leaves the choice to Playwright. */
export function findChromium(): string | undefined {
  return process.env.TYPEATLAS_CHROMIUM || onPath(['chromium', 'chromium-browser', 'google-chrome']);
}

/** The Firefox named by TYPEATLAS_FIREFOX or found on PATH, if there is one. */
export function findFirefox(): string | undefined {
  return process.env.TYPEATLAS_FIREFOX || onPath(['firefox-esr', 'firefox']);
}
