import { rm } from 'node:fs/promises';
import type { Sentence } from '../../annotated/sentence.ts';
import { startStage } from '../../base/progress.ts';
import { writeContainer } from '../../io/container-file.ts';
import { withUsersAbbreviations } from '../../segmentation/conventions.ts';
import { learnConventions } from '../../segmentation/learn.ts';
import { MODEL_FORMAT } from '../model/model.ts';
import { assembleModel, type ModelTraining } from './assemble.ts';
import { holdOut } from './held-out.ts';
import { prepare } from './prepared-corpus.ts';
import { removeWork, type TextTraining, trainWithText } from './raw-text/self-training.ts';
import { rehearsalOf } from './rehearsal.ts';
import { trainTagger } from './train-tagger.ts';

/** Trains a tagger and writes its model to `path`. Returns how many epochs an earlier run had done. */
export async function trainModel(
  sentences: Sentence[],
  path: string,
  options: ModelTraining & Partial<TextTraining>,
): Promise<number> {
  const { method, text, readText, earlier, vectors, abbreviations } = options;
  startStage(options, 'preparing', 'sentences');
  const { learned, heldOut } = holdOut(sentences);
  const corpus = prepare(sentences, options, learned);
  const rehearsal = earlier && rehearsalOf(earlier, corpus.examples, options.seed);
  const training = { ...options, heldOut, rehearsal, checkpoint: `${path}.checkpoint` };
  const counted = vectors?.text?.language === text.language ? vectors.abbreviations : undefined;
  const conventions = withUsersAbbreviations(
    earlier?.meta.conventions ?? learnConventions(sentences, text.language, corpus.analyser, counted),
    abbreviations,
  );
  const work = `${path}.work`;
  const trained = await (readText
    ? trainWithText(corpus, conventions, { ...training, readText }, work)
    : trainTagger(method, corpus, training));
  const { meta, arrays } = assembleModel(corpus, conventions, trained, training);
  await writeContainer(path, MODEL_FORMAT, meta, arrays);
  await rm(training.checkpoint, { force: true });
  if (readText) await removeWork(work);
  return trained.resumedAfter;
}
