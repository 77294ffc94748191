import type { SearchRunner } from './search.ts';
import { nextTurn } from './turns.ts';

const FIRST_BATCH = 8;
const LARGEST_BATCH = 256;
const MILLISECONDS_BETWEEN_PAUSES = 20;

/** Returns the function that long work awaits often, so that signals and other requests get their turn. */
export function pacer(): () => Promise<void> {
  let lastPause = performance.now();
  return async () => {
    if (performance.now() - lastPause < MILLISECONDS_BETWEEN_PAUSES) return;
    await nextTurn();
    lastPause = performance.now();
  };
}

/** Maps items a batch at a time. Batches grow for as long as one fits between two pauses. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  advance: (amount: number) => void,
  work: (batch: Item[]) => Result[],
): Promise<Result[]> {
  const results: Result[] = [];
  const pause = pacer();
  for (let done = 0, size = FIRST_BATCH; done < items.length; await pause()) {
    const start = performance.now();
    const batch = items.slice(done, done + size);
    results.push(...work(batch));
    done += batch.length;
    advance(batch.length);
    if (performance.now() - start < MILLISECONDS_BETWEEN_PAUSES / 2) size = Math.min(LARGEST_BATCH, 2 * size);
  }
  return results;
}

export const searchInTurns: SearchRunner = (search, probes, k, advance) =>
  inBatches(probes, advance, (batch) => search(batch, k));
