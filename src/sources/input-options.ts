import type { ByInput } from '../io/by-input.ts';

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

/** The options of that name, and what a space adds. */
export interface InputOptions {
  from?: ByInput;
  encoding?: ByInput;
  lang?: string;
  wrapped?: boolean;
  tokenized?: boolean;
  textField?: string;
  skipErrors?: boolean;
  /** A folder that is left out of the folders and globs that hold it. */
  exclude?: string;
  /** Reads only every `count`th chunk, from chunk `index` (from 1) on. The shards' tallies add up to the whole. */
  shard?: { index: number; count: number };
  /** The language of the run where `lang` is not given. Unlike `lang`, it leaves a dump to be stripped in its own. */
  runLanguage?: string;
}
