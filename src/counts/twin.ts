// Opening a LevelDB locks it and writes to its folder. A twin can be opened in its place: it is made of links to the
// tables, which never change, and copies of the few other files.
import { copyFile, mkdir, readdir, symlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';

export async function makeTwin(path: string, twin: string): Promise<void> {
  await mkdir(twin, { recursive: true });
  // Closing a copy of LOCK would release a lock that this process holds on it.
  for (const name of (await readdir(path)).filter((name) => !/^LO(CK|G)/.test(name))) {
    const [from, to] = [resolve(path, name), join(twin, name)];
    // Windows lets few users make links.
    await (name.endsWith('.ldb') ? symlink(from, to).catch(() => copyFile(from, to)) : copyFile(from, to));
  }
}
