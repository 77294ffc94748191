import { UsageError } from '../io/errors.ts';
import type { Control } from '../io/progress.ts';
import { type ResourceOptions, resolveResources } from '../jobs/resources.ts';
import { localStages } from '../jobs/stage.ts';
import { describeSpace, type SpaceInfo } from './describe.ts';
import { findManifest } from './manifest.ts';
import { resolveSettings, type SpaceOptions } from './settings.ts';
import { openSource, type ReadingOptions } from './spooling.ts';
import { ensureCounts, writeVectors } from './stages.ts';
import { writeSpace } from './writer.ts';

export type MakeOptions = SpaceOptions & ReadingOptions & ResourceOptions & Control;

async function checkWithoutInput(space: string, options: ReadingOptions): Promise<void> {
  if (!(await findManifest(space)))
    throw new UsageError('name an input: a file, a folder, or - for standard input.');
  const { from, encoding, lang, textField, wrapped, skipErrors, tokenized } = options;
  if ([from, encoding, lang, textField, wrapped, skipErrors, tokenized].some(Boolean)) {
    throw new UsageError(
      'options that change how text is read need the input again. Name it, or leave them out.',
    );
  }
}

/** Takes a space as far as `goal`. With no inputs, it works from what the space holds, and keeps its settings. */
export async function makeSpace(
  space: string,
  inputs: string[],
  goal: 'counts' | 'vectors',
  options: MakeOptions,
): Promise<SpaceInfo> {
  options.signal?.throwIfAborted();
  const resources = resolveResources(options);
  const given = resolveSettings(options);
  if (inputs.length === 0) await checkWithoutInput(space, options);
  const source = inputs.length > 0 ? await openSource(inputs, options, space) : undefined;
  return writeSpace(space, async (writer) => {
    const settings = source ? given : resolveSettings(options, writer.earlier.settings);
    const context = localStages(resources, writer.scratch, options);
    const counted = await ensureCounts(writer, source, settings, context);
    const vectors = goal === 'vectors' ? await writeVectors(counted, context) : undefined;
    options.signal?.throwIfAborted();
    await writer.commit(counted, vectors);
    return describeSpace(space);
  });
}
