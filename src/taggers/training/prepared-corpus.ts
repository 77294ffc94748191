import type { Lexicon } from '../../annotated/lexicon/lexicon.ts';
import type { Sentence } from '../../annotated/sentence.ts';
import { tagsetFor } from '../../annotated/tagset/choose.ts';
import type { Tagset } from '../../annotated/tagset/tagset.ts';
import { type Arrays, readerOf } from '../../base/named-arrays.ts';
import { Analyser } from '../../morphology/analyser.ts';
import { learnMorphology } from '../../morphology/learn.ts';
import { type Examples, examplesOf, tagsOf } from './examples.ts';

export interface Language {
  /** Default: the one that the corpus's tags fit. */
  tagset?: Tagset;
  lexicon?: Lexicon;
}

/** A corpus made ready for any number of methods. */
export interface PreparedCorpus {
  sentences: Sentence[];
  examples: Examples;
  /** All that the analyser reads. */
  morphology: Arrays;
  analyser: Analyser;
}

export const countTokens = (sentences: readonly Sentence[]): number =>
  sentences.reduce((sum, { tokens }) => sum + tokens.length, 0);

/** Tags are numbered over all `sentences`; the examples and the analyser come from the `learned` ones alone. */
export function prepare(
  sentences: Sentence[],
  { tagset, lexicon }: Language,
  learned: readonly Sentence[] = sentences,
): PreparedCorpus {
  const tags = tagsOf(sentences);
  const morphology = learnMorphology(learned, { tags, tagset: tagset ?? tagsetFor(tags), lexicon });
  return {
    sentences,
    examples: examplesOf(learned, tags),
    morphology,
    analyser: new Analyser(readerOf(morphology)),
  };
}
