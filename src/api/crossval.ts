import { join, resolve } from 'node:path';
import { dealFolds } from '../annotated/folds.ts';
import { readLexicon } from '../annotated/lexicon/read.ts';
import { readCorpus } from '../annotated/read.ts';
import type { Sentence } from '../annotated/sentence.ts';
import { hasSpacing } from '../annotated/spacing.ts';
import { UsageError } from '../base/errors.ts';
import { startStage } from '../base/progress.ts';
import { openWorkers } from '../cluster/open-workers.ts';
import type { Experiment } from '../crossval/files.ts';
import { PREDICTIONS_FILE, writePredictions } from '../crossval/predictions.ts';
import { renderReport } from '../crossval/report/page.ts';
import type { CrossvalResult } from '../crossval/result.ts';
import { scoreTrials } from '../crossval/scores.ts';
import type { Recipe } from '../crossval/train.job.ts';
import { fingerprint, runTrials, storeVectors } from '../crossval/trials.ts';
import { displayName } from '../io/open-bytes.ts';
import { checkNotInput, withOutput } from '../io/output.ts';
import { installedMemory, MEGABYTE, type Resources, resolveResources } from '../jobs/resources.ts';
import type { Options } from '../options/index.ts';
import { checkSpacing } from '../scoring/tagging.ts';
import { methodsTaking } from '../taggers/methods/index.ts';
import type { MethodName } from '../taggers/methods/names.ts';
import { tagsOf } from '../taggers/training/examples.ts';
import { countTokens } from '../taggers/training/prepared-corpus.ts';
import { DEFAULT_LANGUAGE } from '../text/settings.ts';
import { pathsOf } from './corpus.ts';
import { openVectors } from './training-files.ts';

/** What a thread takes to hold the corpus and train on it. */
const THREAD_MEMORY = 256 * MEGABYTE;
const BYTES_PER_TOKEN = 1500;

const takesVectors = (method: MethodName): boolean => methodsTaking('vectors').includes(method);

function checkMethods({ methods, vectors, preset }: Options<'crossval'>): void {
  if (new Set(methods).size < methods.length) throw new UsageError('`methods` must name each method once.');
  if ((vectors ?? preset) !== undefined && !methods.some(takesVectors))
    throw new UsageError('only neural takes `vectors` and `preset`. Add it to `methods`, or leave them out.');
}

/** As many threads as the memory feeds, which by default is half of the machine's, but at least one. */
function resourcesFor(options: Options<'crossval'>, tokens: number): Resources {
  const usual = Math.max(THREAD_MEMORY, Math.floor(installedMemory() / 2));
  const { threads, memory } = resolveResources({ ...options, memory: options.memory ?? usual });
  const fed = Math.floor(memory / (THREAD_MEMORY + BYTES_PER_TOKEN * tokens));
  return { threads: Math.max(1, Math.min(threads, fed)), memory };
}

/** Without what no method reads, such as candidate readings and line numbers. */
const essentials = ({ tokens, multiwords, startsParagraph }: Sentence): Sentence => ({
  tokens: tokens.map(({ form, tag, lemma, noSpaceAfter }) => ({ form, tag, lemma, noSpaceAfter })),
  multiwords,
  startsParagraph,
});

/** Cross-validates methods and all their ensembles on the same folds, and writes the report as HTML and JSON. */
export async function crossval(options: Options<'crossval'>): Promise<CrossvalResult> {
  const { inputs, output, methods, folds, seed, preset } = options;
  checkMethods(options);
  const [html, json, kept] = ['report.html', 'report.json', PREDICTIONS_FILE].map((name) =>
    join(output, name),
  );
  const paths = await pathsOf(inputs);
  for (const path of [html, json, kept]) checkNotInput(path, paths);

  startStage(options, 'reading', 'sentences');
  const corpus = await readCorpus(inputs, options);
  const names = inputs.map(displayName);
  const sentences = corpus.sentences.map(essentials);
  if (options.plainText) checkSpacing(sentences, names.join(', '));
  const vectors = await openVectors(options);
  const experiment: Experiment = {
    sentences,
    foldOf: dealFolds(sentences, folds, seed, names.join(', ')),
    tags: tagsOf(sentences),
    tagset: corpus.tagset.definition,
    language: options.lang ?? corpus.language ?? vectors?.text?.language ?? DEFAULT_LANGUAGE,
    lexicon: options.lexicon === undefined ? undefined : (await readLexicon(options.lexicon, options)).arrays,
    plainText: options.plainText ?? hasSpacing(sentences),
  };
  const scratch = resolve(output, 'work', fingerprint(experiment));
  const network = { preset, vectors: vectors && (await storeVectors(scratch, vectors)) };
  const recipes = methods.map((method): Recipe => ({ method, seed, ...(takesVectors(method) && network) }));
  const context = {
    ...openWorkers({ ...options, ...resourcesFor(options, countTokens(sentences)) }, scratch),
    scratch,
    signal: options.signal,
    onProgress: options.onProgress,
  };
  const scores = await context.withRunner(async (runner) => {
    const trials = await runTrials(context, runner, experiment, recipes);
    await writePredictions(kept, trials.predictions);
    return scoreTrials(context, runner, recipes, trials);
  });

  const result: CrossvalResult = {
    inputs: names,
    sentences: sentences.length,
    language: experiment.language,
    tagset: experiment.tagset.name,
    folds,
    plainText: experiment.plainText,
    seed,
    lexicon: options.lexicon,
    vectors: typeof options.vectors === 'string' ? options.vectors : vectors && 'a loaded table',
    preset,
    ...scores,
  };
  await withOutput<string, unknown>(json, [], async (write) => write(`${JSON.stringify(result, null, 2)}\n`));
  await withOutput<string, unknown>(html, [], async (write) => write(renderReport(result)));
  return result;
}
