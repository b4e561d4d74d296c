import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium';

const PORT = Number(process.env.TYPEATLAS_TEST_PORT ?? 4317);

// The tests run against the exported site, so build it first.
export default defineConfig({
  testDir: 'e2e',
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Starting Postgres takes several seconds on a busy machine.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    // Neither is UTC or English, so a result that leans on the viewer's machine shows.
    timezoneId: 'Asia/Kathmandu',
    locale: 'de-DE',
    // It would answer requests that the tests watch or break. A test of it allows it.
    serviceWorkers: 'block',
    launchOptions: { executablePath: findChromium() },
  },
  webServer: { command: `npx tsx cli/main.ts --port ${PORT}`, port: PORT },
});
