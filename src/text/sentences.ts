import type { AbbreviationKind } from './abbreviations.ts';
import type { LanguageRules } from './languages/rules.ts';
import {
  endsInStop,
  firstWord,
  isCloser,
  isEmoticon,
  isInBrackets,
  isStop,
  isTrailedBy,
  labelsItem,
  lastOwnToken,
  MAX_REACH,
  type Place,
  type Tokens,
} from './marks.ts';
import { abbreviationBefore } from './periods.ts';
import { hasCapital, isWord, type ShapedToken, touches } from './shape.ts';

/** Whether a sentence ends. A corpus may overrule the two verdicts in the middle. */
export type Verdict = 'no' | 'unlikely' | 'likely' | 'yes';

/** What is known of a language's words, by key. */
export interface WordKnowledge {
  isKnown(key: string): boolean;
  /** Frequent and seldom capitalised, so that a capital shows a sentence's start. */
  isCommon(key: string): boolean;
}

/** What no sentence starts with. A quotation mark is told by its spacing instead. */
const CONTINUATION = /^[,;:.!?)\]}»”%]$/;
/** A corpus may end a sentence after these. */
const PAUSE = /^[:;>*=_-]$/;
const SMALL_NUMBER = /^\d{1,3}$/;
const ROMAN_NUMBER = /^[IVXL]{2,}$/;
/** Abbreviations are cut short after a consonant. */
const ENDS_IN_VOWEL = /[aeiouyáéíóúãõâêôąę]$/;
/** The most tokens before the year in `Em 15 de março de 44 a.C.`, and after it in `W 44 r. p.n.e.` */
const [MAX_BEFORE_YEAR, MAX_AFTER_YEAR] = [5, 8];

const sureIf = (ends: boolean): Verdict => (ends ? 'yes' : 'no');

/** Whether the writer marks no sentence's start by a capital: all is in lower case, or all in capitals. */
function isUncased({ tokens, first, next }: Place): boolean {
  let hasInitial = false;
  for (let index = first; index < Math.min(next, first + MAX_REACH); index++) {
    const { shape, isBare } = tokens[index];
    if (shape === 'Aa') return false;
    if (shape === 'AA') return tokens[firstWord(tokens, next)].shape === 'AA';
    if (shape === 'a' && isBare) break;
    hasInitial ||= shape === 'A';
  }
  return !hasInitial;
}

/** The rules for where sentences end within a passage. None ends one without punctuation. */
export class SentenceRules {
  constructor(
    private readonly rules: LanguageRules,
    private readonly words: WordKnowledge,
  ) {}

  /** Whether the sentence that starts at token `first` ends just before token `next`. */
  verdictAt(tokens: Tokens, first: number, next: number): Verdict {
    const last = tokens[next - 1];
    if (last.isBare || last.shape === ',' || CONTINUATION.test(tokens[next].text)) return 'no';
    const place = { tokens, first, next };
    const verdict = this.#byPunctuation(place);
    return verdict === 'no' || isTrailedBy(place) || isInBrackets(place) ? 'no' : verdict;
  }

  #byPunctuation(place: Place): Verdict {
    const { tokens, first, next } = place;
    const at = lastOwnToken(place);
    const [before, stop] = [tokens[at - 1], tokens[at]];
    const isRunOn = touches(tokens[next - 1], tokens[next]);
    if (!endsInStop(stop)) return isRunOn ? 'no' : this.#withoutStop(place, at);
    // An omission in a quotation, or a remark such as (!).
    if (isStop(stop) && (at === first || before.key === '(' || before.key === '[')) return 'no';
    if (isRunOn && !this.#mayRunOn(place, at)) return 'no';
    const word = tokens[firstWord(tokens, next)];
    if (stop.key === '...' || (stop.key === '.' && before.key === '.'))
      return hasCapital(word) ? 'likely' : 'unlikely';
    if (stop.key.endsWith('.')) return this.#afterPeriod(place, at);
    const isPlain = !isCloser(tokens[next - 1]) && word === tokens[next];
    if (word.shape !== 'a') return isPlain ? 'yes' : 'likely';
    // Edited prose goes on after a question: `Quem? perguntou ele`.
    return isPlain && isUncased(place) ? 'yes' : 'unlikely';
  }

