import type { Analysis } from '../../morphology/analyser.ts';
import { EDGES } from '../features/feature-set.ts';
import { sharedIntegers, type Tokens } from '../training/examples.ts';
import { CLUES } from './factors.ts';

/** Sets of candidate tags, end to end. */
export interface Candidates {
  starts: Int32Array;
  tags: Int32Array;
  /** `CLUES` numbers for each candidate. */
  clues: Float32Array;
}

/** Of a tag that the analyser missed, and the least of any. */
const LEAST_PROBABILITY = 1e-3;
/** Brings the logarithm of a probability to about the size of the network's other numbers. */
const PRIOR_SCALE = 0.25;

/** With `golds`, each set starts with its right tag, even if the analysis lacks it. */
export function listCandidates(analyses: readonly Analysis[], golds?: readonly number[]): Candidates {
  const room = analyses.reduce((sum, { tags }) => sum + tags.length + 1, 0);
  const sets = {
    starts: new Int32Array(analyses.length + 1),
    tags: new Int32Array(room),
    clues: new Float32Array(room * CLUES),
  };
  let at = 0;
  for (const [set, { tags, probabilities, listed }] of analyses.entries()) {
    const add = (tag: number, probability = 0): void => {
      sets.clues[at * CLUES] = PRIOR_SCALE * Math.log(probability + LEAST_PROBABILITY);
      sets.clues[at * CLUES + 1] = Number(listed.includes(tag));
      sets.tags[at++] = tag;
    };
    const gold = golds?.[set];
    if (gold !== undefined) add(gold, probabilities[tags.indexOf(gold)]);
    for (let index = 0; index < tags.length; index++)
      if (tags[index] !== gold) add(tags[index], probabilities[index]);
    sets.starts[set + 1] = at;
  }
  return sets;
}

/** The candidates that each token of the corpus would have had if it were new, and the number of its set. */
export function candidatesInTraining(
  tokens: Pick<Tokens, 'ids' | 'gold'>,
  tags: number,
  analyseWithout: (form: number, tag: number) => Analysis,
): { candidates: Candidates; sets: Int32Array } {
  const numbers = new Map<number, number>();
  const analyses: Analysis[] = [];
  const golds: number[] = [];
  const sets = sharedIntegers(tokens.ids.length);
  for (const [token, id] of tokens.ids.entries()) {
    const gold = tokens.gold[token];
    const pair = id * tags + gold;
    if (!numbers.has(pair)) {
      numbers.set(pair, golds.push(gold) - 1);
      analyses.push(analyseWithout(id - EDGES, gold));
    }
    sets[token] = numbers.get(pair) as number;
  }
  return { candidates: listCandidates(analyses, golds), sets };
}
