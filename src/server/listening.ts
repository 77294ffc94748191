import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { HalvecError } from '../base/errors.ts';
import { afterAccepting, noteConnection } from '../vectors/turns.ts';

const MILLISECONDS_TO_FINISH = 1000;

const LISTENING_PROBLEMS: Record<string, string> = {
  EADDRINUSE: 'the port is in use. Choose another with `port`, or any free one with `port: 0`.',
  EACCES: 'this user may not open the port. Choose one above 1023 with `port`.',
  EADDRNOTAVAIL: 'this is not an address of this machine. Check `host`.',
  ENOTFOUND: 'no such host. Check `host`.',
};

export async function listen(port: number, host: string): Promise<Server> {
  const http = createServer().on('connection', noteConnection);
  try {
    await once(http.listen(port, host), 'listening');
    return http;
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new HalvecError(`cannot listen on ${host}:${port}: ${LISTENING_PROBLEMS[code] ?? message}`);
  }
}

export function answerWith(app: Hono, http: Server): void {
  // By default the adapter would replace the global Request and Response of the program that called.
  const answer = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  http.on('request', (request, response) =>
    afterAccepting(() => {
      if (!request.destroyed) answer(request, response);
    }),
  );
}

export async function stop(http: Server): Promise<void> {
  const deadline = setTimeout(() => http.closeAllConnections(), MILLISECONDS_TO_FINISH);
  await new Promise((closed) => http.close(closed));
  clearTimeout(deadline);
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export const isLoopback = (address: string): boolean =>
  LOOPBACK.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');

const LOCAL_HOST = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d+)?$/i;

/**
 * Whether a Host header names this machine. A web page can point its own domain at 127.0.0.1, but it cannot
 * change the name that the browser sends. Any port will do, for the sake of tunnels.
 */
export const isLocalHost = (header: string | undefined): boolean => LOCAL_HOST.test(header ?? '');
