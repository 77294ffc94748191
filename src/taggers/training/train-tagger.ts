import { createHash } from 'node:crypto';
import { areEntityTags } from '../../annotated/entities.ts';
import type { Sentence } from '../../annotated/sentence.ts';
import { bytesOf } from '../../base/arrays.ts';
import { type Arrays, readerOf } from '../../base/named-arrays.ts';
import type { Control } from '../../base/progress.ts';
import { withThreads } from '../../jobs/thread-runner.ts';
import { methodNamed } from '../methods/index.ts';
import type { MethodName } from '../methods/names.ts';
import { openTagger } from '../model/model.ts';
import type { Tagger, TaggerRecord } from '../tagger.ts';
import { Checkpoint } from './checkpoint.ts';
import { type EpochsOutcome, runEpochs } from './epochs.ts';
import { checkTagger } from './held-out.ts';
import type { Learner, TrainingSetup } from './learner.ts';
import type { PreparedCorpus } from './prepared-corpus.ts';

export interface TaggerTraining extends Omit<TrainingSetup, 'examples' | 'sentences' | 'analyser'>, Control {
  /** Default: one. */
  threads?: number;
  /** Sentences on which to see when more epochs do harm. */
  heldOut?: Sentence[];
  /** A file from which an interrupted training goes on. */
  checkpoint?: string;
  /** Learn from the raw text alone. */
  pretrains?: boolean;
  /** Its name in reports of progress. */
  stage?: string;
}

export interface TrainedTagger extends EpochsOutcome {
  record: TaggerRecord;
  vectorCoverage?: number;
  /** Of raw text that it learned from. */
  textTokens?: number;
  open(): Promise<Tagger>;
}

/** Of everything that decides the weights. */
export function fingerprint(
  { examples, morphology }: PreparedCorpus,
  record: unknown,
  training: TaggerTraining,
): string {
  const { text, seed, maxWords, vectors, heldOut, init } = training;
  const hash = createHash('sha256');
  hash.update(
    JSON.stringify([
      record,
      text,
      seed,
      maxWords,
      init?.identity,
      examples.forms,
      heldOut?.map(({ tokens }) => tokens),
    ]),
  );
  for (const array of Object.values({ ...examples.tokens, ...morphology })) hash.update(bytesOf(array));
  if (vectors) hash.update(vectors.words.bytes).update(bytesOf(vectors.readRows()));
  return hash.digest('hex');
}

export async function trainTagger(
  method: MethodName,
  corpus: PreparedCorpus,
  training: TaggerTraining,
): Promise<TrainedTagger> {
  const { examples, analyser } = corpus;
  const { text, threads = 1, heldOut = [], checkpoint } = training;
  const { createLearner, createPretrainer } = methodNamed(method);
  const learner = (await (training.pretrains ? createPretrainer : createLearner)?.({
    ...training,
    examples,
    sentences: corpus.learned,
    analyser,
  })) as Learner;
  const record = { method, tags: examples.tags, settings: learner.settings };
  const open = (arrays: Arrays): Promise<Tagger> =>
    openTagger({ ...record, text, analyser, array: readerOf(arrays) }, method);
  const outcome = await withThreads({ ...training, threads }, (runner) =>
    runEpochs({
      ...training,
      learner,
      runner,
      tokens: learner.tokensPerEpoch ?? examples.tokens.ids.length,
      guessingLoss: learner.guessingLoss ?? Math.log(examples.tags.length),
      checkpoint:
        checkpoint === undefined
          ? undefined
          : new Checkpoint(checkpoint, fingerprint(corpus, record, training)),
      check:
        heldOut.length > 0
          ? async (arrays) => checkTagger(await open(arrays), heldOut, areEntityTags(examples.tags))
          : undefined,
    }),
  );
  return {
    ...outcome,
    record,
    vectorCoverage: learner.vectorCoverage,
    open: () => open(outcome.arrays),
  };
}
