const READ_AND_WRITTEN = [
  'word2vec',
  'word2vec-binary',
  'glove',
  'fasttext',
  'semanticvectors',
  'semanticvectors-binary',
  'npy',
  'nlpnet',
  'halvec',
] as const;

export const INPUT_FORMATS = [...READ_AND_WRITTEN, 'fasttext-binary'] as const;
export const OUTPUT_FORMATS = [...READ_AND_WRITTEN, 'projector'] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export const NLPNET_FILES = { matrix: 'types-features.npy', vocabulary: 'vocabulary.txt' };
