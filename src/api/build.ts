import type { Control } from '../io/progress.ts';
import type { ResourceOptions } from '../jobs/resources.ts';
import type { SpaceInfo } from '../space/describe.ts';
import type { MakeOptions } from '../space/make.ts';
import { readManifest } from '../space/manifest.ts';
import type { SpaceOptions } from '../space/settings.ts';

export interface BuildOptions extends MakeOptions {
  /** Files, folders, globs, or `-`. Without any, the text that the space already holds is used. */
  inputs?: string[];
  /** The space: a new or empty folder, or an earlier space. */
  output: string;
}

export interface ReduceOptions extends SpaceOptions, ResourceOptions, Control {
  space: string;
}

// Imported when first needed, so that programs that only look words up load no native addon.
const making = () => import('../space/make.ts');

/** Counts text into a space and reduces the counts to vectors. */
export async function build({ inputs = [], output, ...options }: BuildOptions): Promise<SpaceInfo> {
  return (await making()).makeSpace(output, inputs, 'vectors', options);
}

/** Counts text into a space, for `reduce` to finish. */
export async function count({ inputs = [], output, ...options }: BuildOptions): Promise<SpaceInfo> {
  return (await making()).makeSpace(output, inputs, 'counts', options);
}

/** Makes a space's vectors from its counts. Settings that are not given stay as they were. */
export async function reduce({ space, ...options }: ReduceOptions): Promise<SpaceInfo> {
  await readManifest(space);
  return (await making()).makeSpace(space, [], 'vectors', options);
}
