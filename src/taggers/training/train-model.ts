import { rm } from 'node:fs/promises';
import type { Column, Sentence } from '../../annotated/sentence.ts';
import { type Arrays, under } from '../../base/named-arrays.ts';
import { startStage } from '../../base/progress.ts';
import { writeContainer } from '../../io/container-file.ts';
import { withUsersAbbreviations } from '../../segmentation/conventions.ts';
import { learnConventions } from '../../segmentation/learn.ts';
import type { Abbreviations } from '../../text/abbreviations.ts';
import { storeWords } from '../../vectors/word-list.ts';
import type { MethodName } from '../methods/names.ts';
import { MODEL_FORMAT, type ModelMeta } from '../model/model.ts';
import { holdOut } from './held-out.ts';
import { countTokens, type Language, type PreparedCorpus, prepare } from './prepared-corpus.ts';
import { type TaggerTraining, type TrainedTagger, trainTagger } from './train-tagger.ts';

export interface ModelTraining extends TaggerTraining, Language {
  method: MethodName;
  column: Column;
  /** The user's. */
  abbreviations?: Abbreviations;
}

/** A model's header and arrays: the trained tagger, and what is the same for every method. */
export function assembleModel(
  { sentences, morphology, analyser }: PreparedCorpus,
  { record, arrays, epochs, errors, vectorCoverage = 0 }: TrainedTagger,
  { text, column, seed, vectors, abbreviations, heldOut = [] }: Omit<ModelTraining, 'method'>,
): { meta: ModelMeta; arrays: Arrays } {
  const forms = new Set<string>();
  for (const { tokens } of sentences) for (const { form } of tokens) forms.add(form);
  const checked = countTokens(heldOut);
  const training = {
    sentences: sentences.length,
    tokens: countTokens(sentences),
    seed,
    epochs,
    tagset: analyser.tagset.definition.name,
    hasLexicon: analyser.hasLexicon,
    heldOut: errors === undefined ? undefined : { tokens: checked, accuracy: 1 - errors / checked },
    vectors: vectors && { words: vectors.size, dimensions: vectors.dimensions, coverage: vectorCoverage },
  };
  const counted = vectors?.text?.language === text.language ? vectors.abbreviations : undefined;
  const conventions = withUsersAbbreviations(
    learnConventions(sentences, text.language, analyser, counted),
    abbreviations,
  );
  return {
    meta: { text, column, conventions, tagger: record, training },
    arrays: {
      ...storeWords('forms', [...forms]),
      ...under('morphology', morphology),
      ...under('tagger', arrays),
    },
  };
}

/** Trains a tagger and writes its model to `path`. Returns how many epochs an earlier run had done. */
export async function trainModel(
  sentences: Sentence[],
  path: string,
  options: ModelTraining,
): Promise<number> {
  startStage(options, 'preparing', 'sentences');
  const { learned, heldOut } = holdOut(sentences);
  const training = { ...options, heldOut, checkpoint: `${path}.checkpoint` };
  const corpus = prepare(sentences, options, learned);
  const trained = await trainTagger(options.method, corpus, training);
  const { meta, arrays } = assembleModel(corpus, trained, training);
  await writeContainer(path, MODEL_FORMAT, meta, arrays);
  await rm(training.checkpoint, { force: true });
  return trained.resumedAfter;
}
