import { setImmediate } from 'node:timers/promises';
import { under } from '../arrays.ts';
import type { Arrays, TaggerRecord } from '../tagger.ts';
import type { Learner } from '../training/learner.ts';
import type { Drill } from './drill.ts';
import type { Sheet } from './sheet.ts';
import { openTiers } from './sheet-tagger.ts';
import type { Tier } from './tiers.ts';

export interface TierLesson {
  sheet: Sheet;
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
  drill: Drill,
  record: TaggerRecord,
  learn: (lesson: TierLesson) => Promise<Arrays>,
): Learner {
  const arrays: Arrays = {};
  return {
    record,
    epochs: 1,
    state: () => ({}),
    async runEpoch(_epoch, _runner, advance) {
      const { sheet, gold: tags } = drill.spread();
      const { list } = drill.tiers;
      const tokensBy = (place: number): number => Math.floor((place * drill.tokens.ids.length) / list.length);
      const pause = async (): Promise<void> => {
        await setImmediate();
        advance(0);
      };
      const learned: number[] = [];
      let done = 0;
      for (const { tier, place, open } of openTiers(sheet)) {
        const gold = tags.map((tag) => tier.ofTag[tag]);
        Object.assign(arrays, under(`tier${place}`, await learn({ sheet, tier, place, open, gold, pause })));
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
