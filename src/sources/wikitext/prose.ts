import { COLON, characterSet, NEWLINE, PERIOD, SPACE } from './characters.ts';

const SEPARATORS = characterSet(',;:');
const TERMINATORS = characterSet('.!?');
const OPENERS = '([“«„';
const CLOSERS = ')]”»”';
const DASHES = '–—';
const QUOTE = '"';
/** How far back a label such as `(em inglês:` may begin. */
const MAX_LABEL = 40;
const LETTER = /[\p{L}\p{Cs}]/u;
const CLINGING = /['’\-–—/%…]/;

/** Gathers paragraphs, and mends the spacing and punctuation around markup that was dropped. */
export class Prose {
  #codes = new Uint16Array(2 ** 12);
  #length = 0;
  #paragraphStart = 0;
  /** Whether markup was dropped since the last visible character. */
  #hasGap = false;
  /** Whether the last character is a period that a link or a template ended in. */
  #hasOwnPeriod = false;

  clear(): void {
    this.#length = 0;
    this.#paragraphStart = 0;
    this.#hasGap = false;
    this.#hasOwnPeriod = false;
  }

  /** Copies characters up to the first of `stops`, and returns where that is. */
  copy(source: Uint16Array, start: number, end: number, stops: Uint8Array): number {
    let at = start;
    while ((this.#hasGap || this.#hasOwnPeriod) && at < end && stops[source[at]] === 0)
      this.add(source[at++]);
    this.#reserve(end - at);
    const codes = this.#codes;
    let length = this.#length;
    let previous = length > this.#paragraphStart ? codes[length - 1] : SPACE;
    for (; at < end; at++) {
      const code = source[at];
      if (stops[code] !== 0) break;
      // One test for "both are spaces": testing each would mispredict at every word.
      if (((code ^ SPACE) | (previous ^ SPACE)) !== 0) codes[length++] = code;
      previous = code;
    }
    this.#length = length;
    return at;
  }

  write(text: string): void {
    for (let at = 0; at < text.length; at++) this.add(text.charCodeAt(at));
  }

  space(): void {
    this.add(SPACE);
  }

  /** Notes that markup was dropped here. */
  gap(): void {
    this.#hasGap = true;
  }

  /** Notes that a link or a template ends here. If it ends in a period, that serves the sentence too. */
  endPhrase(): void {
    this.#hasOwnPeriod = this.#last() === PERIOD;
  }

  /** The last characters of the paragraph. */
  tail(length: number): string {
    return this.#slice(Math.max(this.#paragraphStart, this.#length - length), this.#length);
  }

  /** Whether a sentence has begun and not ended. */
  get isInSentence(): boolean {
    const last = this.#last() === SPACE ? this.#codes[this.#length - 2] : this.#last();
    return last !== NEWLINE && !TERMINATORS[last];
  }

  /** Takes back the last characters, if they are `text`. */
  retract(text: string): void {
    const start = this.#length - text.length;
    if (start >= this.#paragraphStart && this.#slice(start, this.#length) === text) this.#length = start;
  }

  endParagraph(): void {
    this.#trimSpace();
    if (this.#hasGap) while (this.#last() !== COLON && SEPARATORS[this.#last()]) this.#dropLast();
    this.#hasGap = false;
    let at = this.#paragraphStart;
    while (at < this.#length && !LETTER.test(String.fromCharCode(this.#codes[at]))) at++;
    if (at < this.#length) {
      this.add(NEWLINE);
      this.#paragraphStart = this.#length;
    } else this.#length = this.#paragraphStart;
  }

  finish(): string {
    this.endParagraph();
    return this.#slice(0, Math.max(0, this.#length - 1));
  }

  add(code: number): void {
    this.#reserve(2);
    if (this.#hasOwnPeriod) {
      this.#hasOwnPeriod = false;
      if (code === PERIOD) return;
    }
    if (code === SPACE) {
      if (this.#last() === SPACE || this.#last() === NEWLINE) return;
    } else if (this.#hasGap) {
      if (!this.#closeGap(code)) return;
      this.#hasGap = false;
    }
    this.#codes[this.#length++] = code;
  }

  /** Mends the text before `code`, the first visible character after a gap; false if it should go too. */
  #closeGap(code: number): boolean {
    const wasSpaced = this.#last() === SPACE;
    this.#trimSpace();
    const character = String.fromCharCode(code);
    if (SEPARATORS[code]) {
      if (!SEPARATORS[this.#last()] && !this.#isAtOpening()) return true;
      if (SEPARATORS[this.#last()]) this.add(SPACE);
      return false;
    }
    if (DASHES.includes(character) && this.#last() === NEWLINE) return false;
    if (TERMINATORS[code]) {
      while (SEPARATORS[this.#last()]) this.#dropLast();
      return !TERMINATORS[this.#last()] && !this.#isAtOpening();
    }
    if (CLOSERS.includes(character) || (character === QUOTE && !wasSpaced)) {
      if (character === ')') this.#dropLabels();
      const isEmpty = this.#last() !== NEWLINE && this.#isAtOpening();
      const opener = OPENERS[CLOSERS.indexOf(character)] ?? QUOTE;
      if (!isEmpty || this.#last() !== opener.charCodeAt(0)) return true;
      this.#length--;
      return false;
    }
    if (!this.#isAtOpening() && (wasSpaced || !CLINGING.test(character))) this.add(SPACE);
    return true;
  }

  /** Removes what announced the dropped markup at the end of a parenthesis: `(Greek: ; ` leaves `(`. */
  #dropLabels(): void {
    while (SEPARATORS[this.#last()]) {
      const isLabel = this.#last() === COLON;
      this.#dropLast();
      if (!isLabel) continue;
      this.#length -= /(?<=[(,;])[^(),;]*$/.exec(this.tail(MAX_LABEL))?.[0].length ?? 0;
    }
  }

  /** Whether the paragraph, a parenthesis or a quotation has only just begun. */
  #isAtOpening(): boolean {
    const last = String.fromCharCode(this.#last());
    if (last !== QUOTE) return last === '\n' || OPENERS.includes(last);
    return this.#length === 1 || this.#codes[this.#length - 2] <= SPACE;
  }

  #last(): number {
    return this.#length > 0 ? this.#codes[this.#length - 1] : NEWLINE;
  }

  #dropLast(): void {
    this.#length--;
    this.#trimSpace();
  }

  #trimSpace(): void {
    if (this.#last() === SPACE) this.#length--;
  }

  #slice(start: number, end: number): string {
    return Buffer.from(this.#codes.buffer).toString('utf16le', 2 * start, 2 * end);
  }

  #reserve(count: number): void {
    if (this.#length + count <= this.#codes.length) return;
    const codes = new Uint16Array(2 * (this.#length + count));
    codes.set(this.#codes);
    this.#codes = codes;
  }
}
