import { once } from 'node:events';
import { createServer, type Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { encodingsOf } from '../api/encodings.ts';
import { type LoadOptions, loadVectors } from '../api/load-vectors.ts';
import { HalvecError, UsageError } from '../base/errors.ts';
import { startStage } from '../base/progress.ts';
import { checkInteger } from '../jobs/resources.ts';
import { createApp } from './app.ts';
import { checkOrigin, isLoopback } from './guards.ts';
import { createHandlers } from './handlers.ts';
import { loadModel } from './model.ts';
import { Spaces } from './spaces.ts';

export interface ServeOptions extends Omit<LoadOptions, 'infer'> {
  /** Spaces, vector files or models. */
  vectors?: string[];
  /** A tagger, for `POST /api/tag`. Its tuned vectors, if it has any, are served as the last space. */
  model?: string;
  /** Default: 8417. With 0, any free port. */
  port?: number;
  /** The address to listen on. Default: 127.0.0.1, which only this machine can reach. */
  host?: string;
  /** Origins whose pages may call the API, or `*`. Default: none. */
  cors?: string[];
}

export interface Server {
  url: string;
  /** The names that the API knows the spaces by. */
  spaces: string[];
  /** Stops listening, and gives requests under way a moment to finish. */
  close(): Promise<void>;
}

const MILLISECONDS_TO_FINISH = 1000;

const LISTENING_PROBLEMS: Record<string, string> = {
  EADDRINUSE: 'the port is in use. Choose another with --port, or any free one with --port 0.',
  EACCES: 'this user may not open the port. Choose one above 1023 with --port.',
  EADDRNOTAVAIL: 'this is not an address of this machine. Check --host.',
  ENOTFOUND: 'no such host. Check --host.',
};

async function stop(http: HttpServer): Promise<void> {
  const deadline = setTimeout(() => http.closeAllConnections(), MILLISECONDS_TO_FINISH);
  await new Promise((closed) => http.close(closed));
  clearTimeout(deadline);
}

/** Starts the HTTP API and the explorer. `signal` cancels the loading; `close` ends the serving. */
export async function serve(options: ServeOptions): Promise<Server> {
  const { vectors = [], model: modelPath, port = 8417, host = '127.0.0.1', cors = [], ...loading } = options;
  checkInteger('--port', port, 0, 65535);
  // Node would take an empty host for every address.
  if (!host.trim()) throw new UsageError('--host is empty. Give an address, or leave the option out.');
  if (vectors.length === 0 && modelPath === undefined) {
    throw new UsageError('name the vectors to serve, or a tagger with --model.');
  }
  const origins = cors.map(checkOrigin);
  const encodingOf = encodingsOf(loading.encoding, vectors);

  const advance = startStage(loading, 'loading', 'files', vectors.length);
  const model = modelPath === undefined ? undefined : await loadModel(modelPath);
  const spaces = new Spaces();
  for (const path of vectors) {
    await spaces.add(path, await loadVectors(path, { ...loading, encoding: encodingOf(path) }));
    advance(1);
  }
  if (model?.hasVectors && !vectors.some((path) => resolve(path) === resolve(model.path))) {
    await spaces.add(model.path, await loadVectors(model.path));
  }

  const closing = new AbortController();
  const handlers = createHandlers({ spaces, model, closing: closing.signal });
  const http = createServer();
  try {
    await once(http.listen(port, host), 'listening');
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new HalvecError(`cannot listen on ${host}:${port}: ${LISTENING_PROBLEMS[code] ?? message}`);
  }
  const { address, family, port: boundPort } = http.address() as AddressInfo;
  const app = createApp({ handlers, origins, isLocal: isLoopback(address) });
  // By default the adapter would replace the global Request and Response of the program that called.
  http.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${boundPort}`,
    spaces: spaces.all.map(({ name }) => name),
    close: () => stop(http).finally(() => closing.abort()),
  };
}
