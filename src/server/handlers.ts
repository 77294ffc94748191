import { changeBetween } from '../api/compare.ts';
import { analogy, similarity } from '../api/lookups.ts';
import { HalvecError, UsageError } from '../base/errors.ts';
import { parseOptions } from '../base/options.ts';
import { type ApiAnswer, type CheckedRequest, LIMITS, type OperationName } from '../http/contract.ts';
import { inBatches } from '../vectors/batches.ts';
import { checkIn, compareWord, findMoved, type Movement } from '../vectors/compare.ts';
import type { Query } from '../vectors/query.ts';
import { MOVEMENT } from '../vectors/search-options.ts';
import { checkFilters, entryAt, marksOf, rareWordsOf, type VectorTable } from '../vectors/table.ts';
import { embedTexts } from '../vectors/texts/embed.ts';
import { nextTurn } from '../vectors/turns.ts';
import { describeFailure } from './requests.ts';
import type { Filters } from './search-queue.ts';
import { inferringIf, type Space, type Spaces } from './spaces.ts';
import type { JsonBytes, TagRequest } from './tag.job.ts';
import type { ServedTagger } from './tagger.ts';

/** The signal tells long work that its client has gone. It is made only if a handler reads it. */
export interface Caller {
  readonly signal: AbortSignal;
}

export type Handlers = {
  [Name in OperationName]: (
    request: CheckedRequest<Name>,
    caller: Caller,
  ) => ApiAnswer<Name> | Promise<ApiAnswer<Name> | JsonBytes>;
};

/** Queues one batch at a time, so that other requests get their places between a long one's. */
async function searchMany(
  { table, queue }: Space,
  queries: Query[],
  { k, ...filters }: Filters & { k: number },
  { signal }: Caller,
) {
  if (queries.length * k > LIMITS.neighbors) {
    throw new UsageError(`queries times k may be at most ${LIMITS.neighbors}. Send fewer in one request.`);
  }
  // Said once, and not of each query.
  checkFilters(table, filters);
  const answers: Promise<ApiAnswer<'neighborsOfMany'>[number]>[] = [];
  const size = queue.batchSize(k);
  for (const query of queries) {
    signal.throwIfAborted();
    try {
      answers.push(
        queue.search(query, k, filters).then((neighbors) => ({
          inferred: marksOf(table, query)?.inferred,
          ...rareWordsOf(table, query),
          neighbors,
        })),
      );
    } catch (error) {
      if (!(error instanceof HalvecError)) throw error;
      // Finding near spellings took a turn's time.
      answers.push(nextTurn().then(() => describeFailure(error)));
      await Promise.all(answers.slice(-size));
    }
    if (answers.length % size === 0) await Promise.all(answers.slice(-size));
  }
  return Promise.all(answers);
}

function compare(before: Space, after: Space, word: string, k: number): ApiAnswer<'compare'> {
  for (const { name, table } of [before, after]) checkIn(name, table, word);
  return compareWord(before.table, after.table, word, { k });
}

function vectorsOf(table: VectorTable, words: string[], { signal }: Caller): Promise<ApiAnswer<'vectors'>> {
  const most = Math.floor(LIMITS.numbers / table.dimensions);
  if (words.length > most) {
    throw new UsageError(`words: give at most ${most} for JSON, or ask POST /api/rows for raw float32.`);
  }
  const describe = (word: string) => {
    const vector = table.find(word);
    return vector
      ? { ...(table.has(word) ? table.entry(word) : { word, inferred: [word] }), vector: [...vector] }
      : null;
  };
  return inBatches(
    words,
    () => signal.throwIfAborted(),
    (batch) => batch.map(describe),
  );
}

function embed(table: VectorTable, texts: string[], { signal }: Caller): Promise<ApiAnswer<'embed'>> {
  const most = Math.floor(LIMITS.numbers / table.dimensions);
  if (texts.length > most) throw new UsageError(`texts: give at most ${most} in one request.`);
  return inBatches(
    texts,
    () => signal.throwIfAborted(),
    (batch) => embedTexts(table, batch).map(({ vector, words }) => ({ vector: [...vector], words })),
  );
}

function rowsOf(table: VectorTable, words: string[]): Float32Array<ArrayBuffer> {
  const rows = new Float32Array(words.length * table.dimensions);
  for (const [index, word] of words.entries()) rows.set(table.vector(word), index * table.dimensions);
  return rows;
}

export interface Served {
  spaces: Spaces;
  tagger?: ServedTagger;
  /** Ends the work that belongs to no one request. */
  closing: AbortSignal;
}

export function createHandlers({ spaces, tagger, closing }: Served): Handlers {
  const tableOf = (name: string | undefined): VectorTable => spaces.find(name).table;
  const movements = new Map<string, Promise<Movement>>();
  function tag(request: TagRequest, { signal }: Caller): Promise<JsonBytes> {
    if (!tagger) throw new UsageError('this server has no tagger. Start it with a model.');
    return tagger.tag(request, signal);
  }
  return {
    health: () => ({ status: 'ok' }),
    info: () => ({
      spaces: spaces.all.map(({ name, table: { size, dimensions, text }, explainer, training }) => ({
        name,
        words: size,
        dimensions,
        explains: explainer instanceof HalvecError ? undefined : true,
        training,
        text,
      })),
      tagger: tagger?.info,
    }),
    async neighbors({ word, k, space, infer, explain, ...filters }, caller) {
      const { table, queue, explainer } = inferringIf(infer, spaces.find(space));
      const neighbors = await queue.search(word, k, filters);
      const answer = { word, ...marksOf(table, word), ...rareWordsOf(table, word), neighbors };
      if (!explain) return answer;
      if (explainer instanceof HalvecError) throw explainer;
      return (await explainer.explain(table, [answer], caller.signal))[0];
    },
    neighborsOfMany: ({ queries, space, infer, ...options }, caller) =>
      searchMany(inferringIf(infer, spaces.find(space)), queries, options, caller),
    similarity: ({ space, ...request }) => similarity({ vectors: tableOf(space), ...request }),
    embed: ({ texts, space }, caller) => embed(tableOf(space), texts, caller),
    analogy: ({ space, ...request }) => analogy({ vectors: tableOf(space), ...request }),
    compare: ({ word, k, before, after }) => compare(spaces.find(before), spaces.find(after, 1), word, k),
    moved(request) {
      const [before, after] = [spaces.find(request.before), spaces.find(request.after, 1)];
      const key = `${before.name}/${after.name}`;
      const movement =
        movements.get(key) ??
        findMoved(
          before.table,
          after.table,
          parseOptions(MOVEMENT, { signal: closing }),
          changeBetween(before, after),
        );
      movements.set(key, movement);
      return movement;
    },
    complete({ prefix, k, space }) {
      const table = tableOf(space);
      return table.complete(prefix, k).map((word) => table.entry(word));
    },
    vectors: ({ words, space, infer }, caller) =>
      vectorsOf(inferringIf(infer, spaces.find(space)).table, words, caller),
    rowsOfWords: ({ words, space }) => rowsOf(tableOf(space), words),
    words({ start, count, space }) {
      const table = tableOf(space);
      return Array.from({ length: Math.min(count, table.size - start) }, (_, index) =>
        entryAt(table, start + index),
      );
    },
    rows({ start, count, space }) {
      const table = tableOf(space);
      return table.readRows(Math.min(start, table.size), Math.min(start + count, table.size)).slice();
    },
    tag,
    tagTexts: tag,
    tagTokens: tag,
  };
}
