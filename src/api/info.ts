import type { LexiconInfo } from '../annotated/lexicon/describe.ts';
import { UsageError } from '../base/errors.ts';
import { containerKind, readContainer } from '../io/container-file.ts';
import { describeSpace, type SpaceInfo } from '../space/describe.ts';
import { findManifest } from '../space/manifest.ts';
import type { ModelInfo } from '../taggers/describe.ts';
import type { ModelMeta } from '../taggers/model.ts';
import type { TextSettings } from '../text/settings.ts';
import { type ReadOptions, withVectors } from './load-vectors.ts';

export interface InfoOptions extends ReadOptions {
  /** A space, a tagger model, a compiled dictionary, or a vector file of any supported format. */
  path: string;
  /** Check every file of a space against its checksum. */
  verify?: boolean;
}

export interface VectorsInfo {
  kind: 'vectors';
  words: number;
  dimensions: number;
  /** These two are absent for other tools' vectors. */
  text?: TextSettings;
  settings?: unknown;
}

export type Info = SpaceInfo | VectorsInfo | ModelInfo | LexiconInfo;

/** What a space, a model, a dictionary or a vector file holds, and the settings that made it. */
export async function info({ path, verify, ...options }: InfoOptions): Promise<Info> {
  const manifest = await findManifest(path);
  if (manifest) {
    if (verify) await (await import('../space/verify.ts')).verifySpace(path, options);
    return describeSpace(path, manifest);
  }
  if (verify) throw new UsageError(`--verify checks a space, and ${path} is none.`);
  const kind = containerKind(path);
  if (kind === 'lexicon') {
    const [{ describeLexicon }, { readLexicon }] = await Promise.all([
      import('../annotated/lexicon/describe.ts'),
      import('../annotated/lexicon/read.ts'),
    ]);
    return describeLexicon(await readLexicon(path));
  }
  if (kind === 'model') {
    const [{ describeModel }, { MODEL_FORMAT }] = await Promise.all([
      import('../taggers/describe.ts'),
      import('../taggers/model.ts'),
    ]);
    return readContainer<ModelMeta, ModelInfo>(path, MODEL_FORMAT, (file) => describeModel(file.header));
  }
  return withVectors(path, options, ({ size, dimensions, text, settings }) => ({
    kind: 'vectors',
    words: size,
    dimensions,
    text,
    settings,
  }));
}
