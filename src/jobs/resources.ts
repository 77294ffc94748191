import { availableParallelism, totalmem } from 'node:os';

export interface Resources {
  threads: number;
  /** In bytes. */
  memory: number;
}

export const MEGABYTE = 2 ** 20;
const MIN_MEMORY = 256 * MEGABYTE;
/** What Node itself and the main thread take. */
export const MAIN_THREAD_MEMORY = 144 * MEGABYTE;
/** What a worker takes before it allocates anything. */
export const THREAD_RUNTIME_MEMORY = 48 * MEGABYTE;
const MIN_THREAD_MEMORY = 112 * MEGABYTE;
/** The rest of a thread's memory is left for garbage. */
const ALLOCATED_SHARE = 0.7;
/** Half of what WebAssembly can address. */
export const MAX_JOB_MEMORY = 2048 * MEGABYTE;

/** The machine's memory, or its container's. */
export const installedMemory = (): number =>
  Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);

/** Settles the defaults. When the memory cannot feed every thread, fewer threads run. */
export function resolveResources(options: Partial<Resources>): Resources {
  const wanted = options.threads ?? availableParallelism();
  const usual = Math.max(MIN_MEMORY, Math.min(Math.max(4, wanted) * MIN_MEMORY, installedMemory() / 2));
  const memory = options.memory ?? usual;
  const affordable = Math.floor((memory - MAIN_THREAD_MEMORY) / MIN_THREAD_MEMORY);
  return { threads: Math.min(wanted, affordable), memory };
}

/** What one job may allocate. */
export function jobMemory({ threads, memory }: Resources): number {
  const share = (memory - MAIN_THREAD_MEMORY) / threads - THREAD_RUNTIME_MEMORY;
  return Math.floor(Math.min(MAX_JOB_MEMORY, ALLOCATED_SHARE * share));
}

/** The least `memory` under which one job may allocate `bytes`. */
export const memoryForJob = (bytes: number): number =>
  MAIN_THREAD_MEMORY + THREAD_RUNTIME_MEMORY + bytes / ALLOCATED_SHARE;
