import { fileURLToPath } from 'node:url';
import { readTagger } from '../taggers/streaming/read-tagger.ts';
import { TextTagger } from '../taggers/text-tagger.ts';
import { fetchTagger, type ModelSource } from './fetch-tagger.ts';

/** Opens a model from its path, its URL or its bytes. */
export async function loadTagger(source: ModelSource): Promise<TextTagger> {
  const path = source instanceof URL && source.protocol === 'file:' ? fileURLToPath(source) : source;
  if (typeof path !== 'string' || /^https?:\/\//i.test(path)) return fetchTagger(source);
  return new TextTagger(await readTagger(path));
}
