import type { Sentence, TaggedToken } from '../annotated/sentence.ts';
import type { Analyser } from '../morphology/analyser.ts';
import type { KnownWords } from '../morphology/known-words.ts';
import type { FormList } from '../text/form-list.ts';
import { rulesFor, withAbbreviations } from '../text/languages/index.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { capitalised } from '../text/letter-case.ts';
import { breaksSentence, isParagraphGap } from '../text/line-breaks.ts';
import { lastOwnToken } from '../text/marks.ts';
import { abbreviationBefore } from '../text/periods.ts';
import { SentenceRules } from '../text/sentences.ts';
import { touches } from '../text/shape.ts';
import { joinBrokenWords } from './broken-words.ts';
import { sentenceEnd, staysWhole } from './context.ts';
import type { Conventions } from './conventions.ts';
import { correctedBy, type Decision } from './corrections.ts';
import { EndingCutter } from './endings.ts';
import { Scanner, type Segment } from './scanner.ts';
import { frequencyOf, type WordSources } from './vocabulary.ts';
import { keepWhole } from './whole-forms.ts';

/** Sentences whose tags are still empty, and for each the spellings that a tagger should see. */
export interface Segmentation {
  sentences: Sentence[];
  spellings: string[][];
}

/** The run between two line breaks that end a sentence. No decision looks from one into another. */
interface Passage {
  segments: Segment[];
  followsBlankLine: boolean;
}

/** Text with no end in sight is cut here, in written tokens. */
const MAX_SENTENCE_LENGTH = 1000;
/** The log-odds needed to end a sentence against the rules: a wrong cut harms tags more than a missed one. */
const OVERRULING_ODDS = 1;

/** Cuts raw text into sentences and tokens as a corpus would. */
export class Segmenter {
  /** The language's, with the model's abbreviations. */
  readonly rules: LanguageRules;
  readonly #sources: WordSources;
  readonly #scanner: Scanner;
  readonly #sentenceRules: SentenceRules;
  readonly #endings?: EndingCutter;
  readonly #wholeOdds: (decision: Decision) => number;
  readonly #endOdds: (decision: Decision) => number;
  readonly #commonWords: Set<string>;
  /** Whether the corpus writes an abbreviation and its period as one token. */
  readonly #joinsPeriods: boolean;

