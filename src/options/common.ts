// The options that many commands share.

import { CORPUS_FORMATS, WRITTEN_FORMATS } from '../annotated/formats/names.ts';
import { COLUMNS } from '../annotated/sentence.ts';
import {
  CONTROL,
  callback,
  choice,
  defaulted,
  either,
  flag,
  type Kind,
  list,
  opaque,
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
import { languageCode } from '../text/settings.ts';
import type { VectorTable } from '../vectors/table.ts';

const MIN_MEMORY = 256 * 2 ** 20;

function bytesIn(size: string): number | undefined {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([kmgt]?)(?:i?b)?$/i.exec(size.trim()) ?? [];
  const bytes = Number(amount) * 1024 ** (unit ? 'kmgt'.indexOf(unit.toLowerCase()) + 1 : 0);
  return bytes >= MIN_MEMORY ? bytes : undefined;
}

const wanted = 'a size of at least 256M, such as 512M or 2G';
export const SIZE = { ...either(written('size', wanted, bytesIn), whole(MIN_MEMORY)), wanted };
export const SEED = whole(0, 2 ** 32 - 1);
const LANGUAGE = written('code', 'a language code such as pt, pl or en', languageCode);

export const address = (wanted: string, scheme: RegExp): Kind<string> => ({
  ...written('url', wanted, (url) => (scheme.test(url) && URL.canParse(url) ? url : undefined)),
  isSecret: true,
});
export const REDIS = address('the URL of a Redis server, such as redis://localhost:6379', /^rediss?:\/\//);

/** One setting or several, each `VALUE` for all inputs or `INPUT=VALUE` for one. */
export const byInput = (setting: Kind<string>) => ({
  ...either(list(setting), setting),
  wanted: setting.wanted,
  item: undefined,
});

/** A file, or a function that is given the output piece by piece; a promise that it returns is awaited. */
export const outputOf = <Portion>(help: string) =>
  required(either(path('file'), callback<(portion: Portion) => unknown>()), `${help}; - is standard output`);

export const threads = optional(whole(1, 1024), 'worker threads', 'all cores');
export const seed = defaulted(SEED, 'seed of all random choices', 1);
export const lang = optional(
  LANGUAGE,
  'the language: pt, pl, en, or any other code for neutral rules',
  'what the input declares, else pt',
);
export const encoding = optional(
  byInput(text('name')),
  "the inputs' encoding, such as latin1; INPUT=NAME sets it for one input",
  'UTF-8',
);

export const RESOURCES = {
  threads,
  memory: optional(
    SIZE,
    'memory to stay within, such as 256M or 2G',
    "1G, or 256M a thread, up to half the machine's",
  ),
  ...CONTROL,
};

export const WORKERS = {
  ...RESOURCES,
  cluster: optional(REDIS, 'give the jobs to the workers of this Redis server, such as redis://host:6379'),
};

export const COLUMN = choice('name', COLUMNS);
export const FOLDS = whole(2, 100);

export const column = defaulted(
  COLUMN,
  'the CoNLL-U column with the tags; feats takes UPOS and FEATS together',
  'upos',
);
export const corpusFormat = optional(choice('format', CORPUS_FORMATS), "the corpus's format", 'recognised');
export const writtenFormat = (usual: string) =>
  optional(choice('format', WRITTEN_FORMATS), "the output's format", usual);

/** Of every command that reads tagged corpora. */
export const CORPUS_READING = {
  from: corpusFormat,
  column,
  tagset: optional(
    text('name'),
    'how tags come apart: nkjp, a definition file, or none',
    'the one that the tags fit',
  ),
  encoding,
  ...CONTROL,
};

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
    from: optional(
      byInput(format),
      `the inputs' format: ${formats.join(', ')}; INPUT=FORMAT sets it for one input`,
      'recognised',
    ),
    encoding,
    wrapped: toggle(
      'in plain text, join lines up to a blank one',
      'never join lines',
      'where they are plainly wrapped',
    ),
    textField: optional(text('path'), 'where a JSON or Parquet record keeps its text', 'text'),
    skipErrors: flag('leave out what is cut short or corrupt, report how much, and go on'),
  };
}

export const TEXT_READING = {
  ...reading(FORMATS),
  lang,
  tokenized: flag('the input is already tokenised: split at spaces alone'),
};

/** A program may give its own texts. In an array, strings are paths. */
export const TEXTS = either(list(path('input')), stream<string>('texts'));

// By its looks, so that help need not load the class.
const TABLE = opaque<VectorTable>('a loaded table', (value) => typeof value.neighborsOfEach === 'function');
export const VECTORS = either(path('vectors'), TABLE);
export const abbreviations = optional(
  path('file'),
  'more abbreviations, one a line, whose periods end no sentence',
);
export const overrides = optional(
  path('file'),
  'lines of form, lemma and tag: each form always gets that lemma and tag',
);
