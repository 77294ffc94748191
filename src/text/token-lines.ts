import { LINE_BREAK } from '../kernels/word-table.ts';
import type { TextSettings } from './settings.ts';
import { threadEncoder } from './token-encoder.ts';

function countWords(ids: Uint32Array): number {
  let words = 0;
  for (let index = 0; index < ids.length; index++) if (ids[index] !== LINE_BREAK) words++;
  return words;
}

/** The keys that the counter sees in UTF-8 text, separated by spaces, line for line. */
export function tokenLines(text: Uint8Array, settings: TextSettings): { bytes: Uint8Array; tokens: number } {
  const encoder = threadEncoder(settings);
  const ids = encoder.encode(text);
  return { bytes: encoder.keys.spell(ids), tokens: countWords(ids.view()) };
}

export function countTokens(text: Uint8Array, settings: TextSettings): number {
  return countWords(threadEncoder(settings).encode(text).view());
}
