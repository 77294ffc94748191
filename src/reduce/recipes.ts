// The constants of the weighted reductions. docs/method.md gives the formulas, and what else was tried.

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
  /** The axes are fitted to the rows of this many words; rarer rows are mostly noise. */
  headWords: number;
  /** In that fit, a row counts as its word's frequency to this power. */
  rowEmphasis: number;
  /** An axis is divided by its singular value to this power. */
  whitening: number;
  sharesStems: boolean;
}

export const RECIPES = {
  default: {
    contexts: 10_000,
    joinsSides: false,
    contextSmoothing: 0.75,
    headWords: 30_000,
    rowEmphasis: 0,
    whitening: 0.5,
    sharesStems: false,
  },
  semantic: {
    contexts: 20_000,
    joinsSides: true,
    contextSmoothing: 0.9,
    headWords: 15_000,
    rowEmphasis: 0.3,
    whitening: 0.6,
    sharesStems: true,
  },
} satisfies Record<string, Recipe>;

const SURE_CONTEXTS = 10_000;
const TELLING_FREQUENCY = 50;

/** On a small text, the last of many contexts are too rare to repay their time. */
export function weightingFor(
  frequencies: Float64Array,
  { contexts, joinsSides, contextSmoothing }: Recipe,
): Weighting {
  const telling = frequencies.findLastIndex((frequency) => frequency >= TELLING_FREQUENCY) + 1;
  return { contexts: Math.min(contexts, Math.max(SURE_CONTEXTS, telling)), joinsSides, contextSmoothing };
}
