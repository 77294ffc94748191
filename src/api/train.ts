import { takeCorpus } from '../annotated/given.ts';
import { readLexicon } from '../annotated/lexicon/read.ts';
import { readCorpus } from '../annotated/read.ts';
import { UsageError } from '../base/errors.ts';
import { startStage } from '../base/progress.ts';
import type { Options } from '../options/index.ts';
import { methodsTaking } from '../taggers/methods/index.ts';
import { METHOD_OPTIONS } from '../taggers/methods/method.ts';
import type { ModelInfo } from '../taggers/model/describe.ts';
import { trainModel } from '../taggers/training/train-model.ts';
import { readAbbreviationFile } from '../text/abbreviation-file.ts';
import { DEFAULT_LANGUAGE } from '../text/settings.ts';
import { fitToEarlier, readEarlier, readTeacher, textReader } from './train-beside.ts';
import { MemoryLimit } from './train-memory.ts';
import { checkModelOutput, openVectors, readModelInfo } from './training-files.ts';

export interface TrainResult extends ModelInfo {
  /** The epochs that an interrupted run had already done. */
  resumedAfter: number;
}

function checkMethodOptions(options: Options<'train'>): void {
  const { method } = options;
  for (const option of METHOD_OPTIONS) {
    const takers = methodsTaking(option);
    if (options[option] === undefined || takers.includes(method)) continue;
    throw new UsageError(
      `\`${option}\` is for ${takers.join(', ')}. Leave it out with \`method: '${method}'\`.`,
    );
  }
  if (options.teacher !== undefined && options.text === undefined)
    throw new UsageError('`teacher` tags raw text. Give some with `text`.');
}

/** Trains a tagger on tagged corpora and writes it as one file. An interrupted run goes on from its last epoch. */
export async function train(options: Options<'train'>): Promise<TrainResult> {
  const { inputs, output } = options;
  checkMethodOptions(options);
  checkModelOutput(
    output,
    [options.vectors, options.init, options.teacher].filter((path) => typeof path === 'string'),
  );
  const limit = new MemoryLimit(options);
  const { earlier, init } = options.init === undefined ? {} : await readEarlier(options.init, options);
  const column = options.column ?? earlier?.meta.column ?? 'upos';
  startStage(options, 'reading', 'sentences');
  const abbreviations = await readAbbreviationFile(options.abbreviations);
  const arePaths =
    Array.isArray(inputs) && inputs.length > 0 && inputs.every((input) => typeof input === 'string');
  const reading = { ...options, column };
  const corpus = await (arePaths
    ? readCorpus(inputs, reading, limit.hasRoomFor)
    : takeCorpus(inputs, reading));
  const { sentences, tagset } = corpus;
  const vectors = await openVectors(options);
  const threads = limit.threadsFor(corpus, vectors);
  if (earlier) fitToEarlier(corpus, earlier);
  const teacher = options.teacher === undefined ? undefined : await readTeacher(options.teacher, sentences);
  const lexicon = options.lexicon === undefined ? undefined : await readLexicon(options.lexicon, options);
  const language = options.lang ?? corpus.language ?? vectors?.text?.language ?? DEFAULT_LANGUAGE;
  const text = earlier?.meta.text ?? {
    language,
    foldDigits: vectors?.text?.foldDigits ?? true,
    tokenized: false,
  };
  const resumedAfter = await trainModel(sentences, output, {
    ...reading,
    tagset,
    threads,
    text,
    vectors,
    lexicon,
    abbreviations,
    earlier,
    init,
    teacher,
    readText: options.text && textReader(options.text, text.language, options),
  });
  return { ...readModelInfo(output), resumedAfter };
}
