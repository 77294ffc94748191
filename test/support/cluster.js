import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { BIN } from './cli.js';
import { hasPrograms } from './programs.js';

export const hasRedis = hasPrograms('redis-server');

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a program, and waits until its output shows that it is ready. */
export function start(program, args, ready, cwd) {
  const child = spawn(program, args, { cwd });
  const ended = once(child, 'exit');
  const stop = async (signal = 'SIGKILL') => {
    child.kill(signal);
    return (await ended)[0];
  };
  let output = '';
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        output += text;
        if (ready.test(output)) resolve({ stop, pid: child.pid });
      });
    }
    ended.then(() => reject(new Error(`${program} ended: ${output}`)));
  });
}

/** A Redis server on loopback that saves nothing, and workers of one thread each in `folder`. */
export async function startCluster(folder, workerCount, workerOptions = []) {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const startRedis = () =>
    start('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', ''], /Ready to accept/, folder);
  const startWorker = (address) =>
    start(
      process.execPath,
      [BIN, 'worker', '--cluster', address, '--threads', '1', ...workerOptions],
      /working/,
      folder,
    );
  let redis = await startRedis();
  const workers = await Promise.all(Array.from({ length: workerCount }, () => startWorker(url)));
  return {
    url,
    workers,
    async addWorker(address = url) {
      workers.push(await startWorker(address));
      return workers.at(-1);
    },
    async restartRedis() {
      await redis.stop();
      redis = await startRedis();
    },
    stop: () => Promise.all([...workers, redis].map((process) => process.stop())),
  };
}
