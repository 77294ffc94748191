import { formsOf, type Sentence } from '../../annotated/sentence.ts';
import { sumOf } from '../../base/arrays.ts';

export interface Doubt {
  /** The wrong tags to be expected, for the work of reading the sentence. */
  doubt: number;
  /** The same for a sentence that comes again. */
  key: string;
}

/** The work of taking up a sentence, in tokens. Without it, the list would be of sentences of one odd word. */
const OVERHEAD = 5;

export const doubtOf = (sentence: Sentence): Doubt => ({
  doubt: sumOf(sentence.tokens, ({ confidence = 1 }) => 1 - confidence) / (sentence.tokens.length + OVERHEAD),
  key: formsOf(sentence).join(' '),
});

/** The least sure first, and of equals the earlier. A sentence is listed once. */
export function leastSureOf<Item extends Doubt>(doubts: Item[], count: number): Item[] {
  const listed = new Map<string, Item>();
  for (const item of doubts.toSorted((a, b) => b.doubt - a.doubt))
    if (listed.size < count && !listed.has(item.key)) listed.set(item.key, item);
  return [...listed.values()];
}