  constructor(
    conventions: Conventions,
    language: string,
    analyser?: Analyser,
    knownWords?: KnownWords,
    private readonly wholeForms?: FormList<unknown>,
  ) {
    this.rules = withAbbreviations(rulesFor(language), conventions.abbreviations);
    this.#sources = { analyser, knownWords };
    this.#scanner = new Scanner(conventions, language);
    if (conventions.endings && analyser)
      this.#endings = new EndingCutter(conventions.endings, { analyser, knownWords }, this.rules);
    this.#wholeOdds = correctedBy(conventions.wholeWords);
    this.#endOdds = correctedBy(conventions.sentenceEnds);
    this.#commonWords = new Set(conventions.commonWords);
    this.#sentenceRules = new SentenceRules(this.rules, {
      isKnown: (key) => frequencyOf(key, this.#sources) > 0,
      isCommon: (key) => this.#commonWords.has(key),
    });
    const [known = 'A'] = this.rules.abbreviations.keys();
    this.#joinsPeriods = this.#scanner.scan(`${known}. ${capitalised(known)}.`).length === 2;
  }

  /** `offset` is where `text` starts in the whole. With `linesEnd`, no sentence runs across a line break. */
  segment(text: string, offset: number, linesEnd = false): Segmentation {
    const result: Segmentation = { sentences: [], spellings: [] };
    const joined = linesEnd ? undefined : joinBrokenWords(text, this.rules, this.#sources);
    const sourceOf = joined?.sourceOf ?? ((at: number) => at);
    const breaksAt = (start: number, end: number): boolean =>
      linesEnd || breaksSentence(text, [sourceOf(start - 1) + 1, sourceOf(end)], true, this.rules);
    for (const { segments, followsBlankLine } of this.#passages(joined?.text ?? text, breaksAt)) {
      let first = 0;
      for (let next = 1; next <= segments.length; next++) {
        if (next < segments.length && !this.#endsSentence(segments, first, next)) continue;
        const sentence = this.#addSentence(result, segments, first, next, joined ? 0 : offset);
        const opensText = offset === 0 && result.sentences.length === 1;
        if (first === 0 && (opensText || followsBlankLine)) sentence.startsParagraph = true;
        first = next;
      }
    }
    for (const { tokens } of joined ? result.sentences : []) {
      for (const token of tokens) {
        token.start = offset + sourceOf(token.start as number);
        token.end = offset + sourceOf((token.end as number) - 1) + 1;
      }
    }
    return result;
  }

  *#passages(text: string, breaksAt: (start: number, end: number) => boolean): Generator<Passage> {
    const segments = this.#scanner.scan(text);
    let first = 0;
    for (let next = 1; next <= segments.length; next++) {
      if (
        next < segments.length &&
        !(segments[next].opensLine && breaksAt(segments[next - 1].end, segments[next].start))
      )
        continue;
      const gap = text.slice(segments[first - 1]?.end ?? 0, segments[first].start);
      const own = segments.slice(first, next);
      yield {
        segments: this.wholeForms ? keepWhole(own, this.wholeForms) : own,
        followsBlankLine: isParagraphGap(gap),
      };
      first = next;
    }
  }

  #endsSentence(segments: Segment[], first: number, next: number): boolean {
    if (next - first >= MAX_SENTENCE_LENGTH) return true;
    const verdict = this.#sentenceRules.verdictAt(segments, first, next);
    if (verdict === 'no' || verdict === 'yes') return verdict === 'yes';
    const byRule = verdict === 'likely';
    const odds = this.#endOdds(sentenceEnd(segments, first, next, byRule, this.#commonWords));
    return odds > (byRule ? 0 : OVERRULING_ODDS);
  }

  /** Whether a word takes the period after it, which the tokeniser could not know to be an abbreviation's. */
  #takesPeriod(segments: Segment[], index: number, end: number): boolean {
    if (!this.#joinsPeriods || index + 2 >= end || segments[index + 1].text !== '.') return false;
    const [word, period, after] = segments.slice(index, index + 3);
    if (!word.isBare || word.isWhole || !touches(word, period)) return false;
    const kind = abbreviationBefore(segments, index + 1, this.rules);
    if (kind === 'numbered') return after.shape === '9';
    return kind !== undefined && index + 1 < lastOwnToken({ tokens: segments, first: index, next: end });
  }

  /** The words that a segment stands for here, if it is a multiword token. */
  #wordsOf(segments: Segment[], index: number): string[] | undefined {
    const { words, isListed, shape } = segments[index];
    if (!isListed) return words;
    const decision = staysWhole(segments, index, this.rules);
    if (typeof decision === 'boolean' ? decision : this.#wholeOdds(decision) > 0) return undefined;
    if (shape !== 'A') return words;
    // Only its neighbours show whether `À` is in capitals.
    const around = [segments[index - 1]?.shape, segments[index + 1]?.shape];
    const isShouted = around.includes('AA') && !around.includes('a') && !around.includes('Aa');
    return isShouted ? words?.map((word) => word.toUpperCase()) : words;
  }

  #addSentence(result: Segmentation, segments: Segment[], first: number, next: number, offset: number) {
    const tokens: TaggedToken[] = [];
    const spellings: string[] = [];
    const sentence: Sentence = { tokens };
    for (let index = first; index < next; index++) {
      const { text, spelling } = segments[index];
      const start = offset + segments[index].start;
      const end = offset + segments[index].end;
      const words = this.#wordsOf(segments, index);
      const parts = words || segments[index].isWhole ? undefined : this.#endings?.cut(segments, index);
      if (parts) {
        let from = start;
        for (const form of parts) {
          const token: TaggedToken = { form, tag: '', start: from, end: from + form.length, confidence: 0 };
          from += form.length;
          if (from < end) token.noSpaceAfter = true;
          tokens.push(token);
        }
        spellings.push(...parts);
      } else if (words) {
        sentence.multiwords ??= [];
        sentence.multiwords.push({
          form: text,
          first: tokens.length,
          last: tokens.length + words.length - 1,
        });
        for (const form of words) tokens.push({ form, tag: '', start, end, confidence: 0 });
        spellings.push(...words);
      } else if (this.#takesPeriod(segments, index, next)) {
        tokens.push({ form: `${text}.`, tag: '', start, end: end + 1, confidence: 0 });
        spellings.push(`${spelling}.`);
        index++;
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
