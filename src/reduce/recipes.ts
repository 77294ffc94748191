// The constants of the weighted reductions. docs/method.md gives the formulas.

/** How a row of counts becomes a row of weights. */
export interface Weighting {
  /** The most frequent words serve as contexts. */
  contexts: number;
  /** A context has one column for both sides, which loses syntax and halves the columns. */
  joinsSides: boolean;
  /** Column sums are raised to this power, which keeps rare contexts from looking too telling. */
  contextSmoothing: number;
}

export interface Recipe extends Weighting {
  /** The axes are fitted to the rows of this many words. */
  headWords: number;
  /** Past the first `words`, only those seen so often are contexts or fitted: the rest add more noise than meaning. */
  telling: { words: number; frequency: number };
  /** In that fit, a row counts as its word's frequency to this power. */
  rowEmphasis: number;
  /** An axis is divided by its singular value to this power. */
  whitening: number;
  /** What a word borrows from those that are spelt like it. */
  shares?: 'stems' | 'n-grams';
}

export const RECIPES = {
  default: {
    contexts: 10_000,
    joinsSides: false,
    contextSmoothing: 0.75,
    headWords: 30_000,
    telling: { words: 5000, frequency: 100 },
    rowEmphasis: 0,
    whitening: 0.5,
  },
  semantic: {
    contexts: 20_000,
    joinsSides: true,
    contextSmoothing: 0.9,
    headWords: 15_000,
    telling: { words: 10_000, frequency: 50 },
    rowEmphasis: 0.3,
    whitening: 0.6,
    shares: 'stems',
  },
  subword: {
    contexts: 15_000,
    joinsSides: false,
    contextSmoothing: 0.75,
    headWords: 15_000,
    telling: { words: 5000, frequency: 100 },
    rowEmphasis: 0,
    whitening: 0.6,
    shares: 'n-grams',
  },
} satisfies Record<string, Recipe>;

/** The recipe with no more contexts and fitted rows than a text has telling words. */
export function recipeFor(frequencies: Float64Array, recipe: Recipe): Recipe {
  const { contexts, headWords, telling } = recipe;
  const frequent = frequencies.findLastIndex((frequency) => frequency >= telling.frequency) + 1;
  const most = Math.min(frequencies.length, Math.max(telling.words, frequent));
  return { ...recipe, contexts: Math.min(contexts, most), headWords: Math.min(headWords, most) };
}
