import { candidatesInTraining } from '../../decoding/candidates.ts';
import { factorsOf } from '../../decoding/factors.ts';
import { Tiers } from '../../features/tiers.ts';
import type { Tokens } from '../../training/examples.ts';
import type { TrainingSetup } from '../../training/learner.ts';
import type { Describer } from './describer.ts';
import { type LatticeShape, TAGS } from './layers/output.ts';
import type { NeuralSettings } from './method.ts';
import type { TableLayout } from './table.ts';
import type { StyledCorpus } from './variants.ts';

/** A gold column: the right answer for each token, and how the answers are scored. */
export interface Target {
  name: string;
  /** Under a lattice of candidates, an answer is the number of a set that starts with the right tag. */
  answers: Int32Array;
  lattice: LatticeShape;
}

/** All that a thread needs to lay out the shared memory and take part in an epoch. */
export interface TrainingPlan extends TableLayout {
  settings: NeuralSettings;
  seed: number;
  /** The ids go on past the last sentence, through the copies of the corpus. */
  tokens: Pick<Tokens, 'ids' | 'starts'>;
  /** The first gives the tags. */
  targets: Target[];
}

export function tagTarget(
  { examples: { tags }, analyser }: TrainingSetup,
  settings: NeuralSettings,
  corpus: StyledCorpus,
  describer: Describer,
): Target {
  if (!settings.factored)
    return {
      name: TAGS,
      answers: corpus.gold,
      lattice: { tags: tags.length, hasTransitions: settings.transitions },
    };
  const { candidates, sets } = candidatesInTraining(corpus, tags.length, (form, tag) =>
    describer.analyse(corpus.forms[form], tag),
  );
  return {
    name: TAGS,
    answers: sets,
    lattice: { factors: factorsOf(new Tiers(tags, analyser.tagset)), candidates },
  };
}
