import { availableParallelism, totalmem } from 'node:os';
import { UsageError } from '../base/errors.ts';

export interface ResourceOptions {
  /** Default: all cores. */
  threads?: number;
  /** Bytes, or a size such as `256M` or `2G`. Default: 1G, or 256M a thread if that is more. */
  memory?: number | string;
}

export interface Resources {
  threads: number;
  memory: number;
}

export const MEGABYTE = 2 ** 20;
const MIN_MEMORY = 256 * MEGABYTE;
/** What Node itself and the main thread take. */
const MAIN_THREAD_MEMORY = 144 * MEGABYTE;
/** What a worker takes before it allocates anything. */
const THREAD_RUNTIME_MEMORY = 48 * MEGABYTE;
const MIN_THREAD_MEMORY = 112 * MEGABYTE;
/** The rest of a thread's memory is left for garbage. */
const ALLOCATED_SHARE = 0.7;
/** Half of what WebAssembly can address. */
export const MAX_JOB_MEMORY = 2048 * MEGABYTE;
const MAX_THREADS = 1024;

export function parseMemory(size: number | string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([kmgt]?)(?:i?b)?$/i.exec(String(size).trim()) ?? [];
  const bytes = Number(amount) * 1024 ** (unit ? 'kmgt'.indexOf(unit.toLowerCase()) + 1 : 0);
  if (!(bytes >= MIN_MEMORY)) {
    throw new UsageError(`--memory must be a size of at least 256M, such as 512M or 2G, not "${size}".`);
  }
  return bytes;
}

export function checkInteger(option: string, value: number, min: number, max: number): number {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw new UsageError(`${option} must be a whole number from ${min} to ${max}, not ${value}.`);
  }
  return value;
}

/** The machine's memory, or its container's. */
export const installedMemory = (): number =>
  Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);

/** Settles the defaults. When the memory cannot feed every thread, fewer threads run. */
export function resolveResources(options: ResourceOptions): Resources {
  const wanted = checkInteger('--threads', options.threads ?? availableParallelism(), 1, MAX_THREADS);
  const usual = Math.max(MIN_MEMORY, Math.min(Math.max(4, wanted) * MIN_MEMORY, installedMemory() / 2));
  const memory = parseMemory(options.memory ?? usual);
  const affordable = Math.floor((memory - MAIN_THREAD_MEMORY) / MIN_THREAD_MEMORY);
  return { threads: Math.min(wanted, affordable), memory };
}

/** What one job may allocate. */
export function jobMemory({ threads, memory }: Resources): number {
  const share = (memory - MAIN_THREAD_MEMORY) / threads - THREAD_RUNTIME_MEMORY;
  return Math.floor(Math.min(MAX_JOB_MEMORY, ALLOCATED_SHARE * share));
}

/** The least `--memory` under which one job may allocate `bytes`. */
export const memoryForJob = (bytes: number): number =>
  MAIN_THREAD_MEMORY + THREAD_RUNTIME_MEMORY + bytes / ALLOCATED_SHARE;
