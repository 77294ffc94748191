import { createHash } from 'node:crypto';
import type { Column, Sentence } from '../../annotated/sentence.ts';
import { bytesOf } from '../../io/container.ts';
import { writeContainer } from '../../io/container-file.ts';
import { type Control, startStage } from '../../io/progress.ts';
import { withThreads } from '../../jobs/thread-runner.ts';
import { WordList } from '../../vectors/word-list.ts';
import { readerOf, storeWords, under } from '../arrays.ts';
import { createMaxentLearner } from '../maxent/learner.ts';
import { MODEL_FORMAT, type ModelMeta, openTagger } from '../model.ts';
import type { MethodName } from '../names.ts';
import { NeuralLearner } from '../neural/learner.ts';
import { learnConventions } from '../segmentation/learn.ts';
import type { Arrays } from '../tagger.ts';
import { Checkpoint } from './checkpoint.ts';
import { runEpochs } from './epochs.ts';
import { examplesOf, tagsOf } from './examples.ts';
import { countErrors, holdOut } from './held-out.ts';
import type { Learner, Lesson } from './learner.ts';

export interface Training extends Omit<Lesson, 'examples'>, Control {
  method: MethodName;
  column: Column;
  threads: number;
}

const LEARNERS: Record<MethodName, (lesson: Lesson) => Learner> = {
  neural: (lesson) => new NeuralLearner(lesson),
  maxent: createMaxentLearner,
};

/** Of everything that decides the weights. */
function fingerprint(
  { examples, text, seed, maxWords, vectors }: Lesson,
  { record }: Learner,
  heldOut: Sentence[],
): string {
  const hash = createHash('sha256');
  hash.update(
    JSON.stringify([record, text, seed, maxWords, examples.forms, heldOut.map(({ tokens }) => tokens)]),
  );
  for (const array of Object.values(examples.tokens)) hash.update(bytesOf(array));
  if (vectors) hash.update(vectors.words.bytes).update(bytesOf(vectors.readRows()));
  return hash.digest('hex');
}

const countTokens = (sentences: Sentence[]): number =>
  sentences.reduce((sum, { tokens }) => sum + tokens.length, 0);

/** Trains a tagger and writes its model to `path`. Returns how many epochs an earlier run had done. */
export async function trainModel(sentences: Sentence[], path: string, training: Training): Promise<number> {
  const { text, column, seed, vectors } = training;
  startStage(training, 'preparing', 'sentences');
  const { learned, heldOut } = holdOut(sentences);
  const examples = examplesOf(learned, tagsOf(sentences));
  const lesson = { ...training, examples };
  const learner = LEARNERS[training.method](lesson);
  const checkpoint = new Checkpoint(`${path}.checkpoint`, fingerprint(lesson, learner, heldOut));
  const errorsOf = (arrays: Arrays): number =>
    countErrors(openTagger({ ...learner.record, text, array: readerOf(arrays) }, path), heldOut);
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
  const meta: ModelMeta = {
    text,
    column,
    conventions: learnConventions(sentences, text.language),
    tagger: learner.record,
    training: {
      sentences: sentences.length,
      tokens: countTokens(sentences),
      seed,
      epochs,
      heldOut:
        errors === undefined ? undefined : { tokens: heldOutTokens, accuracy: 1 - errors / heldOutTokens },
      vectors: vectors && {
        words: vectors.size,
        dimensions: vectors.dimensions,
        coverage: learner.vectorCoverage ?? 0,
      },
    },
  };
  const forms = new Set(examples.forms);
  for (const { tokens } of heldOut) for (const { form } of tokens) forms.add(form);
  await writeContainer(path, MODEL_FORMAT, meta, {
    ...storeWords('forms', WordList.from([...forms])),
    ...under('tagger', arrays),
  });
  await checkpoint.remove();
  return resumedAfter;
}
