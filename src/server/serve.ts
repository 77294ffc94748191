import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { readTable } from '../api/load-vectors.ts';
import { UsageError } from '../base/errors.ts';
import { startStage } from '../base/progress.ts';
import { encodingsOf } from '../io/by-input.ts';
import type { Options } from '../options/index.ts';
import { readUserLists } from '../taggers/streaming/read-tagger.ts';
import { createApp } from './app.ts';
import { createHandlers } from './handlers.ts';
import { answerWith, isLoopback, listen, stop } from './listening.ts';
import { type Space, Spaces } from './spaces.ts';
import { ServedTagger } from './tagger.ts';
import { markTraining } from './training-pair.ts';

export interface Server {
  url: string;
  /** The names that the API knows the spaces by. */
  spaces: string[];
  /** Stops listening, and gives requests under way a moment to finish. */
  close(): Promise<void>;
}

/** Starts the HTTP API and the explorer. `signal` cancels the loading; `close` ends the serving. */
export async function serve(options: Options<'serve'>): Promise<Server> {
  const { vectors, model, abbreviations, overrides, port, host, cors: origins, ...loading } = options;
  if (vectors.length === 0 && model === undefined) {
    throw new UsageError('name the vectors to serve, or a tagger with `model`.');
  }
  const lists = { abbreviations, overrides };
  for (const [key, path] of Object.entries(lists))
    if (path !== undefined && model === undefined)
      throw new UsageError(`\`${key}\` is for a tagger. Name one with \`model\`.`);
  const encodingOf = encodingsOf(loading.encoding, vectors);

  const advance = startStage(loading, 'loading', 'files', vectors.length);
  const tagger = model === undefined ? undefined : await ServedTagger.open(model, await readUserLists(lists));
  const closing = new AbortController();
  async function endWork(): Promise<void> {
    closing.abort();
    await tagger?.close();
  }
  try {
    const spaces = new Spaces();
    for (const path of vectors) {
      await spaces.add(path, await readTable(path, { ...loading, encoding: encodingOf(path) }));
      advance(1);
    }
    if (tagger?.hasVectors) {
      const named = vectors.findIndex((path) => resolve(path) === resolve(tagger.path));
      if (named < 0) await spaces.add(tagger.path, await readTable(tagger.path));
      markTraining(spaces.all, spaces.all.at(named) as Space, tagger.givenVectors);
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
