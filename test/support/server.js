import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { BIN } from './cli.js';

/** Runs `halvec serve` on a free loopback port. `stop` resolves to its exit status. */
export async function spawnServerIn(cwd, args) {
  const child = spawn(process.execPath, [BIN, 'serve', ...args, '--port', '0', '--json'], { cwd });
  const exit = once(child, 'close').then(([status]) => status);
  let errors = '';
  child.stderr.on('data', (chunk) => {
    errors += chunk;
  });
  const stop = (signal = 'SIGTERM') => {
    child.kill(signal);
    return exit;
  };
  for await (const line of createInterface(child.stdout))
    return { ...JSON.parse(line), pid: child.pid, stop, stderr: () => errors };
  await exit;
  throw new Error(errors);
}

export const spawnServer = (...args) => spawnServerIn('.', args);
