import { HalvecError } from '../../base/errors.ts';
import {
  BANG,
  CLOSE_BRACE,
  CLOSE_SQUARE,
  COLON,
  characterSet,
  GREATER,
  isBlank,
  LESS,
  NEWLINE,
  OPEN_BRACE,
  OPEN_SQUARE,
  PIPE,
  skipBlanks,
} from './characters.ts';
import { readTag, type Tag } from './tags.ts';

/** MediaWiki itself expands templates 100 deep at most. */
const MAX_NESTING = 1000;

export const UNCLOSED = -1;

const TEMPLATE = 0;
const LINK = 1;
const TABLE = 2;
const BRACKETS = characterSet('{}[]<\n');
/** Zeros after the text, so that looking ahead needs no bounds check. */
const PADDING = 8;

/**
 * A page's wikitext, and where each of its templates, links, tables, comments and hidden elements ends.
 * Brackets are matched on demand and no stretch twice, so time is linear however they are left open.
 */
export class Page {
  text = '';
  codes = new Uint16Array(0);
  /** For the start of each construct met so far, its end; 0 if it was left open. */
  #ends = new Int32Array(0);
  #bytes = Buffer.alloc(0);
  #matchedUpTo = 0;
  #hasCommentEnd = true;
  readonly #starts = new Int32Array(MAX_NESTING);
  readonly #kinds = new Uint8Array(MAX_NESTING);

  load(text: string): void {
    if (text.length + PADDING > this.codes.length) {
      this.codes = new Uint16Array(Math.max(text.length + PADDING, 2 * this.codes.length));
      this.#ends = new Int32Array(this.codes.length);
      this.#bytes = Buffer.from(this.codes.buffer);
    }
    this.#bytes.write(text, 'utf16le');
    this.codes.fill(0, text.length, text.length + PADDING);
    this.#ends.fill(0, 0, text.length);
    this.text = text;
    this.#matchedUpTo = 0;
    this.#hasCommentEnd = true;
  }

  /** The end of the construct that opens at `start`, or UNCLOSED if none does or it never ends. */
  endOf(start: number): number {
    if (start >= this.#matchedUpTo) this.#matchedUpTo = this.#match(start);
    return this.#ends[start] || UNCLOSED;
  }

  /** The first `code` in a range that lies outside all constructs, or `end`. */
  find(code: number, start: number, end: number): number {
    const { codes } = this;
    let at = start;
    while (at < end && codes[at] !== code)
      at = BRACKETS[codes[at]] ? Math.max(at + 1, this.endOf(at)) : at + 1;
    return Math.min(at, end);
  }

  /** The line break before the next blank line, heading or list item, or `end`. */
  endOfParagraph(start: number, end: number): number {
    let at = this.find(NEWLINE, start, end);
    while (at < end && !'\n=*#'.includes(this.text[skipBlanks(this.codes, at + 1)])) {
      at = this.find(NEWLINE, at + 1, end);
    }
    return at;
  }

  opensTable(at: number): boolean {
    return this.codes[at + 1] === PIPE && this.#startsLine(at);
  }

  /** Indentation, a comment, a tag or a template may come before a table's brackets. */
  #startsLine(start: number): boolean {
    let at = start;
    while (at > 0 && isBlank(this.codes[at - 1])) at--;
    const code = at > 0 ? this.codes[at - 1] : NEWLINE;
    return code === NEWLINE || code === COLON || code === GREATER || code === CLOSE_BRACE;
  }

