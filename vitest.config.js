/** Tests import from src/, but pool workers and the command load dist/, so `npm test` builds first. */
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // No test measures speed; this only catches a hang.
    testTimeout: 60_000,
  },
});