  #withoutStop(place: Place, at: number): Verdict {
    const { tokens, next } = place;
    const [last, word] = [tokens[next - 1], tokens[firstWord(tokens, next)]];
    if (PAUSE.test(last.key))
      return hasCapital(word) && !isStop(tokens[next + 1] ?? word) ? 'unlikely' : 'no';
    if (at === next - 1 || !hasCapital(word) || !this.#isCommon(word)) return 'no';
    if (isEmoticon(last)) return 'yes';
    return isCloser(last) && tokens[at].shape !== '9' ? 'unlikely' : 'no';
  }

  /** Whether a stop lost the space after it, as in `saiu.A porta`, and unlike in `Node.Js` or `S.Paulo`. */
  #mayRunOn({ tokens, next }: Place, at: number): boolean {
    const [before, stop, word, after] = [tokens[at - 1], tokens[at], tokens[next], tokens[next + 1]];
    if (!isStop(stop) || stop.key === '...') return false;
    if (at < next - 1) return /^[\])]$/.test(tokens[next - 1].key) && hasCapital(word);
    if (word.shape === 'a') return stop.key !== '.' && before.shape === 'a' && after?.key !== '=';
    if (!hasCapital(word) || (isWord(before) && before.text.length === 1 && before.key !== 'é')) return false;
    if (after && touches(word, after) && (after.key === '(' || (after.key === '.' && word.text.length < 3)))
      return false;
    if (this.#isCommon(word)) return true;
    return (
      word.shape === 'Aa' &&
      (isCloser(before) || before.shape === '9' || (before.shape === 'a' && before.text.length > 2))
    );
  }

  #afterPeriod(place: Place, at: number): Verdict {
    const { tokens, next } = place;
    const index = tokens[at].key === '.' ? at - 1 : at;
    const [before, last, word] = [tokens[index], tokens[next - 1], tokens[firstWord(tokens, next)]];
    if (at === next - 1 && labelsItem(place, index)) return 'no';
    const kind = abbreviationBefore(tokens, at, this.rules, word.shape === 'a' && isUncased(place));
    // A number set close to an abbreviation is no note mark: `art.5`.
    if (SMALL_NUMBER.test(last.text) && (kind || this.#mayBeCutShort(before))) return 'no';
    if (kind && (kind !== 'numbered' || word.shape === '9'))
      return this.#afterAbbreviation(place, index, kind);
    if (word.shape === 'a') return this.#beforeLowerCase(place, before);
    if (at < next - 1) return isCloser(last) && last.key !== ']' ? 'likely' : 'yes';
    if (this.#isOrdinal(place, index)) return 'no';
    if (word.shape === '9' && this.#mayBeCutShort(before) && tokens[next + 1]?.key !== '.') return 'unlikely';
    return isWord(tokens[next]) ? 'yes' : 'likely';
  }

  #afterAbbreviation(place: Place, index: number, kind: AbbreviationKind): Verdict {
    const { tokens, next } = place;
    const at = firstWord(tokens, next);
    const [word, second] = [tokens[at], tokens[at + 1]];
    const isOpener = this.rules.openers.has(word.key);
    if (word.shape === 'a' || (word.shape === 'AA' && isUncased(place))) {
      if (kind !== 'leading' && isOpener && word.key.length > 2 && isUncased(place)) return 'yes';
      return at > next && kind === 'closing' ? 'unlikely' : 'no';
    }
    const isInitial = word.shape === 'A' && second?.key === '.';
    if (!hasCapital(word) || isInitial || ROMAN_NUMBER.test(word.text)) return 'no';
    // A title may follow in Polish, and opens with any word: `pt. To nie tak`.
    if (kind === 'leading')
      return sureIf(isOpener && at === next && second?.shape === 'a' && this.rules.abbreviationsKeepPeriod);
    if (at > next && tokens[index].shape === 'A') return 'unlikely';
    if (this.#isFunctionWord(word)) return 'yes';
    if (kind === 'closing') return this.#isOnlyDate(place) ? 'no' : 'likely';
    return sureIf(this.#isCommon(word) && !(second && hasCapital(second)));
  }

  #beforeLowerCase(place: Place, before: ShapedToken): Verdict {
    const { tokens, next } = place;
    if (this.rules.ordinalsTakePeriod && SMALL_NUMBER.test(before.text) && isWord(tokens[next])) return 'no';
    const last = tokens[next - 1];
    if ((isCloser(last) && last.key !== ']') || tokens[next].key === '-') return 'unlikely';
    // Transcripts of speech mark pauses so.
    const mayBePause = this.rules.linkingWords.has(before.key) || tokens[place.first].key === '-';
    if (isUncased(place)) return mayBePause ? 'likely' : 'yes';
    if (before.shape === '9' && SMALL_NUMBER.test(before.text)) return 'no';
    // In edited prose, what is not surely a word is an abbreviation that nobody listed.
    const isSurelyWord = ENDS_IN_VOWEL.test(before.key) || this.words.isKnown(before.key);
    return before.shape === 'a' && isSurelyWord && !this.#mayBeCutShort(before) ? 'yes' : 'unlikely';
  }

  /** `W 1920 r. Kowalski wyjechał`: a date alone is no sentence. */
  #isOnlyDate({ tokens, first, next }: Place): boolean {
    if (next - first > MAX_BEFORE_YEAR + MAX_AFTER_YEAR || !this.rules.linkingWords.has(tokens[first].key))
      return false;
    const phrase = tokens.slice(first + 1, next);
    const number = phrase.findIndex(({ shape, text }) => shape === '9' || ROMAN_NUMBER.test(text));
    const longWords = phrase.filter(({ shape, isBare, text }) => shape === 'a' && isBare && text.length > 3);
    return number >= 0 && number < 3 && longWords.length <= (number > 0 ? 2 : 1);
  }

  /** `w 2. Dywizji` and `lata 70. XX wieku`, but not `na Atari 800. Gra` or `było ich 12. Każdy miał`. */
  #isOrdinal({ tokens, first, next }: Place, index: number): boolean {
    const [before, number, word, second] = [tokens[index - 1], tokens[index], tokens[next], tokens[next + 1]];
    if (!this.rules.ordinalsTakePeriod || !SMALL_NUMBER.test(number.text) || index === first) return false;
    if (ROMAN_NUMBER.test(word.text)) return true;
    if (!hasCapital(word) || this.#isFunctionWord(word) || touches(before, number)) return false;
    const opensClause = second?.shape === 'a';
    if (this.rules.linkingWords.has(before.key))
      return !(opensClause && this.#isCommon(word) && index > first + 1);
    const isLabel = hasCapital(before) ? index > first + 1 : this.rules.abbreviations.has(before.key);
    return !opensClause && !isLabel && before.key !== '.';
  }

  #mayBeCutShort({ key, shape }: ShapedToken): boolean {
    if ((shape !== 'a' && shape !== 'Aa') || key.length > 6 || ENDS_IN_VOWEL.test(key)) return false;
    return !this.words.isCommon(key) && (key.length <= 4 || !this.words.isKnown(key));
  }

  #isFunctionWord({ key }: ShapedToken): boolean {
    return this.rules.openers.has(key) || this.rules.linkingWords.has(key);
  }

  #isCommon(token: ShapedToken): boolean {
    return this.#isFunctionWord(token) || this.words.isCommon(token.key);
  }
}
