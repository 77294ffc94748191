import { CORPUS_FORMATS, WRITTEN_FORMATS } from '../../annotated/formats/names.ts';

/** `text` is raw; `tokens` is a sentence a line, with spaces between its tokens. */
export const INPUT_FORMATS = ['text', 'tokens', ...CORPUS_FORMATS] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];

export const OUTPUT_FORMATS = [...WRITTEN_FORMATS, 'jsonl', 'json'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];
