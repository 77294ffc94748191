// An ensemble's file holds its members whole, but an analyser that several have in common only once.
import { isDeepStrictEqual } from 'node:util';
import { type Arrays, under } from '../../../base/named-arrays.ts';
import { arraysIn, type Container } from '../../../io/container.ts';
import { readWords, storeWords } from '../../../vectors/word-list.ts';
import type { ModelMeta } from '../../model/model.ts';
import { ENSEMBLE, type EnsembleSettings, memberPrefix } from './method.ts';

export interface Combination extends Omit<EnsembleSettings, 'members'> {
  selector?: Float32Array;
}

const arraysUnder = (prefix: string, model: Container<ModelMeta>): Arrays =>
  under(prefix, arraysIn(model, `${prefix}/`));

const formsOf = (model: Container<ModelMeta>): string[] => [...readWords('forms', model.array.bind(model))];

/** The first member's tags keep their numbers, which its analyser uses. */
export const unitedTags = (members: ModelMeta[]): string[] => [
  ...new Set(members.flatMap(({ tagger }) => tagger.tags)),
];

/** What to write as a container. The first member cuts the text and gives the lemmas. */
export function assembleEnsemble(
  models: Container<ModelMeta>[],
  { selector, ...combination }: Combination,
): { meta: ModelMeta; arrays: Arrays } {
  const metas = models.map(({ header }) => header.meta);
  const morphologies = models.map((model) => arraysUnder('morphology', model));
  const arrays: Arrays = selector ? { selector } : {};
  const members = metas.map(({ tagger, text }, place) => {
    const analyser = morphologies.findIndex((other) => isDeepStrictEqual(other, morphologies[place]));
    const morphology = analyser === place && place > 0 && morphologies[place];
    Object.assign(
      arrays,
      under(memberPrefix(place), { ...arraysUnder('tagger', models[place]), ...morphology }),
    );
    return { ...tagger, text, analyser };
  });
  const settings: EnsembleSettings = { ...combination, members };
  const { heldOut: _, vectors: __, ...training } = metas[0].training;
  return {
    meta: { ...metas[0], training, tagger: { method: ENSEMBLE, tags: unitedTags(metas), settings } },
    arrays: {
      ...storeWords('forms', [...new Set(models.flatMap(formsOf))]),
      ...morphologies[0],
      ...under('tagger', arrays),
    },
  };
}
