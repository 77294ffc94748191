import {
  choice,
  defaulted,
  flag,
  list,
  optional,
  path,
  required,
  toggle,
  whole,
  written,
} from '../base/options.ts';
import { MAX_DIMENSIONS, PRESETS, type SpacePreset } from '../space/settings.ts';
import { REDIS, RESOURCES, SEED, TEXT_READING, TEXTS, VECTORS, WORKERS } from './common.ts';

/** None has a default here, since one that is not given keeps the value that the space has. */
const SETTINGS = {
  dim: optional(whole(1, MAX_DIMENSIONS), 'dimensions, usually 50 to 300', '100'),
  window: optional(whole(1, 100), 'words counted on each side', '5; semantic: 10; subword: 6'),
  minCount: optional(whole(1, 2 ** 32), 'words seen fewer times get no vector', '5'),
  preset: optional(
    choice('name', Object.keys(PRESETS) as SpacePreset[]),
    '"semantic" suits similarity and analogies, not tagging; "subword" adds spelling, as fastText does; "paper" is the method of Mac-Morpho Revisited',
  ),
  foldDigits: toggle('count every digit as 9', 'keep digits apart, whatever the space or the preset says'),
  dedupe: toggle(
    'count a repeated paragraph once, whatever its letter case',
    'count them all, whatever the space says',
  ),
  phrases: toggle('find names and collocations, and give them vectors', 'have none, whatever the space says'),
  phraseList: optional(path('file'), 'give vectors to these phrases, one a line, in place of finding any'),
  cased: toggle(
    'keep apart forms that are capitalised inside sentences',
    'ignore case, whatever the space says',
  ),
  seed: optional(SEED, 'seed of all random choices', '1'),
};

const SHARD = written('i/n', 'I/N, with I from 1 to N, such as 3/8', (text) => {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  return index >= 1 && index <= count ? { index, count } : undefined;
});

const output = required(
  path('space'),
  'the folder for the counts and vectors, called a space: new, empty, or a space to replace',
);

const align = optional(VECTORS, 'rotate the vectors to match these, such as those of an earlier build');

const COUNTING = {
  inputs: optional(TEXTS, 'files, folders, globs, or - for standard input', 'the text that the space holds'),
  output,
  add: flag('add the input to the text that the space holds'),
  ...SETTINGS,
  ...TEXT_READING,
  ...WORKERS,
};

export const build = { ...COUNTING, align };

export const count = {
  ...COUNTING,
  shard: optional(SHARD, 'read only the ith of n shares of the input, for merge to unite'),
};

export const reduce = {
  space: required(path('space'), 'a folder that count or build made'),
  ...SETTINGS,
  align,
  ...WORKERS,
};

export const merge = {
  spaces: required(list(path('space'), 1), 'spaces or shards'),
  output,
  ...SETTINGS,
  ...WORKERS,
};

export const worker = {
  folder: defaulted(path('folder'), 'the shared folder; nothing outside it is touched', '.'),
  cluster: required(REDIS, 'the Redis server to take jobs from, such as redis://host:6379'),
  ...RESOURCES,
};
