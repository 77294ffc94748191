// The lemma of a form that neither the corpus nor the dictionary has. Rules and irregular stems propose some, and
// the vocabulary judges: a lemma is a word, not much rarer than its form, and used like it.

import { Memo } from '../base/memo.ts';
import { corpusKey } from './guesser.ts';
import type { KnownWords } from './known-words.ts';
import type { LemmaProposer, Proposal } from './lemma-proposals.ts';
import { changesNothing } from './lemma-rules.ts';

/**
 * What each clue is worth in a class whose words are often their own lemmas, and in one such as verbs, whose words
 * seldom are. Fitted by logistic regression on held-out parts of the training data of Bosque and NKJP.
 */
const WEIGHTS = {
  logBySuffix: [0.6, 0.4],
  rootBySuffix: [1.7, 1.3],
  logFollowers: [0.1, 0.2],
  hasNoRule: [-0.3, -0.8],
  stemLength: [0.6, 0.5],
  isAltered: [-2.2, -2.5],
  isForm: [0.5, 0.1],
  isCorpusLemma: [2.1, 3],
  isDictionaryLemma: [1.1, -0.2],
  isWord: [1.2, 4.2],
  logMissing: [-1, -0.3],
  logRarer: [-0.6, -0.7],
  nearness: [0.4, 2.3],
  endsOddly: [-0.2, -2.3],
  hasIrregularStem: [0, -1.8],
};

type Clue = keyof typeof WEIGHTS;
const CLUES = Object.keys(WEIGHTS) as Clue[];

/** In a class that inflects, fewer of the words are their own lemmas. */
const MAX_UNCHANGED = 0.2;
/** Of two words that have little in common. */
const USUAL_COSINE = 0.3;

export class LemmaGuesser {
  readonly #inflects = new Memo(
    (name) => (this.proposer.shareOfRules(name, 'a', changesNothing) ?? 1) < MAX_UNCHANGED,
  );

  constructor(
    private readonly proposer: LemmaProposer,
    private readonly known?: KnownWords,
  ) {}

  guess(form: string, tag: string, name: string): string {
    const kind = Number(this.#inflects.get(name));
    const key = corpusKey(form);
    const word = { key, frequency: this.#frequencyOf(key) };
    let [best, most] = [form, -Infinity];
    for (const [lemma, proposal] of this.proposer.propose(form, tag, name)) {
      const clues = this.#cluesOf(word, name, lemma, proposal);
      let score = 0;
      for (const clue of CLUES) score += WEIGHTS[clue][kind] * Number(clues[clue]);
      if (score > most) [best, most] = [lemma, score];
    }
    return best;
  }

  /** In multiples of the rarest word's. */
  #frequencyOf(key: string): number {
    return this.known ? this.known.frequencyOf(key) * this.known.keys.length : 0;
  }

  #cluesOf(
    { key: formKey, frequency: ofForm }: { key: string; frequency: number },
    name: string,
    lemma: string,
    proposal: Proposal,
  ): Record<Clue, number | boolean> {
    const { known, proposer } = this;
    const { bySuffix, followers, stem, isAltered } = proposal;
    const key = corpusKey(lemma);
    const frequency = this.#frequencyOf(key);
    const isWord = frequency > 0 && key !== formKey;
    const isCorpusLemma = proposer.uses(lemma, name) > 0;
    return {
      logBySuffix: Math.log(bySuffix + 1e-3),
      rootBySuffix: Math.sqrt(bySuffix),
      logFollowers: Math.log1p(followers),
      hasNoRule: bySuffix + followers === 0,
      stemLength: stem,
      isAltered,
      isForm: key === formKey,
      isCorpusLemma,
      isDictionaryLemma: proposer.isListedLemma(lemma, name),
      isWord,
      logMissing: frequency > 0 ? 0 : Math.log1p(ofForm),
      logRarer: isWord && ofForm > frequency ? Math.log(ofForm / frequency) : 0,
      nearness: isWord ? (known?.similarity(formKey, key) ?? USUAL_COSINE) - USUAL_COSINE : 0,
      endsOddly: proposer.endsOddly(lemma, name),
      hasIrregularStem: isWord && !isCorpusLemma && proposer.hasIrregularStem(lemma, name),
    };
  }
}
