import type { Analysis } from '../../morphology/analyser.ts';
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

/** Room for so many sets, with so many candidates in all. */
export const emptyCandidates = (sets: number, room: number): Candidates => ({
  starts: new Int32Array(sets + 1),
  tags: new Int32Array(room),
  clues: new Float32Array(room * CLUES),
});

/** Writes a set after the one before it. With `gold`, it starts with that right tag, even if the analysis lacks it. */
export function writeCandidates(sets: Candidates, set: number, analysis: Analysis, gold?: number): void {
  const { tags, probabilities, listed } = analysis;
  let at = sets.starts[set];
  const add = (tag: number, probability = 0): void => {
    sets.clues[at * CLUES] = PRIOR_SCALE * Math.log(probability + LEAST_PROBABILITY);
    sets.clues[at * CLUES + 1] = Number(listed.includes(tag));
    sets.tags[at++] = tag;
  };
  if (gold !== undefined) add(gold, probabilities[tags.indexOf(gold)]);
  for (let index = 0; index < tags.length; index++)
    if (tags[index] !== gold) add(tags[index], probabilities[index]);
  sets.starts[set + 1] = at;
}

/** Numbers the set of candidates of each pair of a form and its right tag. */
export class CandidateSets {
  readonly #numbers = new Map<number, number>();
  readonly #analyses: Analysis[] = [];
  readonly #golds: number[] = [];

  constructor(private readonly tags: number) {}

  numberOf(form: number, gold: number, analyse: () => Analysis): number {
    const pair = form * this.tags + gold;
    let number = this.#numbers.get(pair);
    if (number === undefined) {
      number = this.#golds.push(gold) - 1;
      this.#analyses.push(analyse());
      this.#numbers.set(pair, number);
    }
    return number;
  }

  list(): Candidates {
    const analyses = this.#analyses;
    const room = analyses.reduce((sum, { tags }) => sum + tags.length + 1, 0);
    const sets = emptyCandidates(analyses.length, room);
    for (const [set, analysis] of analyses.entries()) writeCandidates(sets, set, analysis, this.#golds[set]);
    return sets;
  }
}
