import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';

/** A temporary folder for one test file. `path()` and `file(contents)` make up a new name when given none. */
export function scratchFolder() {
  const root = mkdtempSync(join(tmpdir(), 'halvec-test-'));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  let count = 0;
  const path = (name = `item-${count++}`) => join(root, name);
  const file = (contents, name) => {
    const target = path(name);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, contents);
    return target;
  };
  return { root, path, file };
}
