// Text is worked on in blocks, so that memory stays bounded and threads can share it.
import { INVISIBLE } from './key.ts';
import type { LanguageRules } from './languages/rules.ts';
import { breaksSentence } from './line-breaks.ts';

export interface Block {
  text: string;
  /** Where it starts in the whole text. */
  offset: number;
  /** Every line break in it ends a sentence. */
  linesEnd?: boolean;
}

/** How to cut one kind of text. Both functions give a length of `window`, or 0 for none. */
export interface Cutting {
  maxLength: number;
  /** The last cut that changes no result. */
  clean(window: string): number;
  /** The least harmful cut of a full window that has no clean one. */
  forced(window: string): number;
}

export const BLOCK_LENGTH = 2 ** 16;
const GAP = new RegExp(`[\\s\\p{Cc}${INVISIBLE}]`, 'u');
const FULL_STOPS = /(?<!\p{L})(\p{Ll}{3,30})[.!?](?= +\p{Lu}\p{Ll})/gu;

const lastLineEnd = (text: string): number => Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));

/** Between words if there is a space, and never inside a character. */
export function cutAtSpace(window: string): number {
  const space = Math.max(window.lastIndexOf(' '), window.lastIndexOf('\t'), lastLineEnd(window));
  return space > 0 ? space : window.replace(/[\ud800-\udbff]$/, '').length;
}

/** Cuts raw text before a line break that ends a sentence, so that the next block holds the whole gap. */
export const proseCutting = (rules: LanguageRules): Cutting => ({
  maxLength: BLOCK_LENGTH,
  clean(window) {
    for (let at = window.length - 1; at > 0; at--) {
      if (window[at] !== '\n' && window[at] !== '\r') continue;
      let end = at;
      while (end < window.length && GAP.test(window[end])) end++;
      while (at > 0 && GAP.test(window[at - 1])) at--;
      if (at > 0 && breaksSentence(window, [at, end], false, rules))
        return at + window.slice(at, end).search(/[\n\r]/);
    }
    return 0;
  },
  forced(window) {
    const stop = [...window.matchAll(FULL_STOPS)].findLast(([, word]) => !rules.abbreviations.has(word));
    return stop ? stop.index + stop[0].length : cutAtSpace(window);
  },
});

/** Takes text in pieces of any size. Forced cuts fall at the same places however the pieces came. */
export class BlockCutter {
  readonly #cutting: Cutting;
  #rest = '';
  #offset = 0;

  constructor(cutting: Cutting) {
    this.#cutting = cutting;
  }

  *push(text: string, isLast: boolean): Generator<Block> {
    const { maxLength, clean, forced } = this.#cutting;
    this.#rest += text;
    while (this.#rest) {
      const window = this.#rest.slice(0, maxLength);
      const isFull = window.length === maxLength;
      const length = isLast && !isFull ? window.length : clean(window) || (isFull ? forced(window) : 0);
      if (length === 0) return;
      yield { text: window.slice(0, length), offset: this.#offset };
      this.#rest = this.#rest.slice(length);
      this.#offset += length;
    }
  }
}
