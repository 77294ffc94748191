/** Apart from the formats themselves, so that a command's help loads none of them. */
export const CORPUS_FORMATS = ['wordtag', 'wordtag-lines', 'tsv', 'conllu'] as const;
export type CorpusFormatName = (typeof CORPUS_FORMATS)[number];

/** The format that an output's extension names, if any of `formats`. */
export const formatByExtension = <Name extends string>(
  output: unknown,
  formats: readonly Name[],
): Name | undefined =>
  formats.find((format) => typeof output === 'string' && output.toLowerCase().endsWith(`.${format}`));
