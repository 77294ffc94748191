import { Memo } from '../base/memo.ts';
import { withoutAccents } from '../text/accents.ts';
import { plainKey } from '../text/key.ts';
import { rulesFor } from '../text/languages/index.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { casedLike, isCapitals } from '../text/letter-case.ts';
import { hasCapital, type ShapedToken, shapeOf } from '../text/shape.ts';
import { kindOf } from '../text/token-kinds.ts';
import { cutClitics, type SpeltToken } from './clitics.ts';
import type { CliticStyle, Conventions } from './conventions.ts';
import { correctedBy, type Decision } from './corrections.ts';
import { type Atom, createAtomizer, endBeforeComma } from './cuts.ts';

/** A written token, cut as a corpus would cut it. */
export interface Segment extends ShapedToken, SpeltToken {
  /** Its words come from the corpus's list, and context may keep it whole. */
  isListed: boolean;
  /** The user has asked for it as one token. */
  isWhole?: boolean;
}

const SPACE = 32;
/** Those that are no plain words seldom recur, but for a few. */
const REMEMBERED_STRETCHES = 4000;
const PERIODS = /^[.…]{2,}$/;
const ONLY_LETTERS = /^[A-Za-zÀ-ÖØ-öø-ž]+$/;
const PLAIN_WORD = /^[A-ZÀ-ÖØ-Þ]?[a-zß-öø-ÿ]+$/;
/** Too long to be an abbreviation. */
const WORD_AND_STOP = /^[A-Za-zÀ-ÖØ-öø-ž]{8,}\.$/;

/** Cuts text into segments. Each distinct stretch between spaces that takes work is worked out once. */
export class Scanner {
  readonly #rules: LanguageRules;
  readonly #clitics: CliticStyle;
  readonly #splitsPeriods: boolean;
  readonly #atomize: (stretch: string) => Atom[];
  readonly #cutOdds: (decision: Decision) => number;
  readonly #multiwords: Map<string, string[]>;
  readonly #remembered = new Memo((stretch) => this.#cut(stretch), REMEMBERED_STRETCHES);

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
    for (const [typed, meant] of this.#rules.unaccentedContractions) {
      const words = this.#multiwords.get(meant);
      if (words && !this.#multiwords.has(typed)) this.#multiwords.set(typed, words.map(withoutAccents));
    }
  }

  scan(text: string): Segment[] {
    const segments: Segment[] = [];
    let opensLine = false;
    const add = (stretch: string, offset: number): void => {
      // Most stretches are so plain that to remember them would only fill the memory.
      const key = PLAIN_WORD.test(stretch) && stretch.toLowerCase();
      if (key && !this.#multiwords.has(key)) {
        segments.push({
          text: stretch,
          start: offset,
          end: offset + stretch.length,
          key,
          shape: key === stretch ? 'a' : 'Aa',
          isBare: true,
          opensLine,
          spelling: stretch,
          words: undefined,
          isListed: false,
        });
        opensLine = false;
        return;
      }
      for (const { text, start, end, key, shape, isBare, spelling, words, isListed } of this.#remembered.get(
        stretch,
      )) {
        segments.push({
          text,
          start: offset + start,
          end: offset + end,
          key,
          shape,
          isBare,
          opensLine,
          spelling,
          words,
          isListed,
        });
        opensLine = false;
      }
    };
    for (let start = 0, end = 0; start < text.length; start = ++end) {
      while (end < text.length && text.charCodeAt(end) > SPACE) end++;
      const comma = endBeforeComma(text, start, end);
      if (comma > start) add(text.slice(start, comma), start);
      if (comma < end) add(',', comma);
      opensLine ||= text[end] === '\n' || text[end] === '\r';
    }
    return segments;
  }

  #cut(stretch: string): Segment[] {
    if (ONLY_LETTERS.test(stretch)) return [this.#segment({ text: stretch, spelling: stretch }, 0)];
    if (WORD_AND_STOP.test(stretch))
      return this.scan(stretch.slice(0, -1)).concat(
        this.#segment({ text: '.', spelling: '.' }, stretch.length - 1),
      );
    const spans: { start: number; end: number }[] = [];
    for (const { start, end, cut } of this.#atomize(stretch)) {
      if (typeof cut === 'boolean' ? cut : this.#cutOdds(cut) > 0) spans.push({ start, end });
      else spans[spans.length - 1].end = end;
    }
    const segments: Segment[] = [];
    for (let { start, end } of spans) {
      const pieces = this.#piecesOf(stretch.slice(start, end));
      for (const piece of pieces) {
        segments.push(this.#segment(piece, start, pieces.length > 1));
        start += piece.text.length;
      }
    }
    return segments;
  }

  #piecesOf(word: string): SpeltToken[] {
    if (this.#splitsPeriods && PERIODS.test(word)) return [...word].map((text) => ({ text, spelling: text }));
    return kindOf(word) ? [{ text: word, spelling: word }] : cutClitics(word, this.#clitics, this.#rules);
  }

  #segment({ text, spelling, words }: SpeltToken, start: number, isPart = false): Segment {
    const key = plainKey(text);
    const listed = words || isPart ? undefined : this.#multiwords.get(key);
    const cased = listed?.map((word, index) =>
      index === 0 || isCapitals(text) ? casedLike(text, word) : word,
    );
    const end = start + text.length;
    const shape = shapeOf(text);
    return {
      text,
      start,
      end,
      key,
      shape,
      isBare: (shape === 'a' || hasCapital({ shape })) && !key.endsWith('.') && !kindOf(text),
      opensLine: false,
      spelling,
      words: words ?? cased,
      isListed: !!listed,
    };
  }
}
