// The options of searches, which the table's methods, the commands and the HTTP API share.
import { CONTROL, defaulted, flag, optional, whole } from '../base/options.ts';

export const DEFAULT_NEIGHBORS = 10;

export const SEARCH = { k: defaulted(whole(1), 'how many neighbours', DEFAULT_NEIGHBORS) };

export const FILTERS = {
  minCount: optional(whole(1), 'leave out words seen fewer times'),
  skipVariants: flag("leave out the query's own inflections and spellings"),
};

export const FILTERED_SEARCH = { ...SEARCH, ...FILTERS };

export const INFERENCE = { infer: flag('give an unknown or misspelt word a vector from its spelling') };

export const AS_TEXTS = { texts: flag('take both for texts, even a single word or an expression') };

export const EXPLANATION = {
  explain: flag("show the left and right contexts that each shares with the word, from a space's counts"),
};

export const MOVEMENT = {
  ...SEARCH,
  top: defaulted(whole(1), 'how many moved words to list', 20),
  among: defaulted(whole(1), 'how many of the most frequent shared words to examine', 2000),
  ...CONTROL,
};
