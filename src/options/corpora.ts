import { CONTROL, list, optional, path, required, whole } from '../base/options.ts';
import { CORPUS_READING, encoding, FOLDS, lang, outputOf, writtenFormat } from './common.ts';

const inputs = required(
  list(path('input'), 1),
  'tagged files, folders, quoted globs, or - for standard input',
);

export const corpusStats = { inputs, ...CORPUS_READING };

export const corpusConvert = {
  inputs,
  output: outputOf<string>('where to write the corpus'),
  to: writtenFormat("as the output's extension says, else the input's"),
  ...CORPUS_READING,
};

export const corpusSplit = {
  inputs,
  output: required(path('folder'), 'where to write the files'),
  every: optional(whole(2, 1e9), 'test on one sentence in n', '10'),
  folds: optional(FOLDS, 'write n pairs of files, for cross-validation'),
  to: writtenFormat("the input's"),
  ...CORPUS_READING,
};

export const corpusRevise = {
  ...corpusConvert,
  to: writtenFormat("as the output's extension says, else wordtag"),
  corrections: optional(path('file'), 'lines of a wrong word, _TAG or word_TAG, and the right one'),
};

export const corpusReanalyse = {
  ...corpusConvert,
  to: writtenFormat("the input's if it holds candidates, else xces"),
  lexicon: required(path('file'), 'a morphological dictionary, compiled or not'),
  lang,
};

export const lexicon = {
  input: required(path('input'), 'lines of form, lemma and tags, as in Morfeusz, Morfologik or MorphoBr'),
  output: required(path('lexicon'), 'where to write the compiled dictionary'),
  encoding,
  ...CONTROL,
};
