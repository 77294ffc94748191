// What every test, and every command that it starts, inherits.
import { existsSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';

const IN_MEMORY = '/dev/shm';
const NEEDED_BYTES = 2 ** 31;

function hasRoom(folder) {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize >= NEEDED_BYTES;
}

export default function prepare() {
  // Node parses these at every start, and no test has a use for them.
  delete process.env.NODE_EXTRA_CA_CERTS;
  // halvec flushes what it writes, and the tests write thousands of small files.
  if (process.env.TMPDIR || !existsSync(IN_MEMORY) || !hasRoom(IN_MEMORY)) return;
  const folder = mkdtempSync(join(IN_MEMORY, 'halvec-'));
  process.env.TMPDIR = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
