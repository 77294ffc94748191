// The library. Most commands' functions load their code when first called, so that importing this is quick.
export type { BuildOptions, CountOptions, MergeOptions, ReduceOptions } from './api/build.ts';
export type { CompareOptions, Comparison } from './api/compare.ts';
export type { ConvertOptions, CorpusInputs, CorpusSize, ReviseOptions, SplitOptions } from './api/corpus.ts';
export type { CrossvalOptions } from './api/crossval.ts';
export type { DownloadedFile, DownloadOptions, DownloadResult } from './api/download.ts';
export type { EnsembleOptions } from './api/ensemble.ts';
export type { EvaluateOptions, Evaluation } from './api/evaluate.ts';
export type { ExportOptions, ExportResult } from './api/export.ts';
export type { ExtractOptions } from './api/extract.ts';
export type { Info, InfoOptions, VectorsInfo } from './api/info.ts';
export type { LexiconOptions, ReanalyseOptions } from './api/lexicon.ts';
export { loadTagger } from './api/load-tagger.ts';
export { type LoadOptions, loadVectors, type ReadOptions } from './api/load-vectors.ts';
export {
  analogy,
  type LookupOptions,
  type Neighborhood,
  neighbors,
  type Similarity,
  similarity,
} from './api/lookups.ts';
export { rules, type WordedRule } from './api/rules.ts';
export type { ScoreOptions, Scores } from './api/score.ts';
export type { TagOptions, TagSummary } from './api/tag.ts';
export type { TrainOptions, TrainResult } from './api/train.ts';
export type { VoteOptions, VoteSummary } from './api/vote.ts';
export type { ClusterWorkerOptions } from './api/worker.ts';
export * from './browser.ts';
export type { ResourceOptions } from './jobs/resources.ts';
export type { CrossvalResult } from './scoring/crossval/result.ts';
export type { ServeOptions, Server } from './server/serve.ts';
export type { CorpusSummary } from './sources/summary.ts';
export type { SpaceInfo } from './space/describe.ts';
export type { ModelInfo } from './taggers/describe.ts';

type Command = (options: never) => Promise<unknown>;

function lazy<Name extends string, Module extends Record<Name, Command>>(
  name: Name,
  load: () => Promise<Module>,
): Module[Name] {
  const command: Command = async (options) => (await load())[name](options);
  return command as Module[Name];
}

export const download = lazy('download', () => import('./api/download.ts'));
export const extract = lazy('extract', () => import('./api/extract.ts'));
export const build = lazy('build', () => import('./api/build.ts'));
export const count = lazy('count', () => import('./api/build.ts'));
export const reduce = lazy('reduce', () => import('./api/build.ts'));
export const merge = lazy('merge', () => import('./api/build.ts'));
export const worker = lazy('worker', () => import('./api/worker.ts'));
export const info = lazy('info', () => import('./api/info.ts'));

export const compare = lazy('compare', () => import('./api/compare.ts'));
export const evaluate = lazy('evaluate', () => import('./api/evaluate.ts'));
export const exportVectors = lazy('exportVectors', () => import('./api/export.ts'));
export const serve = lazy('serve', () => import('./server/serve.ts'));

export const corpusConvert = lazy('corpusConvert', () => import('./api/corpus.ts'));
export const corpusReanalyse = lazy('corpusReanalyse', () => import('./api/lexicon.ts'));
export const corpusRevise = lazy('corpusRevise', () => import('./api/corpus.ts'));
export const corpusSplit = lazy('corpusSplit', () => import('./api/corpus.ts'));
export const corpusStats = lazy('corpusStats', () => import('./api/corpus.ts'));
export const lexicon = lazy('lexicon', () => import('./api/lexicon.ts'));
export const train = lazy('train', () => import('./api/train.ts'));
export const tag = lazy('tag', () => import('./api/tag.ts'));
export const score = lazy('score', () => import('./api/score.ts'));
export const vote = lazy('vote', () => import('./api/vote.ts'));
export const ensemble = lazy('ensemble', () => import('./api/ensemble.ts'));
export const crossval = lazy('crossval', () => import('./api/crossval.ts'));
