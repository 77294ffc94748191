import type { LexiconInfo } from '../annotated/lexicon/describe.ts';
import { containerKind, readHeader } from '../io/container-file.ts';
import type { Options } from '../options/index.ts';
import { describeSpace, type SpaceInfo } from '../space/describe.ts';
import { findManifest } from '../space/manifest.ts';
import type { ModelInfo } from '../taggers/model/describe.ts';
import type { TextSettings } from '../text/settings.ts';
import { type LoadOptions, withVectors } from './load-vectors.ts';

export interface VectorsInfo {
  kind: 'vectors';
  words: number;
  dimensions: number;
  /** These two are absent for other tools' vectors. */
  text?: TextSettings;
  settings?: unknown;
}

/** Any other stored file, such as a search graph or a training's checkpoint. */
export interface FileInfo {
  kind: 'file';
  /** The kind that its header names. */
  holds: string;
  version: number;
}

export type Info = (SpaceInfo | VectorsInfo | ModelInfo | LexiconInfo | FileInfo) & {
  /** After `verify`: whether there were checksums. Without any, only the form and the numbers were checked. */
  hasChecksums?: boolean;
};

async function describeFile(path: string, options: LoadOptions): Promise<Info> {
  const kind = containerKind(path);
  if (kind === 'lexicon') return (await import('./lexicon.ts')).readLexiconInfo(path);
  if (kind === 'model') return (await import('./training-files.ts')).readModelInfo(path);
  if (kind !== undefined && kind !== 'vectors')
    return { kind: 'file', holds: kind, version: readHeader(path).version };
  return withVectors(path, options, ({ size, dimensions, text, settings }) => ({
    kind: 'vectors',
    words: size,
    dimensions,
    text,
    settings,
  }));
}

/** What a space or a file holds, and the settings that made it. */
export async function info({ path, verify, ...options }: Options<'info'>): Promise<Info> {
  const checks = verify ? await import('./verify.ts') : undefined;
  const space = checks?.spaceAround(path) ?? path;
  const manifest = await findManifest(space);
  if (manifest && !checks) return describeSpace(space, manifest);
  if (manifest) {
    await (await import('../space/verify.ts')).verifySpace(space, options);
    return { ...describeSpace(space, manifest), hasChecksums: true };
  }
  const verified = checks && { hasChecksums: await checks.verifyFile(path, options) };
  return { ...(await describeFile(path, options)), ...verified };
}
