const BATCH = 64;
const MILLISECONDS_BETWEEN_PAUSES = 20;

/** Maps items a batch at a time, pausing now and then so that signals and other requests get their turn. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  advance: (amount: number) => void,
  work: (batch: Item[]) => Result[],
): Promise<Result[]> {
  const results: Result[] = [];
  let lastPause = performance.now();
  for (let start = 0; start < items.length; start += BATCH) {
    const batch = items.slice(start, start + BATCH);
    results.push(...work(batch));
    advance(batch.length);
    if (performance.now() - lastPause < MILLISECONDS_BETWEEN_PAUSES) continue;
    await new Promise((resume) => setTimeout(resume));
    lastPause = performance.now();
  }
  return results;
}
