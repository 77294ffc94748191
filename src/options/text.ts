import {
  CONTROL,
  choice,
  defaulted,
  either,
  flag,
  list,
  optional,
  path,
  required,
  stream,
  text,
  toggle,
  whole,
  written,
} from '../base/options.ts';
import { FORMATS } from '../sources/input-options.ts';
import { address, byInput, encoding, lang, outputOf, RESOURCES } from './common.ts';

/** How text is read, by every command that reads it. */
export function reading(formats: readonly string[]) {
  const format = written('format', `one of ${formats.join(', ')}`, (setting) => {
    const start = setting.lastIndexOf('=') + 1;
    const given = setting.slice(start).toLowerCase();
    // Where TEI is not a tagged corpus, it is read as XCES is.
    const name = given === 'tei' && !formats.includes(given) ? 'xces' : given;
    return formats.includes(name) ? setting.slice(0, start) + name : undefined;
  });
  return {
    from: optional(byInput(format), `${formats.join(', ')}; INPUT=FORMAT for one input`, 'recognised'),
    encoding,
    wrapped: toggle(
      'in plain text, join lines up to a blank one',
      'never join lines',
      'where they are plainly wrapped',
    ),
    textField: optional(text('path'), 'where a JSON or Parquet record keeps its text', 'text'),
    skipErrors: flag('count what is cut or corrupt, and go on'),
  };
}

export const TEXT_READING = {
  ...reading(FORMATS),
  lang,
  tokenized: flag('the input is already tokenised: split at spaces alone'),
};

/** A program may give its own texts. In an array, strings are paths. */
export const TEXTS = either(list(path('input')), stream<string>('texts'));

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
  tokens: flag("write the counter's tokens, space-separated"),
  foldDigits: flag('in those tokens, write every digit as 9'),
  ...TEXT_READING,
  ...RESOURCES,
};
