// The library. A command's function loads its code when first called, so that importing this is quick.
import { lazy } from './api/lazy.ts';
import {
  either,
  FUNCTION,
  type Kind,
  LIST,
  listOf,
  OBJECT,
  optional,
  STRING,
  STRINGS,
} from './base/arguments.ts';
import { VectorTable } from './vectors/table.ts';

export type { LexiconInfo } from './annotated/lexicon/describe.ts';
export type { BuildOptions, BuildSummary, CountOptions, MergeOptions, ReduceOptions } from './api/build.ts';
export type { CompareOptions, Comparison } from './api/compare.ts';
export type { ConvertOptions, CorpusInputs, CorpusSize, ReviseOptions, SplitOptions } from './api/corpus.ts';
export type { CrossvalOptions } from './api/crossval.ts';
export type { DownloadedFile, DownloadOptions, DownloadResult } from './api/download.ts';
export type { EnsembleOptions } from './api/ensemble.ts';
export type { EvaluateOptions, Evaluation, Evaluations } from './api/evaluate.ts';
export type { ExportOptions, ExportResult } from './api/export.ts';
export type { ExtractOptions } from './api/extract.ts';
export type { FileInfo, Info, InfoOptions, VectorsInfo } from './api/info.ts';
export type { LexiconOptions, ReanalyseOptions } from './api/lexicon.ts';
export { loadTagger } from './api/load-tagger.ts';
export { type LoadOptions, loadVectors, type ReadOptions } from './api/load-vectors.ts';
export type { LookupOptions, Neighborhood, NeighborsOptions, Similarity } from './api/lookups.ts';
export { rules, type WordedRule } from './api/rules.ts';
export type { ScoreOptions, Scores } from './api/score.ts';
export type { TagOptions, TagSummary } from './api/tag.ts';
export type { TrainOptions, TrainResult } from './api/train.ts';
export type { VoteOptions, VoteSummary } from './api/vote.ts';
export type { ClusterWorkerOptions } from './api/worker.ts';
export * from './browser.ts';
export type { CrossvalResult } from './crossval/result.ts';
export type { ResourceOptions } from './jobs/resources.ts';
export type { ServeOptions, Server } from './server/serve.ts';
export type { CorpusSummary } from './sources/summary.ts';
export type { SpaceInfo } from './space/describe.ts';
export type { ModelInfo } from './taggers/model/describe.ts';

const inputs = STRINGS;
const output = STRING;
const streaming = { inputs, output: either(STRING, FUNCTION) };
const strings = optional(STRINGS);
const vectors: Kind = {
  wanted: 'a path or a loaded table',
  fits: (value) => STRING.fits(value) || value instanceof VectorTable,
};
const query = either(STRING, LIST, OBJECT);

export const download = lazy('download', () => import('./api/download.ts'), { wiki: STRING, output });
export const extract = lazy('extract', () => import('./api/extract.ts'), streaming);
export const build = lazy('build', () => import('./api/build.ts'), { inputs: strings, output });
export const count = lazy('count', () => import('./api/build.ts'), { inputs: strings, output });
export const reduce = lazy('reduce', () => import('./api/build.ts'), { space: STRING });
export const merge = lazy('merge', () => import('./api/build.ts'), { spaces: STRINGS, output });
export const worker = lazy('worker', () => import('./api/worker.ts'), { cluster: STRING });
export const info = lazy('info', () => import('./api/info.ts'), { path: STRING });

const lookups = () => import('./api/lookups.ts');
export const neighbors = lazy('neighbors', lookups, { vectors, queries: listOf(query) });
export const similarity = lazy('similarity', lookups, { vectors, first: query, second: query });
export const analogy = lazy('analogy', lookups, { vectors, a: query, b: query, c: query });
export const compare = lazy('compare', () => import('./api/compare.ts'), {
  before: vectors,
  after: vectors,
  queries: strings,
});
export const evaluate = lazy('evaluate', () => import('./api/evaluate.ts'), {
  vectors: either(vectors, listOf(vectors)),
  analogies: strings,
  similarity: strings,
  purity: strings,
  tagging: strings,
});
export const exportVectors = lazy('exportVectors', () => import('./api/export.ts'), { vectors, output });
export const serve = lazy('serve', () => import('./server/serve.ts'), { vectors: strings, cors: strings });

const corpus = () => import('./api/corpus.ts');
export const corpusConvert = lazy('corpusConvert', corpus, streaming);
export const corpusRevise = lazy('corpusRevise', corpus, streaming);
export const corpusSplit = lazy('corpusSplit', corpus, { inputs, output });
export const corpusStats = lazy('corpusStats', corpus, { inputs });
export const corpusReanalyse = lazy('corpusReanalyse', () => import('./api/lexicon.ts'), {
  ...streaming,
  lexicon: STRING,
});
export const lexicon = lazy('lexicon', () => import('./api/lexicon.ts'), { input: STRING, output });
export const train = lazy('train', () => import('./api/train.ts'), {
  inputs,
  output,
  vectors: optional(vectors),
});
export const tag = lazy('tag', () => import('./api/tag.ts'), { model: STRING, ...streaming });
export const score = lazy('score', () => import('./api/score.ts'), {
  gold: STRING,
  systems: STRINGS,
  train: strings,
});
export const vote = lazy('vote', () => import('./api/vote.ts'), { ...streaming, weights: optional(LIST) });
export const ensemble = lazy('ensemble', () => import('./api/ensemble.ts'), {
  models: STRINGS,
  output,
  fitOn: strings,
});
export const crossval = lazy('crossval', () => import('./api/crossval.ts'), {
  inputs,
  output,
  methods: strings,
  vectors: optional(vectors),
});
