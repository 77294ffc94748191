import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { explainSystemError, HalvecError, inputError } from '../../src/base/errors.ts';
import { BIN } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();

// The first limit stops the loading of modules, and the second the start of threads.
test.skipIf(process.platform === 'win32').each([26, 60])(
  'running out at %i open files is a message',
  (limit) => {
    const command = [BIN, 'build', 'corpora/text', '-o', scratch.path(), '--threads', '8', '--memory', '4G'];
    const { status, stderr } = spawnSync(
      'bash',
      ['-c', `ulimit -n ${limit}; exec "$@"`, '-', process.execPath, ...command],
      { encoding: 'utf8' },
    );
    expect(stderr).toMatch(/^([a-z ]+\n)*halvec: too many files are open\. Raise the limit [^\n]*\n$/);
    expect(status).toBe(1);
  },
);

test("LevelDB's words for it are known too, and a user's word is not taken for them", () => {
  const cause = new Error('IO error: counts/000005.ldb: Too many open files');
  expect(explainSystemError(inputError('counts', undefined, 'Delete them.', cause)).message).toMatch(
    /^too many/,
  );
  const unknown = new HalvecError('"EMFILE" is not in the vocabulary.');
  expect(explainSystemError(unknown)).toBe(unknown);
});

test.skipIf(!existsSync('/proc/self/fd'))(
  'a lookup that waits for queries holds no stored file',
  async () => {
    const run = spawn(process.execPath, [BIN, 'neighbors', 'test/space/fixtures/version-2', '--explain']);
    run.stdin.write('gato\n'.repeat(9000));
    await once(run.stdout, 'readable');
    expect(String(run.stdout.read(4))).toBe('gato');
    const held = readdirSync(`/proc/${run.pid}/fd`).map((name) =>
      readlinkSync(`/proc/${run.pid}/fd/${name}`),
    );
    run.kill();
    expect(held.filter((path) => path.includes('fixtures'))).toEqual([]);
  },
);
