/**
 * Works on up to `ahead` items at once, and yields the results in the items' order. However it ends, it
 * first waits for the work under way, so that nothing writes after its caller has cleaned up.
 */
export async function* mapInOrder<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  ahead: number,
  work: (item: Item, index: number) => Promise<Result>,
): AsyncGenerator<Result> {
  const pending: Promise<Result>[] = [];
  let index = 0;
  try {
    for await (const item of items) {
      const result = work(item, index++);
      // A failure is raised in its turn; until then it must not count as unhandled.
      result.catch(() => {});
      pending.push(result);
      if (pending.length >= ahead) yield await (pending.shift() as Promise<Result>);
    }
    while (pending.length > 0) yield await (pending.shift() as Promise<Result>);
  } finally {
    await Promise.allSettled(pending);
  }
}
