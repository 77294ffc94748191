import { UsageError } from '../base/errors.ts';
import type { Control } from '../base/progress.ts';
import type { WorkerOptions } from '../cluster/open-workers.ts';
import type { SpaceInfo } from '../space/describe.ts';
import type { Goal } from '../space/make.ts';
import { findManifest, readManifest } from '../space/manifest.ts';
import type { SpaceOptions } from '../space/settings.ts';
import type { ReadingOptions } from '../space/source.ts';

interface StageOptions extends SpaceOptions, WorkerOptions, Control {}

export interface CountOptions extends StageOptions, ReadingOptions {
  /** Files, folders, globs, or `-`. Without any, the text that the space already holds is used. */
  inputs?: string[];
  /** The space: a new or empty folder, or an earlier space. */
  output: string;
  /** Add the inputs to the text that the space holds. */
  add?: boolean;
}

export type BuildOptions = Omit<CountOptions, 'shard'>;

export interface ReduceOptions extends StageOptions {
  space: string;
}

export interface MergeOptions extends StageOptions {
  spaces: string[];
  output: string;
}

export interface BuildSummary extends SpaceInfo {
  /** The space already held these very inputs, so the figures are those of an earlier reading. */
  inputsUnchanged?: true;
}

/** Imported when first needed, so that programs that only look words up load no native addon. */
const load = () => Promise.all([import('../space/make.ts'), import('../space/plans.ts')]);

async function takeText(
  { inputs = [], output, add, ...options }: CountOptions,
  goal: Goal,
): Promise<BuildSummary> {
  if (inputs.length === 0 && (add || !(await findManifest(output)))) {
    throw new UsageError('name an input: a file, a folder, or - for standard input.');
  }
  const [{ makeSpace }, { adding, keeping, replacing }] = await load();
  const planner = inputs.length === 0 ? keeping(options) : (add ? adding : replacing)(inputs, options);
  let isUnchanged = false;
  const plan: typeof planner = async (space, earlier) => {
    const planned = await planner(space, earlier);
    const isRead = ({ folder }: { folder: string }): boolean =>
      earlier.spool.some((part) => part.folder === folder);
    isUnchanged = inputs.length > 0 && planned.parts.every(isRead);
    return planned;
  };
  const info = await makeSpace(output, plan, goal, options);
  return isUnchanged ? { ...info, inputsUnchanged: true } : info;
}

/** Counts text into a space and reduces the counts to vectors. */
export const build = (options: BuildOptions): Promise<BuildSummary> => takeText(options, 'vectors');

/** Counts text into a space, for `reduce` to finish. A shard is only parsed, since `merge` counts anew. */
export const count = (options: CountOptions): Promise<BuildSummary> =>
  takeText(options, options.shard === undefined ? 'counts' : 'spool');

/** Makes a space's vectors from its counts. Settings that are not given stay as they were. */
export async function reduce({ space, ...options }: ReduceOptions): Promise<SpaceInfo> {
  await readManifest(space);
  return takeText({ ...options, output: space }, 'vectors');
}

/** Counts the text of several spaces into one, for `reduce` to finish. Nothing is parsed again. */
export async function merge({ spaces, output, ...options }: MergeOptions): Promise<SpaceInfo> {
  if (spaces.length === 0) throw new UsageError('name the spaces to merge.');
  const [{ makeSpace }, { merging }] = await load();
  return makeSpace(output, merging(spaces, options), 'counts', options);
}
