import { defineConfig } from 'vitest/config';
import { LongestFirst } from './test/support/sequencer.js';

/** A test that replaces a module needs a process that has not loaded it. */
const MOCKING = ['test/io/atomic.test.js'];

const common = {
  setupFiles: ['test/support/seed.js'],
  testTimeout: 120_000,
  hookTimeout: 120_000,
  restoreMocks: true,
  unstubEnvs: true,
};

export default defineConfig({
  test: {
    globalSetup: ['test/support/environment.js', 'test/support/build.js'],
    maxWorkers: '100%',
    sequence: { sequencer: LongestFirst },
    projects: [
      // One process runs many files, so src/ is loaded and compiled once.
      {
        test: { ...common, name: 'shared', include: ['test/**/*.test.js'], exclude: MOCKING, isolate: false },
      },
      { test: { ...common, name: 'mocking', include: MOCKING } },
    ],
  },
});
