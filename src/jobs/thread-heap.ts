// A thread has one heap, since a new memory for each job would pile up until it is collected.
import { Heap } from '../kernels/heap.ts';

let idle: { heap: Heap; empty: () => void; kept?: { key: string; value: unknown } } | undefined;

function takeHeap(): { heap: Heap; empty: () => void } {
  idle?.empty();
  const heap = idle?.heap ?? new Heap();
  idle = undefined;
  return { heap, empty: heap.mark() };
}

/** Lends a job the thread's heap, emptied. */
export async function withHeap<Result>(work: (heap: Heap) => Result | Promise<Result>): Promise<Result> {
  const taken = takeHeap();
  try {
    return await work(taken.heap);
  } finally {
    idle = taken;
  }
}

/** A cache in the thread's heap, made anew if it has passed `maxBytes` or the heap was used for anything else. */
export function keptInHeap<Value>(key: string, maxBytes: number, make: (heap: Heap) => Value): Value {
  if (idle?.kept?.key === key && idle.heap.usedBytes <= maxBytes) return idle.kept.value as Value;
  const taken = takeHeap();
  const value = make(taken.heap);
  idle = { ...taken, kept: { key, value } };
  return value;
}
