import { Heap } from '../kernels/heap.ts';

let idle: Heap | undefined;

/** Lends a job an empty heap. A thread reuses one, since a new memory would pile up until it is collected. */
export async function withHeap<Result>(work: (heap: Heap) => Result | Promise<Result>): Promise<Result> {
  const heap = idle ?? new Heap();
  idle = undefined;
  const release = heap.mark();
  try {
    return await work(heap);
  } finally {
    release();
    idle = heap;
  }
}
