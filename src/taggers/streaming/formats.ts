import { CORPUS_FORMATS, type CorpusFormatName, WRITTEN_FORMATS } from '../../annotated/formats/names.ts';
import { FORMATS as TEXT_FORMATS } from '../../sources/input-options.ts';

/** Those of `build`; `csv`; `tokens`, a sentence a line with spaces between its tokens; and those of tagged corpora. */
export const INPUT_FORMATS = [...new Set([...TEXT_FORMATS, 'csv', 'tokens', ...CORPUS_FORMATS] as const)];
export type InputFormat = (typeof INPUT_FORMATS)[number];

/** What a block's text is in. Documents of any format have become `text`. */
export type BlockFormat = 'text' | 'tokens' | CorpusFormatName;

export const isBlockFormat = (format: InputFormat): format is BlockFormat =>
  ['text', 'tokens', ...CORPUS_FORMATS].includes(format);

export const OUTPUT_FORMATS = [...WRITTEN_FORMATS, 'jsonl', 'json', 'csv'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** These write sentences as JSON, and can give a record back with its own fields. */
export const holdsJson = (format?: OutputFormat): format is 'jsonl' | 'json' | 'csv' =>
  format === 'jsonl' || format === 'json' || format === 'csv';
