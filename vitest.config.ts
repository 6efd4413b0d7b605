import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.{ts,tsx}', '{e2e,against-redis}/**/*.test.ts'],
    // The engine keeps no global state, so files can share a worker and load it once.
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 60_000,
  },
});
