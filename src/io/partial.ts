// Unfinished work lies beside its target, under a name that says which process began it and when. So a later run
// can tell what a killed run left from what a rival is still writing.
import { readdir, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { checksumOf } from '../kernels/checksum.ts';

const ENDING = /^\.(?:([\da-z]+)-(\d+)-([\da-z]+)-)?[\da-f]{8}\.partial$/;
/** Another machine's process cannot be asked, so its work must have lain still for this long. */
const IDLE_MILLISECONDS = 3_600_000;
/** A folder this full is listed only once, or filling it would take quadratic time. */
const CROWD = 1000;
const crowded = new Set<string>();

const thisMachine = (): string => checksumOf(Buffer.from(hostname())).toString(36);

function isRunning(pid: number, since: number): boolean {
  // In a container, each run may get the same number.
  if (pid === process.pid) return since >= Date.now() - 1000 * process.uptime();
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

async function isAbandoned(path: string, [, machine, pid, since]: string[]): Promise<boolean> {
  if (machine === undefined) return true;
  if (machine === thisMachine()) return !isRunning(Number(pid), Number.parseInt(since, 36));
  return Date.now() - (await stat(path)).mtimeMs > IDLE_MILLISECONDS;
}

async function removeAbandoned(target: string): Promise<void> {
  const [folder, own] = [dirname(target), basename(target)];
  if (crowded.has(folder)) return;
  const names = await readdir(folder);
  if (names.length > CROWD) crowded.add(folder);
  for (const name of names) {
    const ending = name.startsWith(own) && ENDING.exec(name.slice(own.length));
    const path = join(folder, name);
    if (ending && (await isAbandoned(path, ending))) await rm(path, { recursive: true, force: true });
  }
}

/** A new name for unfinished work on `target`. What killed runs left under such names is removed, if it can be. */
export async function partialPath(target: string): Promise<string> {
  await removeAbandoned(target).catch(() => {});
  const owner = [thisMachine(), process.pid, Date.now().toString(36)].join('-');
  return `${target}.${owner}-${crypto.randomUUID().slice(0, 8)}.partial`;
}
