import { stat } from 'node:fs/promises';
import { permitted } from '../../io/confinement.ts';
import { defineJob } from '../../jobs/job.ts';
import type { Pipeline, UserLists } from '../pipeline.ts';
import { readTagger } from './read-tagger.ts';
import { type BlockTask, tagBlock } from './tag-block.ts';

let last: { version: string; tagger: Promise<Pipeline> } | undefined;

/** A cluster's worker outlives a run, so its model may change, even under one name. */
async function taggerAt(path: string, lists: UserLists): Promise<Pipeline> {
  const { ino, size, mtimeMs } = await stat(path);
  const version = [path, ino, size, mtimeMs, lists.abbreviations, lists.overrides?.text].join(' ');
  if (last?.version !== version) last = { version, tagger: readTagger(path, lists) };
  // A failed reading is not kept: on a shared disk, the job's next try may succeed.
  return last.tagger.catch((error) => {
    last = undefined;
    throw error;
  });
}

export default defineJob(
  'taggers/streaming/tag',
  async ({ model, lists = {}, task }: { model: string; lists?: UserLists; task: BlockTask }) =>
    tagBlock(await taggerAt(permitted(model), lists), task),
);
