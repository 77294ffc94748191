import { statSync } from 'node:fs';
import { explainSystemError, UsageError } from '../base/errors.ts';
import { encodingsOf } from '../io/by-input.ts';
import { displayName, STANDARD_INPUT } from '../io/open-bytes.ts';
import { resolveResources } from '../jobs/resources.ts';
import type { Options } from '../options/index.ts';
import { type AnalogyScore, analogyMeasure } from '../scoring/evaluation/analogies.ts';
import { type CommonVocabulary, narrowTo, restrictTo } from '../scoring/evaluation/common-vocabulary.ts';
import { caselessLookup } from '../scoring/evaluation/lookup.ts';
import type { Measure } from '../scoring/evaluation/measure.ts';
import { type PurityScore, purityMeasure } from '../scoring/evaluation/purity.ts';
import type { QuickTaggerScore } from '../scoring/evaluation/quick-tagger.ts';
import { readAnalogies, readWordPairs } from '../scoring/evaluation/sets.ts';
import { type SimilarityScore, similarityMeasure } from '../scoring/evaluation/similarity.ts';
import type { VectorTable } from '../vectors/table.ts';
import { withTable } from './lookups.ts';

type Vectors = string | VectorTable;

type ByFile<Score> = ({ file: string } & Score)[];

export interface Evaluation {
  analogies: ByFile<AnalogyScore>;
  similarity: ByFile<SimilarityScore>;
  /** These two are present when asked for. */
  purity?: ByFile<PurityScore>;
  tagging?: ByFile<QuickTaggerScore>;
}

export interface Evaluations {
  systems: ({ name: string } & Evaluation)[];
  /** Present with `common`. */
  commonWords?: number;
}

/** Prepares a measure for each file, and joins them into one. */
async function measureByFile<Score>(
  files: string[],
  open: (file: string) => Promise<Measure<Score>>,
): Promise<Measure<ByFile<Score>>> {
  const measures: [string, Measure<Score>][] = [];
  for (const file of files) measures.push([file, await open(file)]);
  return async (table, rowOf) => {
    const scores: ByFile<Score> = [];
    for (const [file, measure] of measures) scores.push({ file, ...(await measure(table, rowOf)) });
    return scores;
  };
}

/** Reads every set before any vectors, so that a faulty one is named at once. */
async function openSets(
  options: Options<'evaluate'>,
  encodingOf: (file: string) => string | undefined,
): Promise<Measure<Evaluation>> {
  const { among, column, seed, signal, onProgress } = options;
  const settings = { seed, threads: resolveResources(options).threads, signal, onProgress };
  const reading = { encoding: options.encoding, column, signal };
  const analogies = await measureByFile(options.analogies, async (file) =>
    analogyMeasure(await readAnalogies(file, encodingOf(file)), among, settings),
  );
  const similarity = await measureByFile(options.similarity, async (file) =>
    similarityMeasure(await readWordPairs(file, encodingOf(file)), settings),
  );
  const purity = await measureByFile(options.purity, async (file) => {
    const { streamCorpus } = await import('../annotated/read.ts');
    return purityMeasure(streamCorpus([file], reading), settings);
  });
  const tagging = await measureByFile(options.tagging, async (file) => {
    const { readCorpus } = await import('../annotated/read.ts');
    const { quickTaggerMeasure } = await import('../scoring/evaluation/quick-tagger.ts');
    return quickTaggerMeasure(await readCorpus([file], reading), displayName(file), settings);
  });
  return async (table, rowOf) => ({
    analogies: await analogies(table, rowOf),
    similarity: await similarity(table, rowOf),
    ...(options.purity.length > 0 && { purity: await purity(table, rowOf) }),
    ...(options.tagging.length > 0 && { tagging: await tagging(table, rowOf) }),
  });
}

/** Also names a path that is missing. */
function isPipe(vectors: Vectors): boolean {
  try {
    return typeof vectors === 'string' && (vectors === STANDARD_INPUT || statSync(vectors).isFIFO());
  } catch (error) {
    throw explainSystemError(error);
  }
}

/** Measures vectors against analogies, judgements of similarity and tagged corpora. One table is open at a time. */
export async function evaluate(options: Options<'evaluate'>): Promise<Evaluation | Evaluations> {
  const all = [options.vectors].flat();
  const sets = [options.analogies, options.similarity, options.purity, options.tagging].flat();
  if (sets.length === 0)
    throw new UsageError('give at least one of `analogies`, `similarity`, `purity` and `tagging`.');
  const encodingOf = encodingsOf(options.encoding, [...all, ...sets]);
  const open = <Result>(vectors: Vectors, use: (table: VectorTable) => Result | Promise<Result>) =>
    withTable({ ...options, vectors, encoding: encodingOf(vectors) }, use);
  const pipes = all.filter(isPipe);
  const measure = await openSets(options, encodingOf);

  let common: CommonVocabulary | undefined;
  // What came through a pipe cannot be read again.
  const piped = new Map<Vectors, VectorTable>();
  for (const vectors of options.common ? all : []) {
    await open(vectors, (table) => {
      common = narrowTo(table, common);
      if (pipes.includes(vectors)) piped.set(vectors, table);
    });
  }
  const evaluations: Evaluation[] = [];
  for (const vectors of all) {
    await open(piped.get(vectors) ?? vectors, async (whole) => {
      const table = common ? restrictTo(common, whole) : whole;
      evaluations.push(await measure(table, caselessLookup(table)));
    });
  }
  if (!Array.isArray(options.vectors)) return evaluations[0];
  const systems = all.map((vectors, index) => ({
    name: typeof vectors === 'string' ? vectors : `table ${index + 1}`,
    ...evaluations[index],
  }));
  return { systems, ...(common && { commonWords: common.words.length }) };
}
