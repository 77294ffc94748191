import { readLexicon } from '../annotated/lexicon/read.ts';
import { type CorpusOptions, readCorpus } from '../annotated/read.ts';
import { checkChoice } from '../base/choice.ts';
import { UsageError } from '../base/errors.ts';
import { type Control, startStage } from '../base/progress.ts';
import { checkInteger, type ResourceOptions, resolveResources } from '../jobs/resources.ts';
import { METHODS, type MethodName, methodsTaking } from '../taggers/methods/index.ts';
import { METHOD_OPTIONS } from '../taggers/methods/method.ts';
import type { PresetName } from '../taggers/methods/neural/method.ts';
import type { ModelInfo } from '../taggers/model/describe.ts';
import { trainModel } from '../taggers/training/train-model.ts';
import { DEFAULT_LANGUAGE, languageCode } from '../text/settings.ts';
import type { VectorTable } from '../vectors/table.ts';
import { checkModelOutput, openVectors, readModelInfo } from './training-files.ts';

export interface TrainOptions extends CorpusOptions, ResourceOptions, Control {
  /** Tagged corpora: files, folders or `-`. */
  inputs: string[];
  /** The model. An earlier model there is replaced once the new one is whole. */
  output: string;
  /** A space, a vector file, a model, the URL of `halvec serve`, or a loaded table. */
  vectors?: string | VectorTable;
  /** A morphological dictionary, as text or compiled. The model carries it. */
  lexicon?: string;
  /** Default: `neural`. */
  method?: MethodName;
  preset?: PresetName;
  /** The most words that the model keeps a vector for. Default: all. */
  maxWords?: number;
  /** Default: by the preset and the corpus's size. */
  epochs?: number;
  learningRate?: number;
  /** Default: what the corpus declares, else the vectors, else `pt`. */
  lang?: string;
  seed?: number;
}

export interface TrainResult extends ModelInfo {
  /** The epochs that an interrupted run had already done. */
  resumedAfter: number;
}

const MAX_EPOCHS = 1000;

function checkMethodOptions(method: MethodName, options: TrainOptions): void {
  for (const option of METHOD_OPTIONS) {
    const takers = methodsTaking(option);
    if (options[option] === undefined || takers.includes(method)) continue;
    const flag = `--${option.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}`;
    throw new UsageError(`${flag} is for ${takers.join(', ')}. Leave it out with --method ${method}.`);
  }
}

function checkNumbers({ epochs, maxWords, learningRate, seed }: TrainOptions): void {
  if (epochs !== undefined) checkInteger('--epochs', epochs, 1, MAX_EPOCHS);
  if (maxWords !== undefined) checkInteger('--max-words', maxWords, 1, 2 ** 31);
  if (seed !== undefined) checkInteger('--seed', seed, 0, 2 ** 32 - 1);
  if (learningRate !== undefined && !(learningRate > 0 && Number.isFinite(learningRate))) {
    throw new UsageError(`--learning-rate must be a number above 0, such as 0.003, not ${learningRate}.`);
  }
}

/** Trains a tagger on tagged corpora and writes it as one file. An interrupted run goes on from its last epoch. */
export async function train(options: TrainOptions): Promise<TrainResult> {
  const { inputs, output, column = 'upos', seed = 1 } = options;
  const method = checkChoice('--method', options.method ?? 'neural', METHODS);
  const { threads } = resolveResources(options);
  const chosenLanguage = options.lang && languageCode(options.lang);
  if (inputs.length === 0) throw new UsageError('give at least one tagged corpus to train on.');
  checkMethodOptions(method, options);
  checkNumbers(options);
  checkModelOutput(output, typeof options.vectors === 'string' ? [options.vectors] : []);
  startStage(options, 'reading', 'sentences');
  const corpus = await readCorpus(inputs, options);
  const vectors = await openVectors(options);
  const lexicon = options.lexicon === undefined ? undefined : await readLexicon(options.lexicon, options);
  const language = chosenLanguage || (corpus.language ?? vectors?.text?.language ?? DEFAULT_LANGUAGE);
  const text = { language, foldDigits: vectors?.text?.foldDigits ?? true, tokenized: false };
  const resumedAfter = await trainModel(corpus.sentences, output, {
    ...options,
    method,
    column,
    seed,
    tagset: corpus.tagset,
    threads,
    text,
    vectors,
    lexicon,
  });
  return { ...readModelInfo(output), resumedAfter };
}
