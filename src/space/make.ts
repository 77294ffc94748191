// The order of the stages. Each works in a folder named by all that decides its result, so the same command
// finds an interrupted run's work, and a changed input or setting never does.

import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sumOf } from '../base/arrays.ts';
import { HalvecError } from '../base/errors.ts';
import type { Control } from '../base/progress.ts';
import { openWorkers, type WorkerOptions } from '../cluster/open-workers.ts';
import { digestOf } from '../io/checksum.ts';
import { version } from '../io/package-info.ts';
import { isScratchDamage } from '../io/scratch.ts';
import { resolveResources } from '../jobs/resources.ts';
import type { StageContext } from '../jobs/stage.ts';
import { withThisThread } from '../jobs/this-thread.ts';
import { keepingThreads, type LendThreads } from '../jobs/thread-runner.ts';
import { describeSpace, missingShardsOf, type SpaceInfo } from './describe.ts';
import type { Counts, Manifest, SpoolPart } from './manifest.ts';
import { checkDistinctChunks, checkDistinctFiles, type Part } from './part.ts';
import type { Plan, Planner } from './plans.ts';
import { countSettingsOf } from './settings.ts';
import { checkCase, countParts, reduceCounts } from './stages.ts';
import { SCRATCH, type SpaceWriter, writeSpace } from './writer.ts';

export type Goal = 'spool' | 'counts' | 'vectors';

const foldersOf = (parts: { folder: string }[]): string[] => parts.map(({ folder }) => folder);

/** The counts that the space has, if they are the ones that the plan asks for. */
function presentCounts({ settings, spool, counts }: Manifest, plan: Plan): Counts | undefined {
  if (!settings || !counts || !existsSync(counts.folder)) return undefined;
  const present = digestOf(foldersOf(spool), countSettingsOf(settings));
  return present === digestOf(foldersOf(plan.parts), countSettingsOf(plan.settings)) ? counts : undefined;
}

function checkAllShards(spool: SpoolPart[]): void {
  const missing = missingShardsOf(spool);
  if (missing.length === 0) return;
  throw new HalvecError(`the space lacks the shards ${missing.join(', ')}. Count them, and merge them in.`);
}

/** A power cut may have taken scratch files that were marked as done. The stage then starts again, without `folders`. */
async function afreshIfDamaged<Result>(folders: string[], stage: () => Promise<Result>): Promise<Result> {
  try {
    return await stage();
  } catch (error) {
    if (!isScratchDamage(error)) throw error;
    for (const folder of folders) await rm(folder, { recursive: true, force: true });
    return stage();
  }
}

/** Threads pass from stage to stage while the process stays within this share of `memory`. */
const KEPT_MEMORY_SHARE = 0.4;
/** Below this many bytes of text, starting threads takes longer than the work. */
const SMALL_TEXT = 2 ** 18;

type RunOptions = WorkerOptions & Control;

async function runStages(
  writer: SpaceWriter,
  plan: Plan,
  goal: Goal,
  options: RunOptions,
  lend: LendThreads,
): Promise<SpaceInfo> {
  const { onProgress, signal } = options;
  const { earlier } = writer;
  const { settings, anchors, phraseList } = plan;
  const run = [resolveResources(options), options.cluster !== undefined, version];
  let counts = presentCounts(earlier, plan);
  const countName = digestOf(foldersOf(plan.parts), countSettingsOf(settings), run);
  const countFolder = counts?.folder ?? join(writer.space, 'counts', countName);
  const [countScratch, reduceScratch] = [countName, digestOf(countFolder, settings, run)].map((name) =>
    join(writer.space, SCRATCH, name),
  );
  await writer.sweep([
    ...foldersOf(plan.parts),
    ...foldersOf(anchors ? [anchors] : []),
    countFolder,
    countScratch,
    reduceScratch,
  ]);
  const contextIn = (scratch: string): StageContext => ({
    onProgress,
    signal,
    scratch,
    isExpendable: true,
    ...openWorkers(options, scratch, lend),
  });

  // Said now, not after hours spent on reading more text.
  checkCase(
    earlier.spool.filter(({ folder }) => foldersOf(plan.parts).includes(folder)),
    plan,
  );
  const context = contextIn(countScratch);
  const parts: Part[] = [];
  if (!counts) for (const part of plan.parts) parts.push(await part.obtain(context));
  if (!settings.dedupe) checkDistinctFiles(parts);
  checkDistinctChunks(parts);
  const spool = counts ? earlier.spool : parts.map(({ summary }) => summary);
  if (goal === 'vectors') checkAllShards(spool);
  const count = () => countParts(parts, plan, countFolder, context);
  if (goal !== 'spool') counts ??= await afreshIfDamaged([countScratch, countFolder], count);
  const reduce = (counts: Counts) =>
    afreshIfDamaged([reduceScratch], () =>
      reduceCounts({ settings, spool, counts, anchors }, contextIn(reduceScratch)),
    );
  const reduced = goal === 'vectors' && counts ? await reduce(counts) : undefined;
  signal?.throwIfAborted();
  const manifest = {
    settings,
    spool,
    counts,
    anchors,
    phraseList,
    vectors: reduced?.vectors ?? earlier.vectors,
  };
  await writer.commit(manifest, reduced?.path);
  return describeSpace(writer.space, manifest);
}

/** Takes the space at `path` as far as `goal`, with the text and settings that `planner` decides. */
export async function makeSpace(
  path: string,
  planner: Planner,
  goal: Goal,
  options: RunOptions,
): Promise<SpaceInfo> {
  options.signal?.throwIfAborted();
  const { memory } = resolveResources(options);
  return writeSpace(path, async (writer) => {
    const plan = await planner(writer.space, writer.earlier);
    const stages = (lend: LendThreads) => runStages(writer, plan, goal, options, lend);
    const isSmall = sumOf(plan.parts, ({ size }) => size) < SMALL_TEXT;
    // Several threads are started if they were asked for.
    if (isSmall && (options.threads ?? 1) === 1) return stages(withThisThread);
    return keepingThreads(KEPT_MEMORY_SHARE * memory, stages);
  });
}
