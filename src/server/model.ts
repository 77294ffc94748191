import { basename } from 'node:path';
import { loadVectors } from '../api/load-vectors.ts';
import { HalvecError } from '../io/errors.ts';
import { readTagger } from '../taggers/tagging/read-tagger.ts';
import type { TextTagger } from '../taggers/text-tagger.ts';
import type { Spaces } from './spaces.ts';

export interface Model {
  path: string;
  name: string;
  tagger: TextTagger;
}

export async function loadModel(path: string): Promise<Model> {
  return { path, name: basename(path), tagger: await readTagger(path) };
}

export async function addTunedVectors(spaces: Spaces, { path }: Model): Promise<void> {
  try {
    spaces.add(path, await loadVectors(path));
  } catch (error) {
    // The file has already opened as a tagger, so this says only that its method has no word vectors.
    if (!(error instanceof HalvecError)) throw error;
  }
}
