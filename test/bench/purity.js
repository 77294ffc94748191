// Tag purity of chosen words, which `halvec evaluate` gives only for a whole corpus.
import { streamCorpus } from '../../src/annotated/read.ts';
import { inMemory, selectRows } from '../../src/vectors/table.ts';
import { CORPORA } from './corpora.js';
import { dataPath } from './harness.js';

const NEIGHBORS = 5;

/** Each lower-cased word of a corpus's tagged text, with its most frequent tag. */
export async function commonestTags(name) {
  const counts = new Map();
  for await (const { sentences } of streamCorpus([dataPath(CORPORA[name].tagged)], {})) {
    for (const { form, tag } of sentences.flatMap(({ tokens }) => tokens)) {
      const tags = counts.get(form.toLowerCase()) ?? new Map();
      counts.set(form.toLowerCase(), tags.set(tag, (tags.get(tag) ?? 0) + 1));
    }
  }
  return new Map([...counts].map(([word, tags]) => [word, [...tags].sort((a, b) => b[1] - a[1])[0][0]]));
}

/** The part of a table that has tags. */
export const taggedPart = (table, tags) =>
  inMemory(
    selectRows(
      table,
      [...tags.keys()].map((word) => table.words.indexOf(word)).filter((row) => row >= 0),
    ),
  );

/** The share of the five tagged words nearest to each `[word, query]` that have the word's tag. No query is a miss. */
export function purityOf(tagged, tags, queries) {
  const asked = queries.filter(([, query]) => query);
  const answers = tagged.neighborsOfEach(
    asked.map(([, query]) => query),
    { k: NEIGHBORS },
  );
  const agreeing = answers.flatMap((nearest, index) =>
    nearest.filter(({ word }) => tags.get(word) === tags.get(asked[index][0])),
  );
  return agreeing.length / (NEIGHBORS * queries.length);
}
