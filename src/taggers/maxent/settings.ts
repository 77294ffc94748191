import type { FeatureKind, Template } from '../features.ts';

export interface MaxentSettings {
  /** Each is taken from the token `offset` places away. The tag before is a feature too. */
  features: (Template & { offset: number })[];
  /** Whether the rows are stored as `SparseRows`. */
  sparse?: true;
  schedule: { epochs: number; batchTokens: number; learningRate: number };
}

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
