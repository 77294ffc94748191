import { createHash } from 'node:crypto';
import type { Sentence } from '../../annotated/sentence.ts';
import { bytesOf } from '../../base/arrays.ts';
import { type Control, startStage } from '../../base/progress.ts';
import { writeContainer } from '../../io/container-file.ts';
import { withThreads } from '../../jobs/thread-runner.ts';
import { readerOf } from '../arrays.ts';
import { MODEL_FORMAT, openTagger } from '../model.ts';
import type { MethodName } from '../names.ts';
import type { Arrays } from '../tagger.ts';
import { Checkpoint } from './checkpoint.ts';
import { runEpochs } from './epochs.ts';
import { countErrors, holdOut } from './held-out.ts';
import type { Learner, Lesson } from './learner.ts';
import { createLearner, type MethodOptions } from './methods.ts';
import { assembleModel, countTokens, type Language, type ModelOptions, prepare } from './model-parts.ts';

export interface Training extends MethodOptions, Language, ModelOptions, Control {
  method: MethodName;
  threads: number;
}

/** Of everything that decides the weights. */
function fingerprint(
  { examples, text, seed, maxWords, vectors }: Lesson,
  { record }: Learner,
  heldOut: Sentence[],
  morphology: Arrays,
): string {
  const hash = createHash('sha256');
  hash.update(
    JSON.stringify([record, text, seed, maxWords, examples.forms, heldOut.map(({ tokens }) => tokens)]),
  );
  for (const array of Object.values({ ...examples.tokens, ...morphology })) hash.update(bytesOf(array));
  if (vectors) hash.update(vectors.words.bytes).update(bytesOf(vectors.readRows()));
  return hash.digest('hex');
}

/** Trains a tagger and writes its model to `path`. Returns how many epochs an earlier run had done. */
export async function trainModel(sentences: Sentence[], path: string, training: Training): Promise<number> {
  const { text, vectors } = training;
  startStage(training, 'preparing', 'sentences');
  const { learned, heldOut } = holdOut(sentences);
  const material = prepare(sentences, training, learned);
  const { examples, analyser, morphology } = material;
  const lesson = { ...training, examples, analyser };
  const learner = createLearner(training.method, lesson);
  const { record } = learner;
  const checkpoint = new Checkpoint(`${path}.checkpoint`, fingerprint(lesson, learner, heldOut, morphology));
  const errorsOf = (arrays: Arrays): number =>
    countErrors(openTagger({ ...record, text, analyser, array: readerOf(arrays) }, path), heldOut);
  const { arrays, epochs, errors, resumedAfter } = await withThreads(training, (runner) =>
    runEpochs({
      ...training,
      learner,
      runner,
      checkpoint,
      tokens: examples.tokens.ids.length,
      countErrors: heldOut.length > 0 ? errorsOf : undefined,
    }),
  );
  const heldOutTokens = countTokens(heldOut);
  const model = assembleModel(material, { record, arrays, epochs }, training);
  if (errors !== undefined)
    model.meta.training.heldOut = { tokens: heldOutTokens, accuracy: 1 - errors / heldOutTokens };
  model.meta.training.vectors = vectors && {
    words: vectors.size,
    dimensions: vectors.dimensions,
    coverage: learner.vectorCoverage ?? 0,
  };
  await writeContainer(path, MODEL_FORMAT, model.meta, model.arrays);
  await checkpoint.remove();
  return resumedAfter;
}
