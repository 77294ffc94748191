import type { GivenSentence } from '../annotated/given.ts';
import {
  CONTROL,
  choice,
  commaList,
  defaulted,
  either,
  flag,
  list,
  optional,
  path,
  positive,
  required,
  stream,
  text,
  toggle,
  whole,
} from '../base/options.ts';
import { METHODS, PRESETS, STRATEGIES, VOTING_STRATEGIES } from '../taggers/methods/names.ts';
import { OVERRIDE_LIST } from '../taggers/overrides/list.ts';
import { INPUT_FORMATS, OUTPUT_FORMATS } from '../taggers/streaming/formats.ts';
import { ABBREVIATION_LIST } from '../text/abbreviation-option.ts';
import {
  abbreviations,
  COLUMN,
  CORPUS_READING,
  column,
  corpusFormat,
  encoding,
  FOLDS,
  lang,
  outputOf,
  overrides,
  reading,
  SIZE,
  seed,
  TEXT_READING,
  TEXTS,
  threads,
  VECTORS,
  WORKERS,
  writtenFormat,
} from './common.ts';

const METHOD = choice('name', METHODS);

const corpora = required(list(path('corpus'), 1), 'tagged files or folders, or - for standard input');
const output = required(path('model'), 'the model to write');

/** What `train` and `crossval` share. */
const TRAINING = {
  vectors: optional(VECTORS, 'for neural: a space, a vector file, a model, or the URL of halvec serve'),
  lexicon: optional(path('file'), 'a morphological dictionary of form, lemma and tags, as text or compiled'),
  preset: optional(
    choice('name', PRESETS),
    'for neural: the network; accurate is slower and better, and the short names are those of Mac-Morpho Revisited',
  ),
  ...CORPUS_READING,
  lang,
  seed,
};

export const train = {
  inputs: required(either(corpora, stream<GivenSentence>('tagged sentences')), corpora.help),
  output,
  method: defaulted(METHOD, 'the kind of tagger', 'neural'),
  maxWords: optional(whole(1, 2 ** 31), 'keep vectors for only so many words, for a smaller model'),
  epochs: optional(whole(1, 1000), 'the most passes over the corpus', "by the preset and the corpus's size"),
  learningRate: optional(
    positive('rate', 0.003),
    'the learning rate at the start; it falls to zero',
    'by the method and preset',
  ),
  text: optional(TEXTS, 'raw text to learn from too: anything that build reads; may be repeated'),
  textField: TEXT_READING.textField,
  skipErrors: flag('in that text, leave out what is cut short or corrupt, and go on'),
  teacher: optional(path('model'), 'a ready model or ensemble to tag that text', 'one trained for it'),
  init: optional(path('model'), 'a neural model to go on from, as for a new kind of text'),
  ...TRAINING,
  column: optional(COLUMN, column.help, 'that of the model to go on from, else upos'),
  abbreviations,
  threads,
  memory: optional(
    SIZE,
    'the most memory to take: fewer threads run, or the training is refused',
    'no limit',
  ),
};

export const shrink = {
  model: required(path('model'), 'a neural model'),
  output,
  maxWords: optional(whole(1, 2 ** 31), 'keep only so many words, the most frequent', 'all'),
  ...CONTROL,
};

export const tag = {
  model: required(path('model'), 'a model that train made'),
  inputs: required(list(path('input'), 1), 'files, folders, quoted globs, or - for standard input'),
  output: outputOf<string>('where to write the tagged text'),
  to: optional(
    choice('format', OUTPUT_FORMATS),
    "the output's format; conllu and the JSON formats add offsets and confidences",
    "as the output's extension says, else jsonl for records with fields, else the input's, else wordtag",
  ),
  ...reading(INPUT_FORMATS),
  textField: optional(text('path'), 'tag this field of JSON, Parquet or CSV, and write each record back'),
  idField: optional(text('name'), 'the field that names a record in CoNLL-U', 'id, else its number'),
  lines: flag('each line of plain text is a record'),
  tokenized: flag('a line of tokens is a sentence: the same as the format "tokens"'),
  abbreviations,
  overrides,
  leastSure: optional(whole(1, 10_000), 'write only so many sentences: those that it is least sure of'),
  ...WORKERS,
};

export const loadTagger = {
  abbreviations: optional(either(path('file'), ABBREVIATION_LIST), abbreviations.help),
  overrides: optional(either(path('file'), OVERRIDE_LIST), overrides.help),
};

export const rules = { model: required(path('model'), 'a model of the method brill') };

export const score = {
  gold: required(path('gold'), 'a tagged corpus'),
  systems: required(list(path('system'), 1), "models, or any tagger's output"),
  plainText: flag(
    "give models the gold's running text, not its tokens; a token that is cut differently is wrong",
  ),
  errors: flag('list the errors in context, grouped by kind'),
  html: optional(path('file'), 'write those errors as one page'),
  train: optional(list(path('corpus'), 1), 'the corpus whose forms count as known', "the model's"),
  lexicon: optional(path('file'), 'the dictionary for the scores inside and outside it', "the model's"),
  ...CORPUS_READING,
  column: optional(COLUMN, column.help, "the model's, else upos"),
};

export const vote = {
  inputs: required(
    list(path('tagged')),
    'two files or more, which may cut the text differently; ties go to the earlier',
  ),
  output: outputOf<string>('where to write the tagged text'),
  strategy: optional(choice('name', VOTING_STRATEGIES), 'how votes count', 'weighted if there are weights'),
  weights: optional(
    commaList(positive('n', 97.1)),
    'a number for each file, such as its accuracy on other text',
  ),
  to: writtenFormat("as its extension says, else the first file's"),
  ...CORPUS_READING,
};

export const ensemble = {
  models: required(
    list(path('model')),
    'two or more; the first cuts the text, gives the lemmas and wins ties',
  ),
  output,
  strategy: optional(
    choice('name', STRATEGIES),
    'a vote, or a learned selector',
    'stacked if there is text to fit on, else weighted if the models have weights',
  ),
  fitOn: defaulted(
    list(path('path')),
    "where to learn whom to trust: a corpus new to the models, their own (its held-out part is used), or crossval's folder",
    [],
  ),
  from: corpusFormat,
  encoding,
  seed,
  ...CONTROL,
};

export const crossval = {
  inputs: corpora,
  output: required(path('folder'), 'for the report, and the work from which a later run goes on'),
  methods: defaulted(commaList(METHOD, 1), 'the methods, of which the earlier wins a tie', [
    'brill',
    'memory',
    'tiered-crf',
    'constrained-crf',
    'neural',
  ]),
  folds: defaulted(FOLDS, 'the number of folds', 10),
  plainText: toggle(
    'test on running text',
    "test on the gold's own tokens",
    'if the corpus has spacing marks',
  ),
  ...TRAINING,
  ...WORKERS,
  memory: optional(SIZE, 'run fewer threads if this cannot feed them', "half of the machine's"),
};
