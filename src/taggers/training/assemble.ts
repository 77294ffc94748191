import { schemeOf } from '../../annotated/entities.ts';
import type { Column } from '../../annotated/sentence.ts';
import { type Arrays, under } from '../../base/named-arrays.ts';
import type { Conventions } from '../../segmentation/conventions.ts';
import type { Abbreviations } from '../../text/abbreviations.ts';
import { readWords, storeWords, WordList } from '../../vectors/word-list.ts';
import { methodsTaking } from '../methods/index.ts';
import type { MethodName } from '../methods/names.ts';
import type { ModelMeta } from '../model/model.ts';
import { countTokens, type Language, type PreparedCorpus } from './prepared-corpus.ts';
import { learnChain } from './rehearsal.ts';
import type { TaggerTraining, TrainedTagger } from './train-tagger.ts';

export interface ModelTraining extends TaggerTraining, Language {
  method: MethodName;
  column: Column;
  /** The user's. */
  abbreviations?: Abbreviations;
}

/** A model's header and arrays: the trained tagger, and what is the same for every method. */
export function assembleModel(
  { sentences, morphology, analyser }: PreparedCorpus,
  conventions: Conventions,
  { record, arrays, epochs, check, vectorCoverage = 0, textTokens }: TrainedTagger,
  { text, column, seed, vectors, earlier, rehearsal }: Omit<ModelTraining, 'method'>,
): { meta: ModelMeta; arrays: Arrays } {
  const forms = new Set<string>(earlier && readWords('forms', earlier.array));
  for (const { tokens } of sentences) for (const { form } of tokens) forms.add(form);
  const formList = WordList.from([...forms].sort());
  const before = earlier?.meta.training;
  const training = {
    sentences: sentences.length,
    tokens: countTokens(sentences),
    seed,
    epochs,
    tagset: analyser.tagset.definition.name,
    hasLexicon: analyser.hasLexicon,
    terms: analyser.isTermList ? analyser.dictionary?.unusable() : undefined,
    heldOut: check && { tokens: check.tokens, accuracy: check.accuracy, entityF1: check.entityF1 },
    vectors: vectors && { words: vectors.size, dimensions: vectors.dimensions, coverage: vectorCoverage },
    textTokens,
    wentOn: before && { tokens: before.tokens + (before.wentOn?.tokens ?? 0) },
  };
  const hasChain = methodsTaking('init').some((method) => method === record.method);
  return {
    meta: {
      text,
      column,
      scheme: earlier?.meta.scheme ?? schemeOf(record.tags, sentences),
      hasChain: hasChain || undefined,
      conventions,
      tagger: record,
      training,
    },
    arrays: {
      ...storeWords('forms', formList),
      ...(hasChain && learnChain([...sentences, ...(rehearsal?.sentencesOf(0) ?? [])], formList)),
      ...under('morphology', morphology),
      ...under('tagger', arrays),
    },
  };
}
