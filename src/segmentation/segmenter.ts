import type { Sentence, TaggedToken } from '../annotated/sentence.ts';
import type { Analyser } from '../morphology/analyser.ts';
import { rulesFor } from '../text/languages/index.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { breaksSentence, isParagraphGap } from '../text/line-breaks.ts';
import { endsSentence } from '../text/sentences.ts';
import { mayEndSentence, sentenceEnd, staysWhole } from './context.ts';
import type { Conventions } from './conventions.ts';
import { correctedBy, type Decision } from './corrections.ts';
import { EndingCutter } from './endings.ts';
import { Scanner, type Segment } from './scanner.ts';

/** Sentences whose tags are still empty, and for each the spellings that a tagger should see. */
export interface Segmentation {
  sentences: Sentence[];
  spellings: string[][];
}

/** Text with no end in sight is cut here, in written tokens. */
const MAX_SENTENCE_LENGTH = 1000;
/** The log-odds needed to end a sentence against the rules: a wrong cut harms tags more than a missed one. */
const OVERRULING_ODDS = 1;

/** Cuts raw text into sentences and tokens as a corpus would. */
export class Segmenter {
  readonly #rules: LanguageRules;
  readonly #scanner: Scanner;
  readonly #endings?: EndingCutter;
  readonly #wholeOdds: (decision: Decision) => number;
  readonly #endOdds?: (decision: Decision) => number;
  readonly #commonWords: Set<string>;

  constructor(conventions: Conventions, language: string, analyser?: Analyser) {
    this.#rules = rulesFor(language);
    this.#scanner = new Scanner(conventions, language);
    if (conventions.endings && analyser)
      this.#endings = new EndingCutter(conventions.endings, analyser, this.#rules);
    this.#wholeOdds = correctedBy(conventions.wholeWords);
    if (conventions.commonWords.length > 0) this.#endOdds = correctedBy(conventions.sentenceEnds);
    this.#commonWords = new Set(conventions.commonWords);
  }

  /** `offset` is where `text` starts in the whole. */
  segment(text: string, offset: number): Segmentation {
    const result: Segmentation = { sentences: [], spellings: [] };
    for (const { segments, gap } of this.#passages(text)) {
      let first = 0;
      for (let next = 1; next <= segments.length; next++) {
        if (next < segments.length && !this.#endsSentence(segments, first, next)) continue;
        const sentence = this.#addSentence(result, segments, first, next, offset);
        const opensText = offset === 0 && result.sentences.length === 1;
        if (first === 0 && (opensText || isParagraphGap(gap))) sentence.startsParagraph = true;
        first = next;
      }
    }
    return result;
  }

  /** The runs between line breaks that end a sentence. No decision looks from one into another. */
  *#passages(text: string): Generator<{ segments: Segment[]; gap: string }> {
    const segments = this.#scanner.scan(text);
    let first = 0;
    for (let next = 1; next <= segments.length; next++) {
      if (next < segments.length) {
        const { end } = segments[next - 1];
        const { start } = segments[next];
        if (start === end || (start === end + 1 && text[end] === ' ')) continue;
        if (!breaksSentence(text, end, start, this.#rules)) continue;
      }
      const gap = text.slice(segments[first - 1]?.end ?? 0, segments[first].start);
      yield { segments: segments.slice(first, next), gap };
      first = next;
    }
  }

  #endsSentence(segments: Segment[], first: number, next: number): boolean {
    if (next - first >= MAX_SENTENCE_LENGTH) return true;
    if (!mayEndSentence(segments[next - 1], segments[next], this.#rules)) return false;
    if (!this.#endOdds) return endsSentence(segments, first, next, this.#rules);
    const decision = sentenceEnd(segments, first, next, this.#rules, this.#commonWords);
    return this.#endOdds(decision) > (decision.byRule ? 0 : OVERRULING_ODDS);
  }

  #addSentence(result: Segmentation, segments: Segment[], first: number, next: number, offset: number) {
    const tokens: TaggedToken[] = [];
    const spellings: string[] = [];
    const sentence: Sentence = { tokens };
    for (let index = first; index < next; index++) {
      const { text, spelling, words, isListed } = segments[index];
      const start = offset + segments[index].start;
      const end = offset + segments[index].end;
      const parts = words ? undefined : this.#endings?.cut(segments, index);
      if (parts) {
        let from = start;
        for (const form of parts) {
          const token: TaggedToken = { form, tag: '', start: from, end: from + form.length, confidence: 0 };
          from += form.length;
          if (from < end) token.noSpaceAfter = true;
          tokens.push(token);
        }
        spellings.push(...parts);
      } else if (words && !(isListed && this.#wholeOdds(staysWhole(segments, index, this.#rules)) > 0)) {
        sentence.multiwords ??= [];
        sentence.multiwords.push({
          form: text,
          first: tokens.length,
          last: tokens.length + words.length - 1,
        });
        for (const form of words) tokens.push({ form, tag: '', start, end, confidence: 0 });
        spellings.push(...words);
      } else {
        tokens.push({ form: text, tag: '', start, end, confidence: 0 });
        spellings.push(spelling);
      }
      if (segments[index + 1]?.start === segments[index].end) tokens[tokens.length - 1].noSpaceAfter = true;
    }
    result.sentences.push(sentence);
    result.spellings.push(spellings);
    return sentence;
  }
}
