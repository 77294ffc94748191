import { availableParallelism } from 'node:os';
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

/** One process runs many files, so src/ is loaded once. Node loads it, since Vite makes each import a slow getter. */
const sharing = {
  isolate: false,
  server: { deps: { external: [/\/src\/.*\.ts$/] } },
  execArgv: ['--import', './scripts/run-sources.js', '--max-semi-space-size=64'],
};

export default defineConfig({
  test: {
    globalSetup: ['test/support/environment.js', 'test/support/build.js'],
    // Many tests wait for a server or a timer.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    projects: [
      { test: { ...common, ...sharing, name: 'shared', include: ['test/**/*.test.js'], exclude: MOCKING } },
      { test: { ...common, name: 'mocking', include: MOCKING } },
    ],
  },
});
