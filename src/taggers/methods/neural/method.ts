import * as z from 'zod/mini';
import { formatCount } from '../../../base/figures.ts';
import { TOKEN_KINDS } from '../../../text/token-kinds.ts';
import { featureTemplate } from '../../features/feature-set.ts';
import type { EarlierTagger } from '../../training/learner.ts';
import { METHOD_OPTIONS, type Method, storedSize } from '../method.ts';

const schedule = z.object({
  epochs: storedSize,
  batchTokens: storedSize,
  /** Of Adam, on the dense weights; it falls to zero by the last epoch's end. */
  learningRate: z.number(),
  /** Of AdaGrad, on the rows of words and features. */
  rowRate: z.number(),
  /** AdaGrad's first sum of squares: rows move little until their gradients add up to about this. */
  rowDamping: z.number(),
  weightDecay: z.number(),
  dropout: z.object({ inputs: z.number(), states: z.number(), hidden: z.number() }),
  /** A word seen n times is passed off as unseen with probability wordDropout / (wordDropout + n). */
  wordDropout: z.number(),
  /** The same for each affix and shape, which would otherwise give a rare word away. */
  featureDropout: z.number(),
  /** Each step learns from inputs that were moved by this share of their length, the way that harms most. */
  perturbation: z.number(),
  /** The share of an epoch's sentences that are retyped in another case, or without accents. */
  variants: z.optional(z.number()),
  /** Of the words that are passed off as unseen, the share that lose their vector too. */
  vectorDropout: z.optional(z.number()),
});

const settings = z.object({
  preset: z.string(),
  /** The length of a token's input: the sum of its word's row and its features' rows. */
  inputs: storedSize,
  /** The word's row fills so many columns, from the first. */
  wordColumns: storedSize,
  /** Each fills the input from its first column to the one before its second. */
  features: z.array(z.extend(featureTemplate, { columns: z.tuple([storedSize, storedSize]) })),
  /**
   * `tuned`: a word's row starts as its vector; `random`: as noise; words with no vector share one row.
   * `mapped`: a learned linear map of its vector, if it has one, plus a row of its own, if the corpus has it.
   */
  words: z.enum(['tuned', 'random', 'mapped']),
  window: storedSize,
  /** Units in each direction of an LSTM over the sentence, whose states join the window; may be 0. */
  recurrent: storedSize,
  /** Layers of that LSTM. Default: one. */
  depth: z.optional(storedSize),
  hidden: storedSize,
  activation: z.enum(['relu', 'tanh']),
  /** Whether pairs of neighbouring tags are scored, or each tag by itself. */
  transitions: z.boolean(),
  /** The outputs stand for attribute values, and only a token's candidate tags are scored. */
  factored: z.boolean(),
  /** Whether a token's letter case and accents are read in the light of its sentence's. */
  styled: z.optional(z.boolean()),
  /** For each kind of token that the corpus lacks, a form that is tagged alike. */
  standIns: z.optional(z.partialRecord(z.enum(TOKEN_KINDS), z.string())),
  /** Whether the rows are stored as `NibbleRows`. */
  shrunk: z.optional(z.boolean()),
  schedule,
});

export type NeuralSettings = z.infer<typeof settings>;
export type Architecture = Omit<NeuralSettings, 'preset' | 'schedule'>;
export type Schedule = NeuralSettings['schedule'];
export type StoredNetwork = EarlierTagger<NeuralSettings>;
export type Columns = Architecture['features'][number]['columns'];

const WORD_ROWS = {
  tuned: 'the given vectors, tuned',
  random: 'random vectors, tuned',
  mapped: "a learned map of any given vector, plus the word's own row and its features'",
};

export const neural: Method<NeuralSettings> = {
  settings,
  options: METHOD_OPTIONS,
  open: async (stored) => (await import('./tagger.ts')).openNeuralTagger(stored),
  createLearner: async (setup) => new (await import('./learner.ts')).NeuralLearner(setup),
  createPretrainer: async (setup) => (await import('./pretraining.ts')).createPretrainer(setup),
  shrink: async (parts, maxWords) => (await import('./shrink.ts')).shrinkNetwork(parts, maxWords),
  wordVectors: {
    size: ({ wordColumns }, lengthOf) => ({ words: lengthOf('unseen'), dimensions: wordColumns }),
    read: async (stored) => (await import('./word-vectors.ts')).wordVectorsOf(stored),
  },
  summary(
    { preset, features, window, recurrent, hidden, activation, ...network },
    { words = 0, dimensions },
  ) {
    const kinds = features.map(({ kind, columns: [start, end] }) =>
      start > 0 ? `${kind} (${end - start} dimensions)` : kind,
    );
    const lstm = recurrent > 0 ? `, LSTM of ${recurrent} units each way` : '';
    return [
      ['preset', preset],
      ['words', `${formatCount(words)} in ${dimensions} dimensions: ${WORD_ROWS[network.words]}`],
      ['features', kinds.join(', ')],
      ['network', `window of ${window}${lstm}, ${hidden} hidden ${activation} units`],
      ['chooses', network.transitions ? "a sentence's tags together" : 'each tag by itself'],
      ['outputs', network.factored ? 'the candidate tags, attribute by attribute' : 'whole tags'],
    ];
  },
};
