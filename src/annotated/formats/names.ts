/** Apart from the formats themselves, so that a command's help loads none of them. */
export const CORPUS_FORMATS = ['wordtag', 'wordtag-lines', 'tsv', 'conllu'] as const;
export type CorpusFormatName = (typeof CORPUS_FORMATS)[number];
