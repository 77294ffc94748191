import { CORPUS_FORMATS, type CorpusFormatName, WRITTEN_FORMATS } from '../../annotated/formats/names.ts';
import { FORMATS as TEXT_FORMATS } from '../../sources/input-options.ts';

/** Those of `build`; `tokens`, a sentence a line with spaces between its tokens; and those of tagged corpora. */
export const INPUT_FORMATS = [...new Set([...TEXT_FORMATS, 'tokens', ...CORPUS_FORMATS] as const)];
export type InputFormat = (typeof INPUT_FORMATS)[number];

/** What a block's text is in. Documents of any format have become `text`. */
export type BlockFormat = 'text' | 'tokens' | CorpusFormatName;

export const isBlockFormat = (format: InputFormat): format is BlockFormat =>
  ['text', 'tokens', ...CORPUS_FORMATS].includes(format);

export const OUTPUT_FORMATS = [...WRITTEN_FORMATS, 'jsonl', 'json'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];
