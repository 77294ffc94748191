import { readFile, stat } from 'node:fs/promises';
import { fileError } from '../base/errors.ts';
import { under, without } from '../base/named-arrays.ts';
import { arraysIn, decodeContainer } from '../io/container.ts';
import { writeContainer } from '../io/container-file.ts';
import type { Options } from '../options/index.ts';
import { MODEL_FORMAT, type ModelMeta, methodOf } from '../taggers/model/model.ts';
import { checkModelOutput, readModelInfo } from './training-files.ts';

export interface ShrinkResult {
  words: number;
  bytes: number;
  bytesBefore: number;
}

/** Writes a smaller copy of a model, for a package or a browser. */
export async function shrink({ model, output, maxWords }: Options<'shrink'>): Promise<ShrinkResult> {
  const { method } = readModelInfo(model);
  checkModelOutput(output, [model]);
  const bytes = await readFile(model);
  const container = decodeContainer<ModelMeta>(bytes, model, MODEL_FORMAT);
  const { meta } = container.header;
  const shrinkTagger = methodOf(meta.tagger, model).shrink;
  if (!shrinkTagger)
    throw fileError(model, `this ${method} model has no words to shrink. Give a neural one.`);
  const parts = { ...meta.tagger, arrays: arraysIn(container, 'tagger/') };
  const { settings, arrays } = await shrinkTagger(parts, maxWords);
  await writeContainer(
    output,
    MODEL_FORMAT,
    { ...meta, tagger: { ...meta.tagger, settings } },
    { ...without('tagger', arraysIn(container)), ...under('tagger', arrays) },
  );
  return {
    words: readModelInfo(output).words ?? 0,
    bytes: (await stat(output)).size,
    bytesBefore: bytes.length,
  };
}
