import { type Arrays, under } from '../../base/named-arrays.ts';
import { pause } from '../../base/progress.ts';
import { openTiers } from '../decoding/table-tagger.ts';
import type { TokenTable } from '../features/table/token-table.ts';
import type { Tier } from '../features/tiers.ts';
import type { CandidateCorpus } from './candidate-corpus.ts';
import type { Learner } from './learner.ts';

export interface TierExamples {
  table: TokenTable;
  tier: Tier;
  place: number;
  open: number[];
  /** The tier's right value at each row. */
  gold: Int32Array;
  /** To be awaited now and then, so that the training can be stopped. */
  pause(): Promise<void>;
}

/** A learner of one epoch, which takes the whole corpus a tier at a time. `learn` narrows the open rows. */
export function tierLearner(
  corpus: CandidateCorpus,
  settings: unknown,
  learn: (examples: TierExamples) => Promise<Arrays>,
): Learner {
  const arrays: Arrays = {};
  return {
    settings,
    epochs: 1,
    state: () => ({}),
    async runEpoch(_epoch, _runner, advance) {
      const { table, gold: tags } = corpus.spread();
      const { list } = corpus.tiers;
      const tokensBy = (place: number): number =>
        Math.floor((place * corpus.tokens.ids.length) / list.length);
      const checkIn = async (): Promise<void> => {
        await pause();
        advance(0);
      };
      const learned: number[] = [];
      let done = 0;
      for (const { tier, place, open } of openTiers(table)) {
        const gold = tags.map((tag) => tier.ofTag[tag]);
        Object.assign(
          arrays,
          under(`tier${place}`, await learn({ table, tier, place, open, gold, pause: checkIn })),
        );
        learned.push(place);
        advance(tokensBy(place + 1) - tokensBy(done));
        done = place + 1;
      }
      advance(tokensBy(list.length) - tokensBy(done));
      arrays.tiers = Int32Array.from(learned);
      return 0;
    },
    store: () => arrays,
  };
}
