import { readFile } from 'node:fs/promises';
import { readContainer } from '../../io/container-file.ts';
import type { Abbreviations } from '../../text/abbreviations.ts';
import { MODEL_FORMAT, openModel } from '../model/model.ts';
import { Pipeline } from '../pipeline.ts';

export async function readTagger(path: string, abbreviations?: Abbreviations): Promise<Pipeline> {
  // The header first, so that a large file of another kind is refused unread.
  readContainer(path, MODEL_FORMAT, () => {});
  return new Pipeline(await openModel(await readFile(path), path), abbreviations);
}
