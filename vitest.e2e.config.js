/** End-to-end tests, which need more than Node: Chromium, a NATS server, a C compiler, the package registry. */
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/e2e/**/*.e2e.ts'],
    // No test measures speed; this only catches a hang.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
