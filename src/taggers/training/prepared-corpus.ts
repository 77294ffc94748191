import type { Lexicon } from '../../annotated/lexicon/lexicon.ts';
import type { Sentence } from '../../annotated/sentence.ts';
import { tagsetFor, widenTagset } from '../../annotated/tagset/choose.ts';
import type { Tagset } from '../../annotated/tagset/tagset.ts';
import { type Arrays, readerOf } from '../../base/named-arrays.ts';
import { Analyser } from '../../morphology/analyser.ts';
import { learnMorphology } from '../../morphology/learn.ts';
import type { Model } from '../model/model.ts';
import { type Examples, examplesOf, tagsOf } from './examples.ts';

export interface Language {
  /** Default: the one that the corpus's tags fit. */
  tagset?: Tagset;
  lexicon?: Lexicon;
  /** A model whose tags and counts the corpus adds to. */
  earlier?: Model;
}

/** A corpus made ready for any number of methods. */
export interface PreparedCorpus {
  sentences: Sentence[];
  /** Those that are not held out. */
  learned: readonly Sentence[];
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
  { tagset, lexicon, earlier }: Language,
  learned: readonly Sentence[] = sentences,
): PreparedCorpus {
  const tags = [...new Set([...(earlier?.analyser.tags ?? []), ...tagsOf(sentences)])];
  const morphology = learnMorphology(learned, {
    tags,
    tagset: earlier ? widenTagset(earlier.analyser.tagset, tags) : (tagset ?? tagsetFor(tags)),
    lexicon: earlier?.analyser.dictionary?.lexicon ?? lexicon,
    earlier: earlier?.analyser,
  });
  return {
    sentences,
    learned,
    examples: examplesOf(learned, tags),
    morphology,
    analyser: new Analyser(readerOf(morphology)),
  };
}
