import { join } from 'node:path';
import { type Arrays, readerOf } from '../base/named-arrays.ts';
import { readContainer } from '../io/container-file.ts';
import { readValue } from '../io/value-file.ts';
import { defineJob } from '../jobs/job.ts';
import { Analyser } from '../morphology/analyser.ts';
import { numberTags, type Opinion, opinionOf } from '../taggers/methods/ensemble/ballots.ts';
import type { MethodName, PresetName } from '../taggers/methods/names.ts';
import { examplesOf } from '../taggers/training/examples.ts';
import { trainTagger } from '../taggers/training/train-tagger.ts';
import { tableOnDisk } from '../vectors/file.ts';
import { VECTOR_FORMAT, type VectorMeta } from '../vectors/layout.ts';
import { inMemory, type VectorTable } from '../vectors/table.ts';
import {
  type Experiment,
  experimentPath,
  type FoldArgs,
  morphologyPath,
  secondsSince,
  sentencesOf,
} from './files.ts';

/** All that decides a method's model, beside the corpus. */
export interface Recipe {
  method: MethodName;
  seed: number;
  preset?: PresetName;
  /** A vector file in the scratch folder. */
  vectors?: string;
}

export interface Trial extends Opinion {
  trainingSeconds: number;
}

const readVectors = (path: string): VectorTable =>
  readContainer<VectorMeta, VectorTable>(path, VECTOR_FORMAT, (file) => inMemory(tableOnDisk(file)));

/** Trains one method on a fold, and tags the fold's test. */
export default defineJob(
  'crossval/train',
  async (args: FoldArgs & Recipe & { forms: string[][] }): Promise<Trial> => {
    const { method, seed, preset } = args;
    const experiment = readValue<Experiment>(experimentPath(args.scratch));
    const start = performance.now();
    const sentences = sentencesOf(experiment, args.fold, 'training');
    const morphology = readValue<Arrays>(morphologyPath(args));
    const analyser = new Analyser(readerOf(morphology));
    const prepared = {
      sentences,
      learned: sentences,
      morphology,
      analyser,
      examples: examplesOf(sentences, analyser.tags),
    };
    const vectors = args.vectors === undefined ? undefined : readVectors(join(args.scratch, args.vectors));
    const foldDigits = vectors?.text?.foldDigits ?? true;
    const text = { language: experiment.language, foldDigits, tokenized: false };
    const trained = await trainTagger(method, prepared, { text, seed, preset, vectors });
    const trainingSeconds = secondsSince(start);
    const tagger = await trained.open();
    return { ...opinionOf(tagger.tag(args.forms), numberTags(experiment.tags)), trainingSeconds };
  },
);
