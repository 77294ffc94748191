// The function behind each command. This is the one place where its options are parsed.
import type { Evaluation, Evaluations } from './api/evaluate.ts';
import { type Given, parseOptions, type Resolved, type Schema } from './base/options.ts';
import type { GivenTo } from './options/index.ts';
import * as schemas from './options/index.ts';

const SCHEMAS: typeof schemas = { ...schemas };

type Code<Options extends Schema> = (options: Resolved<Options>) => Promise<unknown>;

/** The function `name` of the module that `load` gives. That is imported on the first call, so a program starts quickly. */
function door<Name extends keyof typeof schemas, Module extends Record<Name, Code<(typeof schemas)[Name]>>>(
  name: Name,
  load: () => Promise<Module>,
) {
  let module: Module | undefined;
  return async (given: Given<(typeof schemas)[Name]>): Promise<Awaited<ReturnType<Module[Name]>>> => {
    const options = parseOptions(SCHEMAS[name], given);
    module ??= await load();
    return (await module[name](options)) as Awaited<ReturnType<Module[Name]>>;
  };
}

export const download = door('download', () => import('./api/download.ts'));
export const extract = door('extract', () => import('./api/extract.ts'));
export const build = door('build', () => import('./api/build.ts'));
export const count = door('count', () => import('./api/build.ts'));
export const reduce = door('reduce', () => import('./api/build.ts'));
export const merge = door('merge', () => import('./api/build.ts'));
export const worker = door('worker', () => import('./api/worker.ts'));
export const info = door('info', () => import('./api/info.ts'));
export const neighbors = door('neighbors', () => import('./api/lookups.ts'));
export const similarity = door('similarity', () => import('./api/lookups.ts'));
export const analogy = door('analogy', () => import('./api/lookups.ts'));
export const embed = door('embed', () => import('./api/embed.ts'));
export const compare = door('compare', () => import('./api/compare.ts'));
export const exportVectors = door('exportVectors', () => import('./api/export.ts'));
export const corpusConvert = door('corpusConvert', () => import('./api/corpus.ts'));
export const corpusRevise = door('corpusRevise', () => import('./api/corpus.ts'));
export const corpusSplit = door('corpusSplit', () => import('./api/corpus.ts'));
export const corpusStats = door('corpusStats', () => import('./api/corpus.ts'));
export const corpusReanalyse = door('corpusReanalyse', () => import('./api/lexicon.ts'));
export const lexicon = door('lexicon', () => import('./api/lexicon.ts'));
export const train = door('train', () => import('./api/train.ts'));
export const shrink = door('shrink', () => import('./api/shrink.ts'));
export const tag = door('tag', () => import('./api/tag.ts'));
export const score = door('score', () => import('./api/score.ts'));
export const vote = door('vote', () => import('./api/vote.ts'));
export const ensemble = door('ensemble', () => import('./api/ensemble.ts'));
export const crossval = door('crossval', () => import('./api/crossval.ts'));
export const serve = door('serve', () => import('./server/serve.ts'));
export const evaluate = door('evaluate', () => import('./api/evaluate.ts')) as {
  (options: GivenTo<'evaluate'> & { vectors: readonly unknown[] }): Promise<Evaluations>;
  (options: GivenTo<'evaluate'>): Promise<Evaluation>;
};
