export { HalvecError, UsageError } from './io/errors.ts';
export type { Control, Progress } from './io/progress.ts';
export { keyOf } from './text/key.ts';
export type { TextSettings } from './text/settings.ts';
export { createTokenizer, type Token, type Tokenizer } from './text/tokenizer.ts';
