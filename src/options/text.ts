import {
  CONTROL,
  choice,
  defaulted,
  flag,
  optional,
  path,
  required,
  whole,
  written,
} from '../base/options.ts';
import { address, outputOf, RESOURCES, TEXT_READING, TEXTS } from './common.ts';

const WIKI = written('wiki', 'the name of a wiki, such as ptwiki or enwiktionary', (given) => {
  const name = given.trim().toLowerCase().replaceAll('-', '_');
  return /^[a-z\d_]+wik[a-z]+$/.test(name) ? name : undefined;
});
const MIRROR = address('a URL that starts with https:// or http://', /^https?:\/\//i);
const CONTACT = written(
  'address',
  'an e-mail address or URL in plain ASCII',
  (given) => /^[ -~]+$/.exec(given)?.[0],
);

export const download = {
  wiki: required(WIKI, 'database name, such as ptwiki, plwiki or enwiktionary'),
  output: required(path('folder'), 'where to put the files'),
  mirror: defaulted(MIRROR, 'a copy of the dump server', 'https://dumps.wikimedia.org'),
  contact: optional(CONTACT, 'your e-mail address or URL, sent in the User-Agent as Wikimedia asks'),
  ...CONTROL,
};

export const extract = {
  inputs: required(TEXTS, 'files, folders, quoted globs, or - for standard input'),
  output: outputOf<Uint8Array>('where to write the text'),
  to: optional(choice('format', ['text', 'jsonl']), 'jsonl adds ids and titles', "by the output's ending"),
  limit: optional(whole(1), 'stop after this many documents'),
  tokens: flag('write the tokens that build would count, with spaces between'),
  foldDigits: flag('in those tokens, write every digit as 9'),
  ...TEXT_READING,
  ...RESOURCES,
};
