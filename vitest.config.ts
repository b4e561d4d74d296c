import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['lib/tools/all.ts'],
    // Each file may hold a database engine of a gigabyte or more.
    maxWorkers: 2,
    // Many tests start a real database engine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
