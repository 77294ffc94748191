import { readFile } from 'node:fs/promises';
import { readContainer } from '../../io/container-file.ts';
import { MODEL_FORMAT, openModel } from '../model/model.ts';
import { TextTagger } from '../text-tagger.ts';

export async function readTagger(path: string): Promise<TextTagger> {
  // The header first, so that a large file of another kind is refused unread.
  readContainer(path, MODEL_FORMAT, () => {});
  return new TextTagger(await openModel(await readFile(path), path));
}
