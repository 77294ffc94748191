import * as z from 'zod/mini';
import { type FeatureKind, featureTemplate } from '../../features/feature-set.ts';
import { type Method, storedSize } from '../method.ts';

const settings = z.object({
  /** Each is taken from the token `offset` places away. The tag before is a feature too. */
  features: z.array(z.extend(featureTemplate, { offset: z.int() })),
  /** Whether the rows are stored as `SparseRows`. */
  sparse: z.optional(z.boolean()),
  schedule: z.object({ epochs: storedSize, batchTokens: storedSize, learningRate: z.number() }),
});
export type MaxentSettings = z.infer<typeof settings>;

const SPELLING: FeatureKind[] = [
  'shape',
  'suffix1',
  'suffix2',
  'suffix3',
  'suffix4',
  'prefix2',
  'prefix3',
  'prefix4',
];

/** After Ratnaparkhi (1996), as OpenNLP's are: five words, and the middle one's spelling. */
export const MAXENT_SETTINGS: MaxentSettings = {
  features: [
    ...[-2, -1, 0, 1, 2].map((offset) => ({ kind: 'key' as const, minWords: 1, offset })),
    ...SPELLING.map((kind) => ({ kind, minWords: 2, offset: 0 })),
  ],
  schedule: { epochs: 5, batchTokens: 128, learningRate: 0.5 },
};

export const maxent: Method<MaxentSettings> = {
  settings,
  options: ['epochs', 'learningRate'],
  // A weight for each feature and tag, and a corpus has at most about one new feature a token.
  extraBytes: (tokens, tags) => 8 * tokens * tags,
  open: async (stored) => (await import('./tagger.ts')).openMaxentTagger(stored),
  createLearner: async (setup) => (await import('./learner.ts')).createMaxentLearner(setup),
};