  /** Notes the ends of the construct at `start` and of all within it; returns how far it had to read. */
  #match(start: number): number {
    const { codes } = this;
    const { length } = this.text;
    const starts = this.#starts;
    const kinds = this.#kinds;
    let depth = 0;
    let templates = 0;
    let at = start;
    do {
      while (at < length && BRACKETS[codes[at]] === 0) at++;
      const code = codes[at];
      const isDoubled = codes[at + 1] === code;
      let next = at + 1;
      let opens = -1;
      let closes = -1;
      if (code === OPEN_BRACE) {
        if (isDoubled) {
          opens = TEMPLATE;
          templates++;
          next = at + (this.#opensParameter(at) ? 3 : 2);
        } else if (this.opensTable(at)) opens = TABLE;
      } else if (code === CLOSE_BRACE) {
        if (isDoubled && templates > 0) {
          while (kinds[depth - 1] !== TEMPLATE) depth--;
          closes = TEMPLATE;
          templates--;
          next = at + (codes[at + 2] === CLOSE_BRACE && this.#opensParameter(starts[depth - 1]) ? 3 : 2);
        } else if (depth > 0 && codes[at - 1] === PIPE && this.#startsLine(at - 1)) closes = TABLE;
      } else if (code === OPEN_SQUARE) {
        if (isDoubled && codes[at + 2] !== OPEN_SQUARE) opens = LINK;
      } else if (code === CLOSE_SQUARE) {
        if (isDoubled && depth > 0 && kinds[depth - 1] === LINK) {
          closes = LINK;
          // In `[[File:a|[http://b c]]]` the first of the three belongs to the caption.
          const isOdd = codes[at + 2] === CLOSE_SQUARE && codes[at + 3] !== CLOSE_SQUARE;
          next = at + (isOdd && this.#followsSingleBracket(at) ? 3 : 2);
        }
      } else if (code === NEWLINE) {
        if (depth > 0 && kinds[depth - 1] === LINK && codes[skipBlanks(codes, next)] === NEWLINE) {
          while (depth > 0 && kinds[depth - 1] === LINK) depth--;
        }
      } else if (code === LESS) {
        const tag = readTag(codes, at, length);
        if (tag?.element.role !== 'table') {
          this.#ends[at] = tag ? this.#endOfElement(tag) : this.#endOfComment(at);
          next = Math.max(next, this.#ends[at]);
        } else {
          next = tag.end;
          if (tag.kind === 'opening') opens = TABLE;
          if (tag.kind === 'closing') closes = TABLE;
        }
      }
      if (opens >= 0) {
        if (depth === MAX_NESTING) {
          throw new HalvecError(
            `more than ${MAX_NESTING} templates, links or tables are open at once. Mend the page, or go on with \`skipErrors\`.`,
          );
        }
        starts[depth] = at;
        kinds[depth++] = opens;
      } else if (closes >= 0) {
        while (closes === TABLE && depth > 0 && kinds[depth - 1] === LINK) depth--;
        if (depth > 0 && kinds[depth - 1] === closes) this.#ends[starts[--depth]] = next;
      }
      at = next;
    } while (depth > 0 && at < length);
    return at;
  }

  #opensParameter(at: number): boolean {
    return this.codes[at + 2] === OPEN_BRACE && this.codes[at + 3] !== OPEN_BRACE;
  }

  #followsSingleBracket(start: number): boolean {
    let at = start - 1;
    while (this.codes[at] !== OPEN_SQUARE && this.codes[at] !== CLOSE_SQUARE) at--;
    return this.codes[at] === OPEN_SQUARE && (at === 0 || this.codes[at - 1] !== OPEN_SQUARE);
  }

  #endOfComment(start: number): number {
    if (this.codes[start + 1] !== BANG || !this.#hasCommentEnd || !this.text.startsWith('<!--', start))
      return 0;
    const at = this.text.indexOf('-->', start + 4);
    this.#hasCommentEnd = at >= 0;
    return at < 0 ? 0 : at + 3;
  }

  /** An element that opens again before it closes was left open. */
  #endOfElement({ element, kind, end }: Tag): number {
    if (kind !== 'opening' || (element.role !== 'hidden' && element.role !== 'literal')) return 0;
    const { text, codes } = this;
    for (let at = text.indexOf('<', end); at >= 0; at = text.indexOf('<', at + 1)) {
      const tag = readTag(codes, at, text.length);
      if (tag?.element === element && tag.kind !== 'empty') return tag.kind === 'closing' ? tag.end : 0;
    }
    return 0;
  }
}
