import type { Forms, Tagger, Tagging } from '../tagger.ts';

/** The most tokens that a tagger works on at once. A longer sentence is tagged in pieces of this length. */
export const BATCH_TOKENS = 1024;

/** Makes a tagger of a function that takes up to `BATCH_TOKENS` forms, and where their sentences start. */
export function inBatches(
  tagBatch: (forms: Forms, starts: Int32Array, withConfidences?: boolean) => Tagging[],
): Tagger {
  return {
    tag(sentences, withConfidences) {
      const taggings = sentences.map((): Tagging => ({ tags: [], confidences: [] }));
      let forms: string[] = [];
      let starts = [0];
      let owners: number[] = [];
      const flush = (): void => {
        for (const [piece, tagging] of tagBatch(forms, Int32Array.from(starts), withConfidences).entries()) {
          const { tags, confidences } = taggings[owners[piece]];
          if (tags.length === 0) taggings[owners[piece]] = tagging;
          else {
            tags.push(...tagging.tags);
            confidences.push(...tagging.confidences);
          }
        }
        [forms, starts, owners] = [[], [0], []];
      };
      for (const [index, sentence] of sentences.entries()) {
        for (let start = 0; start < sentence.length; start += BATCH_TOKENS) {
          const end = Math.min(sentence.length, start + BATCH_TOKENS);
          if (forms.length + end - start > BATCH_TOKENS) flush();
          for (let token = start; token < end; token++) forms.push(sentence[token]);
          starts.push(forms.length);
          owners.push(index);
        }
      }
      if (forms.length > 0) flush();
      return taggings;
    },
  };
}
