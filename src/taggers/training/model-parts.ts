// What a model holds beside its tagger is the same for every method, and is made here.
import type { Lexicon } from '../../annotated/lexicon/lexicon.ts';
import type { Column, Sentence } from '../../annotated/sentence.ts';
import { tagsetFor } from '../../annotated/tagset/choose.ts';
import type { Tagset } from '../../annotated/tagset/tagset.ts';
import type { TextSettings } from '../../text/settings.ts';
import { WordList } from '../../vectors/word-list.ts';
import { readerOf, storeWords, under } from '../arrays.ts';
import type { ModelMeta } from '../model.ts';
import { Analyser } from '../morphology/analyser.ts';
import { learnMorphology } from '../morphology/learn.ts';
import { learnConventions } from '../segmentation/learn.ts';
import type { Arrays, TaggerRecord } from '../tagger.ts';
import { type Examples, examplesOf, tagsOf } from './examples.ts';

export interface Language {
  /** Default: the one that the corpus's tags fit. */
  tagset?: Tagset;
  lexicon?: Lexicon;
}

/** A corpus made ready for any number of methods. */
export interface Material {
  sentences: Sentence[];
  examples: Examples;
  /** All that the analyser reads. */
  morphology: Arrays;
  analyser: Analyser;
}

export interface TrainedTagger {
  record: TaggerRecord;
  arrays: Arrays;
  epochs: number;
}

export interface ModelOptions {
  text: TextSettings;
  column: Column;
  seed: number;
}

export const countTokens = (sentences: readonly Sentence[]): number =>
  sentences.reduce((sum, { tokens }) => sum + tokens.length, 0);

/** Tags are numbered over all `sentences`; the examples and the analyser come from the `learned` ones alone. */
export function prepare(
  sentences: Sentence[],
  { tagset, lexicon }: Language,
  learned: readonly Sentence[] = sentences,
): Material {
  const tags = tagsOf(sentences);
  const morphology = learnMorphology(learned, { tags, tagset: tagset ?? tagsetFor(tags), lexicon });
  return {
    sentences,
    examples: examplesOf(learned, tags),
    morphology,
    analyser: new Analyser(readerOf(morphology)),
  };
}

/** What to write as a container, or to open with `modelOf`. */
export function assembleModel(
  { sentences, morphology, analyser }: Material,
  { record, arrays, epochs }: TrainedTagger,
  { text, column, seed }: ModelOptions,
): { meta: ModelMeta; arrays: Arrays } {
  const forms = new Set<string>();
  for (const { tokens } of sentences) for (const { form } of tokens) forms.add(form);
  return {
    meta: {
      text,
      column,
      conventions: learnConventions(sentences, text.language, analyser),
      tagger: record,
      training: {
        sentences: sentences.length,
        tokens: countTokens(sentences),
        seed,
        epochs,
        tagset: analyser.tagset.definition.name,
        hasLexicon: analyser.hasLexicon,
      },
    },
    arrays: {
      ...storeWords('forms', WordList.from([...forms])),
      ...under('morphology', morphology),
      ...under('tagger', arrays),
    },
  };
}
