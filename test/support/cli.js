import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../bin/halvec.js', import.meta.url));

/** Runs the built command, and returns its `status`, `stdout` and `stderr`. */
export function halvec(args, options = {}) {
  return spawnSync(process.execPath, [BIN, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28, ...options });
}
