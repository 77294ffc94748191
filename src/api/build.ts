import { UsageError } from '../base/errors.ts';
import type { ByInput } from '../io/by-input.ts';
import { digestOf } from '../io/checksum.ts';
import type { Options } from '../options/index.ts';
import { ANCHOR_WORDS } from '../space/anchors.ts';
import type { SpaceInfo } from '../space/describe.ts';
import { type Goal, makeSpace } from '../space/make.ts';
import { findManifest, readManifest } from '../space/manifest.ts';
import { adding, aligned, keeping, merging, type Planner, replacing } from '../space/plans.ts';
import type { VectorTable } from '../vectors/table.ts';

export interface BuildSummary extends SpaceInfo {
  /** The space already held these very inputs, so the figures are those of an earlier reading. */
  inputsUnchanged?: true;
}

/** Reads the user's list of phrases, if there is one, for a planner that knows it only by its digest. */
const listing =
  <Given extends { phrases?: boolean; phraseList?: string; encoding?: ByInput }>(
    options: Given,
    plannerFor: (options: Given) => Planner,
  ): Planner =>
  async (space, earlier) => {
    if (options.phraseList === undefined) return plannerFor(options)(space, earlier);
    if (options.phrases === false)
      throw new UsageError('`phraseList` asks for phrases, so they cannot be turned off.');
    const { readPhraseList } = await import('../space/phrase-list.ts');
    const phraseList = await readPhraseList(options.phraseList, options.encoding);
    return {
      ...(await plannerFor({ ...options, phraseList: digestOf(phraseList) })(space, earlier)),
      phraseList,
    };
  };

async function takeText(
  {
    inputs = [],
    output,
    add,
    align,
    ...options
  }: Partial<Options<'build'> & Options<'count'>> & { output: string },
  goal: Goal,
): Promise<BuildSummary> {
  const keepsText = Array.isArray(inputs) && inputs.length === 0 && !add && (await findManifest(output));
  const planner = listing(options, (given) =>
    keepsText ? keeping(given) : (add ? adding : replacing)(inputs, given),
  );
  let isUnchanged = false;
  const plan: typeof planner = async (space, earlier) => {
    const planned = await planner(space, earlier);
    const isRead = ({ folder }: { folder: string }): boolean =>
      earlier.spool.some((part) => part.folder === folder);
    isUnchanged = !keepsText && planned.parts.every(isRead);
    if (align === undefined) return planned;
    const use = (table: VectorTable) => aligned(planned, space, table, options.dim);
    const { withVectors } = await import('./load-vectors.ts');
    return typeof align === 'string' ? withVectors(align, { limit: ANCHOR_WORDS }, use) : use(align);
  };
  const info = await makeSpace(output, plan, goal, options);
  return isUnchanged ? { ...info, inputsUnchanged: true } : info;
}

/** Counts text into a space and reduces the counts to vectors. */
export const build = (options: Options<'build'>): Promise<BuildSummary> => takeText(options, 'vectors');

/** Counts text into a space, for `reduce` to finish. A shard is only parsed, since `merge` counts anew. */
export const count = (options: Options<'count'>): Promise<BuildSummary> =>
  takeText(options, options.shard === undefined ? 'counts' : 'spool');

/** Makes a space's vectors from its counts. Settings that are not given stay as they were. */
export async function reduce({ space, ...options }: Options<'reduce'>): Promise<SpaceInfo> {
  await readManifest(space);
  return takeText({ ...options, output: space }, 'vectors');
}

/** Counts the text of several spaces into one, for `reduce` to finish. Nothing is parsed again. */
export async function merge({ spaces, output, ...options }: Options<'merge'>): Promise<SpaceInfo> {
  return makeSpace(
    output,
    listing(options, (given) => merging(spaces, given)),
    'counts',
    options,
  );
}
