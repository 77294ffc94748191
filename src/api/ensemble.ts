import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readCorpus } from '../annotated/read.ts';
import { fileError, UsageError } from '../base/errors.ts';
import { startStage } from '../base/progress.ts';
import { PREDICTIONS_FILE, readPredictions } from '../crossval/predictions.ts';
import { type Container, decodeContainer } from '../io/container.ts';
import { containerKind, writeContainer } from '../io/container-file.ts';
import { displayName } from '../io/open-bytes.ts';
import type { Options } from '../options/index.ts';
import { assembleEnsemble, type Combination } from '../taggers/methods/ensemble/assemble.ts';
import { examine } from '../taggers/methods/ensemble/evidence.ts';
import { type Evidence, fitCombination } from '../taggers/methods/ensemble/fitting.ts';
import { ENSEMBLE } from '../taggers/methods/ensemble/method.ts';
import type { ModelInfo } from '../taggers/model/describe.ts';
import { MODEL_FORMAT, type ModelMeta, modelOf } from '../taggers/model/model.ts';
import { checkModelOutput, readModelInfo } from './training-files.ts';

const MAX_MEMBERS = 16;

const sharesTags = (first: string[], other: string[]): boolean =>
  2 * other.filter((tag) => first.includes(tag)).length > Math.min(first.length, other.length);

async function readMember(path: string): Promise<Container<ModelMeta>> {
  if (readModelInfo(path).method === ENSEMBLE)
    throw fileError(path, 'this is an ensemble already. Give its members instead.');
  return decodeContainer(await readFile(path), path, MODEL_FORMAT);
}

function checkAlike(metas: ModelMeta[], paths: string[]): void {
  const [first] = metas;
  for (const [place, { column, text, tagger }] of metas.entries()) {
    const difference =
      (column !== first.column && 'column') ||
      (text.language !== first.text.language && 'language') ||
      (!sharesTags(first.tagger.tags, tagger.tags) && 'tagset');
    if (!difference) continue;
    const problem = `its ${difference} is not that of ${paths[0]}. Combine models that were trained alike.`;
    throw fileError(paths[place], problem);
  }
}

function crossvalEvidence(path: string, metas: ModelMeta[]): Evidence {
  const methods = metas.map(({ tagger }) => tagger.method);
  if (new Set(methods).size < methods.length)
    throw new UsageError('a cross-validation cannot tell two models of one method apart. Fit on a corpus.');
  const { tags, folds } = readPredictions(path, methods);
  if (sharesTags(tags, metas[0].tagger.tags)) return { tags, parts: folds };
  throw fileError(path, "its tags are not the models'. Cross-validate on their corpus.");
}

async function evidenceOf(members: Container<ModelMeta>[], paths: string[], options: Options<'ensemble'>) {
  const metas = members.map(({ header }) => header.meta);
  const predictions = [paths[0], join(paths[0], PREDICTIONS_FILE)].find(containerKind);
  if (predictions && paths.length === 1) return crossvalEvidence(predictions, metas);
  const { sentences } = await readCorpus(paths, { ...options, column: metas[0].column, tagset: 'none' });
  const models = await Promise.all(
    options.models.map(async (name, place) => ({
      name,
      ...(await modelOf(metas[place], members[place].array, name)),
    })),
  );
  return examine(models, sentences, paths.map(displayName).join(', '));
}

/** The combination that needs no further text. */
function unfitted(metas: ModelMeta[], { strategy, models }: Options<'ensemble'>): Combination {
  const weights = metas.map(({ training }) => training.heldOut?.accuracy ?? 0);
  const unmeasured = models[weights.indexOf(0)];
  if (strategy === 'simple' || (!strategy && unmeasured))
    return { strategy: 'simple', weights: weights.fill(1) };
  if (strategy === 'stacked')
    throw new UsageError(
      "stacking needs `fitOn`: the models' training corpus, another, or a crossval folder.",
    );
  if (!unmeasured) return { strategy: 'weighted', weights };
  throw fileError(unmeasured, 'its corpus was too small to hold any out, so it has no weight. Give `fitOn`.');
}

/** Makes one model of several, which `tag`, `score` and `serve` use like any other. */
export async function ensemble(options: Options<'ensemble'>): Promise<ModelInfo> {
  const { models, output, fitOn, strategy, seed } = options;
  if (models.length < 2 || models.length > MAX_MEMBERS)
    throw new UsageError(`give from 2 to ${MAX_MEMBERS} models, not ${models.length}.`);
  if (strategy === 'simple' && fitOn.length > 0)
    throw new UsageError('a simple vote has nothing to fit. Leave out `fitOn`, or choose another strategy.');
  checkModelOutput(output, models);
  const members = await Promise.all(models.map(readMember));
  const metas = members.map(({ header }) => header.meta);
  checkAlike(metas, models);
  if (fitOn.length > 0) startStage(options, 'fitting', 'tokens');
  const combination =
    fitOn.length > 0
      ? fitCombination(strategy ?? 'stacked', await evidenceOf(members, fitOn, options), seed)
      : unfitted(metas, options);
  options.signal?.throwIfAborted();
  const { meta, arrays } = assembleEnsemble(members, combination);
  await writeContainer(output, MODEL_FORMAT, meta, arrays);
  return readModelInfo(output);
}
