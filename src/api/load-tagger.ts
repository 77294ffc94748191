import { fileURLToPath } from 'node:url';
import { readTagger } from '../taggers/tagging/read-tagger.ts';
import type { TextTagger } from '../taggers/text-tagger.ts';
import { fetchTagger, type ModelSource } from './fetch-tagger.ts';

/** Opens a model from its path, its URL or its bytes. */
export function loadTagger(source: ModelSource): Promise<TextTagger> {
  if (source instanceof URL && source.protocol === 'file:') return readTagger(fileURLToPath(source));
  return typeof source === 'string' && !/^https?:\/\//i.test(source)
    ? readTagger(source)
    : fetchTagger(source);
}
