import { defineJob } from '../../jobs/job.ts';
import type { TextTagger } from '../text-tagger.ts';
import { readTagger } from './read-tagger.ts';
import { type BlockTask, tagBlock } from './tag-block.ts';

/** A worker serves one run, so it opens one model. */
let tagger: Promise<TextTagger> | undefined;

export default defineJob(
  'taggers/tagging/tag',
  async ({ model, task }: { model: string; task: BlockTask }) => {
    tagger ??= readTagger(model);
    return tagBlock(await tagger, task);
  },
);
