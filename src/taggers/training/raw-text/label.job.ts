import { readFile } from 'node:fs/promises';
import { legalTags, type Scheme } from '../../../annotated/entities.ts';
import { readValue, writeValue } from '../../../io/value-file.ts';
import { defineJob } from '../../../jobs/job.ts';
import { openModel } from '../../model/model.ts';
import { type Examples, ExamplesBuilder, formsOfSentences } from '../examples.ts';

interface Labelling {
  teacher: string;
  /** Files of `Examples`. */
  shard: string;
  output: string;
  /** The student's, where the tags spell entities. */
  scheme?: Scheme;
}

const SENTENCES_AT_ONCE = 256;

/** Gives a shard a teacher's tags. A sentence with a tag that the student lacks is left out. */
export default defineJob(
  'taggers/training/raw-text/label',
  async ({ teacher, shard, output, scheme }: Labelling): Promise<void> => {
    const model = await openModel(await readFile(teacher), teacher);
    const untagged = readValue<Examples>(shard);
    const tagged = new ExamplesBuilder(untagged.tags);
    const known = new Set(untagged.tags);
    for (let first = 0; first + 1 < untagged.tokens.starts.length; first += SENTENCES_AT_ONCE) {
      const sentences = formsOfSentences(untagged, first, first + SENTENCES_AT_ONCE);
      for (const [place, { tags: given }] of model.tag(sentences, false).entries()) {
        const tags = scheme ? legalTags(given, scheme) : given;
        if (tags.every((tag) => known.has(tag))) tagged.add(sentences[place], tags);
      }
    }
    await writeValue(output, tagged.finish());
  },
);
