import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sumOf } from '../base/arrays.ts';
import { type Control, startStage } from '../base/progress.ts';
import { readValue, writeValue } from '../io/value-file.ts';
import { mapInOrder } from './in-order.ts';
import type { Runner } from './job.ts';
import type { Workers } from './workers.ts';

/** What a stage is handed. */
export interface StageContext extends Control, Workers {
  /** The stage's own folder. A run finds in it what an interrupted run of the very same work left. */
  scratch: string;
  /** The stage starts again if a power cut has damaged its folder, so its checkpoints need not wait for the disk. */
  isExpendable?: true;
}

/** The result of `work`, which is done only if no earlier run has finished it. */
export async function checkpoint<Result>(
  { scratch, isExpendable }: Pick<StageContext, 'scratch' | 'isExpendable'>,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const path = join(scratch, 'done', name);
  if (existsSync(path)) return readValue(path);
  const result = await work();
  await writeValue(path, result, isExpendable);
  return result;
}

export interface Step {
  context: StageContext;
  runner: Runner;
  /** Names the step in progress reports and checkpoints. */
  stage: string;
  unit: string;
}

/** Runs `work` on every item that is not done yet, keeping all threads busy, and reports their `size` as progress. */
export async function runAll<Item, Result>(
  { context, runner, stage, unit }: Step,
  planned: Item[],
  size: (item: Item) => number,
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  // A resumed run keeps to the first plan, though a cluster may have changed its size since.
  const items = await checkpoint(context, stage, async () => planned);
  const advance = startStage(context, stage, unit, sumOf(items, size));
  const results: Result[] = [];
  const workOnce = (item: Item, index: number) =>
    checkpoint(context, `${stage}-${index}`, () => work(item, index));
  for await (const result of mapInOrder(items, 4 * runner.threads, workOnce)) {
    advance(size(items[results.length]));
    results.push(result);
  }
  return results;
}
