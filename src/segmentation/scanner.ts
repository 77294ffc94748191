import { Memo } from '../base/memo.ts';
import { rulesFor } from '../text/languages/index.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { casedLike, isCapitals } from '../text/letter-case.ts';
import { plainKey, shapeOf } from '../text/shape.ts';
import type { Token } from '../text/tokenizer.ts';
import { cutClitics, type SpeltToken } from './clitics.ts';
import type { CliticStyle, Conventions } from './conventions.ts';
import { correctedBy, type Decision } from './corrections.ts';
import { type Atom, createAtomizer } from './cuts.ts';

/** A written token, cut as a corpus would cut it. */
export interface Segment extends Token, SpeltToken {
  shape: string;
  /** Its words come from the corpus's list, and context may keep it whole. */
  isListed: boolean;
}

const SPACE = 32;
const PERIODS = /^[.…]{2,}$/;
const ONLY_LETTERS = /^[A-Za-zÀ-ÖØ-öø-ž]+$/;

/** Cuts text into segments. Each distinct stretch between spaces is worked out once. */
export class Scanner {
  readonly #rules: LanguageRules;
  readonly #clitics: CliticStyle;
  readonly #splitsPeriods: boolean;
  readonly #atomize: (stretch: string) => Atom[];
  readonly #cutOdds: (decision: Decision) => number;
  readonly #multiwords: Map<string, string[]>;
  readonly #remembered = new Memo((stretch) => this.#cut(stretch));

  constructor(
    conventions: Pick<Conventions, 'clitics' | 'cuts' | 'splitsPeriods' | 'multiwords'>,
    language: string,
  ) {
    this.#rules = rulesFor(language);
    this.#clitics = conventions.clitics;
    this.#splitsPeriods = conventions.splitsPeriods ?? false;
    this.#atomize = createAtomizer(language);
    this.#cutOdds = correctedBy(conventions.cuts);
    this.#multiwords = new Map(conventions.multiwords.map(([written, ...words]) => [written, words]));
  }

  scan(text: string): Segment[] {
    const segments: Segment[] = [];
    for (let start = 0, end = 0; start < text.length; start = ++end) {
      while (end < text.length && text.charCodeAt(end) > SPACE) end++;
      if (end === start) continue;
      for (const segment of this.#remembered.get(text.slice(start, end))) {
        const { text: written, key, shape, spelling, words, isListed } = segment;
        const from = start + segment.start;
        const to = start + segment.end;
        segments.push({ text: written, start: from, end: to, key, shape, spelling, words, isListed });
      }
    }
    return segments;
  }

  #cut(stretch: string): Segment[] {
    if (ONLY_LETTERS.test(stretch)) return [this.#segment({ text: stretch, spelling: stretch }, 0)];
    const spans: { start: number; end: number }[] = [];
    for (const { start, end, cut } of this.#atomize(stretch)) {
      if (typeof cut === 'boolean' ? cut : this.#cutOdds(cut) > 0) spans.push({ start, end });
      else spans[spans.length - 1].end = end;
    }
    const segments: Segment[] = [];
    for (let { start, end } of spans) {
      const word = stretch.slice(start, end);
      const pieces =
        this.#splitsPeriods && PERIODS.test(word)
          ? [...word].map((text) => ({ text, spelling: text }))
          : cutClitics(word, this.#clitics, this.#rules);
      for (const piece of pieces) {
        segments.push(this.#segment(piece, start, pieces.length > 1));
        start += piece.text.length;
      }
    }
    return segments;
  }

  #segment({ text, spelling, words }: SpeltToken, start: number, isPart = false): Segment {
    const key = plainKey(text);
    const listed = words || isPart ? undefined : this.#multiwords.get(key);
    const cased = listed?.map((word, index) =>
      index === 0 || isCapitals(text) ? casedLike(text, word) : word,
    );
    const end = start + text.length;
    return {
      text,
      start,
      end,
      key,
      shape: shapeOf(text),
      spelling,
      words: words ?? cased,
      isListed: !!listed,
    };
  }
}
