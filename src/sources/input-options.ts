import { checkChoice } from '../base/choice.ts';

export const FORMATS = [
  'text',
  'mediawiki',
  'wikitext',
  'wikiextractor',
  'xces',
  'vertical',
  'jsonl',
  'json',
  'parquet',
] as const;
export type Format = (typeof FORMATS)[number];

export interface InputOptions {
  /** Overrides the recognised format: `FORMAT` for all inputs, `INPUT=FORMAT` for one. */
  from?: string | string[];
  /** `ENCODING` for all inputs, `INPUT=ENCODING` for one. Default: UTF-8. */
  encoding?: string | string[];
  /** Default: what the input declares, else `pt`. */
  lang?: string;
  /** In plain text, lines up to a blank one make a paragraph; if false, each line does. Default: as the text shows. */
  wrapped?: boolean;
  /** Where a JSON or Parquet record keeps its text, such as `content` or `article.body`. */
  textField?: string;
  /** Count what is cut or corrupt, and go on. */
  skipErrors?: boolean;
  /** A folder that is left out of the folders and globs that hold it. */
  exclude?: string;
  /** Reads only every `count`th chunk, from chunk `index` (from 1) on. The shards' tallies add up to the whole. */
  shard?: { index: number; count: number };
  /** The language of the run where `lang` is not given. Unlike `lang`, it leaves a dump to be stripped in its own. */
  runLanguage?: string;
}

export const checkFormat = (name: string): Format =>
  checkChoice('--from', name.toLowerCase().replace(/^tei$/, 'xces'), FORMATS);
