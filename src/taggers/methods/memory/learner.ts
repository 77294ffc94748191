// Memory-based tagging in tiers, after Radziszewski and Śniatowski (2011).

import { readerOf } from '../../../base/named-arrays.ts';
import { randomStream } from '../../../kernels/random.ts';
import { templatesAt, usable } from '../../features/table/columns.ts';
import { CandidateCorpus } from '../../training/candidate-corpus.ts';
import type { Learner, TrainingSetup } from '../../training/learner.ts';
import { tierLearner } from '../../training/tier-learner.ts';
import { indexInstances } from './indexing.ts';
import { encode, Instances } from './instances.ts';
import { MEMORY, type MemorySettings } from './method.ts';
import { weighFeatures } from './weighting.ts';

export function createMemoryLearner(setup: TrainingSetup): Learner {
  const corpus = new CandidateCorpus(setup);
  const settings: MemorySettings = { ...MEMORY, ...usable(MEMORY, corpus.tiers) };
  return tierLearner(corpus, settings, async ({ table, place, open, gold, pause }) => {
    const templates = templatesAt(settings, place).map((template) => table.distances(template));
    const features = templates.length;
    const codes = new Uint8Array(open.length * features);
    // As in tagging, the tokens to the left are decided and those to the right are not.
    for (const [instance, row] of open.entries()) {
      encode(codes, instance * features, table, templates, row);
      table.narrow(row, gold[row]);
    }
    const arrays = indexInstances(
      codes,
      Uint16Array.from(open, (row) => gold[row]),
      features,
    );
    const array = readerOf(arrays);
    const instances = new Instances(array, features, settings);
    return {
      ...arrays,
      ...(await weighFeatures(instances, array('codes', 'u8'), randomStream(setup.seed, place), pause)),
    };
  });
}
