/** Works on up to `ahead` items at once, and yields the results in the items' order. */
export async function* mapInOrder<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  ahead: number,
  work: (item: Item, index: number) => Promise<Result>,
): AsyncGenerator<Result> {
  const pending: Promise<Result>[] = [];
  let index = 0;
  for await (const item of items) {
    const result = work(item, index++);
    // A failure is raised in its turn; until then it must not count as unhandled.
    result.catch(() => {});
    pending.push(result);
    if (pending.length >= ahead) yield await (pending.shift() as Promise<Result>);
  }
  for (const result of pending) yield await result;
}
