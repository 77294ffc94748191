// The order of the stages. Each works in a folder named by all that decides its result, so the same command
// finds an interrupted run's work, and a changed input or setting never does.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Control } from '../base/progress.ts';
import { openWorkers, type WorkerOptions } from '../cluster/open-workers.ts';
import { digestOf } from '../io/checksum.ts';
import { resolveResources } from '../jobs/resources.ts';
import type { StageContext } from '../jobs/stage.ts';
import { describeSpace, type SpaceInfo } from './describe.ts';
import type { Counts, Manifest } from './manifest.ts';
import { checkDistinctChunks, checkDistinctFiles, type Part } from './part.ts';
import type { Plan, Planner } from './plans.ts';
import { countSettingsOf } from './settings.ts';
import { countParts, reduceCounts } from './stages.ts';
import { SCRATCH, writeSpace } from './writer.ts';

export type Goal = 'spool' | 'counts' | 'vectors';

const foldersOf = (parts: { folder: string }[]): string[] => parts.map(({ folder }) => folder);

/** The counts that the space has, if they are the ones that the plan asks for. */
function presentCounts({ settings, spool, counts }: Manifest, plan: Plan): Counts | undefined {
  if (!settings || !counts || !existsSync(counts.folder)) return undefined;
  const present = digestOf(foldersOf(spool), countSettingsOf(settings));
  return present === digestOf(foldersOf(plan.parts), countSettingsOf(plan.settings)) ? counts : undefined;
}

/** Takes the space at `path` as far as `goal`, with the text and settings that `planner` decides. */
export async function makeSpace(
  path: string,
  planner: Planner,
  goal: Goal,
  options: WorkerOptions & Control,
): Promise<SpaceInfo> {
  const { onProgress, signal } = options;
  signal?.throwIfAborted();
  const resources = [resolveResources(options), options.cluster !== undefined];
  return writeSpace(path, async (writer) => {
    const { earlier } = writer;
    const plan = await planner(writer.space, earlier);
    const { settings } = plan;
    let counts = presentCounts(earlier, plan);
    const countName = digestOf(foldersOf(plan.parts), countSettingsOf(settings), resources);
    const countFolder = counts?.folder ?? join(writer.space, 'counts', countName);
    const [countScratch, reduceScratch] = [countName, digestOf(countFolder, settings, resources)].map(
      (name) => join(writer.space, SCRATCH, name),
    );
    await writer.sweep([...foldersOf(plan.parts), countFolder, countScratch, reduceScratch]);
    const contextIn = (scratch: string): StageContext => ({
      onProgress,
      signal,
      scratch,
      ...openWorkers(options, scratch),
    });

    let { spool } = earlier;
    if (!counts) {
      const context = contextIn(countScratch);
      const parts: Part[] = [];
      for (const part of plan.parts) parts.push(await part.obtain(context));
      if (!settings.dedupe) checkDistinctFiles(parts);
      checkDistinctChunks(parts);
      spool = parts.map(({ summary }) => summary);
      if (goal !== 'spool') counts = await countParts(parts, settings, countFolder, context);
    }
    const reduced =
      goal === 'vectors' && counts
        ? await reduceCounts(counts, spool, settings, contextIn(reduceScratch))
        : undefined;
    signal?.throwIfAborted();
    const manifest = { settings, spool, counts, vectors: reduced?.vectors ?? earlier.vectors };
    await writer.commit(manifest, reduced?.path);
    return describeSpace(writer.space, manifest);
  });
}
