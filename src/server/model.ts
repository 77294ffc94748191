import { basename } from 'node:path';
import { readContainer } from '../io/container-file.ts';
import { MODEL_FORMAT, type ModelMeta } from '../taggers/model.ts';
import { hasWordVectors } from '../taggers/model-vectors.ts';
import { readTagger } from '../taggers/tagging/read-tagger.ts';
import type { TextTagger } from '../taggers/text-tagger.ts';

export interface Model {
  path: string;
  name: string;
  tagger: TextTagger;
  hasVectors: boolean;
}

export async function loadModel(path: string): Promise<Model> {
  const hasVectors = readContainer<ModelMeta, boolean>(path, MODEL_FORMAT, ({ header }) =>
    hasWordVectors(header.meta),
  );
  return { path, name: basename(path), tagger: await readTagger(path), hasVectors };
}
