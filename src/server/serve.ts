import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { encodingsOf } from '../api/encodings.ts';
import { type LoadOptions, loadVectors } from '../api/load-vectors.ts';
import { UsageError } from '../base/errors.ts';
import { startStage } from '../base/progress.ts';
import { checkInteger } from '../jobs/resources.ts';
import { createApp } from './app.ts';
import { checkOrigin, isLoopback } from './guards.ts';
import { createHandlers } from './handlers.ts';
import { answerWith, listen, stop } from './listening.ts';
import { Spaces } from './spaces.ts';
import { ServedTagger } from './tagger.ts';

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

/** Starts the HTTP API and the explorer. `signal` cancels the loading; `close` ends the serving. */
export async function serve(options: ServeOptions): Promise<Server> {
  const { vectors = [], model, port = 8417, host = '127.0.0.1', cors = [], ...loading } = options;
  checkInteger('--port', port, 0, 65535);
  // Node would take an empty host for every address.
  if (!host.trim()) throw new UsageError('--host is empty. Give an address, or leave the option out.');
  if (vectors.length === 0 && model === undefined) {
    throw new UsageError('name the vectors to serve, or a tagger with --model.');
  }
  const origins = cors.map(checkOrigin);
  const encodingOf = encodingsOf(loading.encoding, vectors);

  const advance = startStage(loading, 'loading', 'files', vectors.length);
  const tagger = model === undefined ? undefined : await ServedTagger.open(model);
  const closing = new AbortController();
  async function endWork(): Promise<void> {
    closing.abort();
    await tagger?.close();
  }
  try {
    const spaces = new Spaces();
    for (const path of vectors) {
      await spaces.add(path, await loadVectors(path, { ...loading, encoding: encodingOf(path) }));
      advance(1);
    }
    if (tagger?.hasVectors && !vectors.some((path) => resolve(path) === resolve(tagger.path))) {
      await spaces.add(tagger.path, await loadVectors(tagger.path));
    }
    const handlers = createHandlers({ spaces, tagger, closing: closing.signal });
    const http = await listen(port, host);
    const { address, family, port: boundPort } = http.address() as AddressInfo;
    answerWith(createApp({ handlers, origins, isLocal: isLoopback(address), closing: closing.signal }), http);
    return {
      url: `http://${family === 'IPv6' ? `[${address}]` : address}:${boundPort}`,
      spaces: spaces.all.map(({ name }) => name),
      close: () => stop(http).finally(endWork),
    };
  } catch (error) {
    await endWork();
    throw error;
  }
}
