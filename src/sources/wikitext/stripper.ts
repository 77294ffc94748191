import { decodeHTMLStrict } from 'entities/decode';
import {
  AMPERSAND,
  APOSTROPHE,
  BANG,
  CLOSE_BRACE,
  CLOSE_SQUARE,
  COLON,
  characterSet,
  EQUALS,
  endOfRun,
  HYPHEN,
  isAsciiLetter,
  LESS,
  NEWLINE,
  OPEN_BRACE,
  OPEN_SQUARE,
  PIPE,
  SLASH,
  skipBlanks,
  UNDERSCORE,
} from './characters.ts';
import { startOfLabel } from './links.ts';
import { Page, UNCLOSED } from './page.ts';
import { Prose } from './prose.ts';
import { readTag } from './tags.ts';
import type { Templates } from './templates.ts';

const SPACES = '\t\r\v\f\u0085\u00a0\u2002\u2003\u2009\u200a\u2028\u2029\u202f';
const INVISIBLE = '\0\u00ad\u200b\u200e\u200f\u2060\ufeff';
const MARKUP = characterSet(`\n&':<[]_{|}${SPACES}${INVISIBLE}`);
const LITERAL_MARKUP = characterSet(`\n&${SPACES}${INVISIBLE}`);
const LIST_MARKS = characterSet('*#:; \t');
const MAX_TITLE = 255;
const ENTITY = /&#?\w{1,32};/y;
const SWITCH = /__\p{Lu}[\p{Lu}_]{1,30}__/uy;
const LINKED_URL = /\[(?:(?:[a-z]{3,6}:)?\/\/|mailto:|news:)/iy;
const URL_REST = /[^\s<>[\]{}|"]*/y;
const EXPONENT = /([-−+]|&minus;)?(\d{1,4})<\/sup>/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Walks wikitext from left to right. Each step takes a position and returns the one to go on from. */
export class Stripper {
  readonly #page = new Page();
  readonly #prose = new Prose();
  #isInListItem = false;
  #isInExternalLink = false;

  constructor(
    private readonly templates: Templates,
    private readonly hiddenNamespaces: Set<string>,
  ) {}

  strip(wikitext: string): string {
    this.#page.load(wikitext);
    this.#prose.clear();
    this.#render(this.#line(wikitext.startsWith('\ufeff') ? 1 : 0, wikitext.length), wikitext.length);
    return this.#prose.finish();
  }

  #render(start: number, end: number, stops = MARKUP): void {
    const { codes } = this.#page;
    let at = start;
    while (at < end) {
      at = this.#prose.copy(codes, at, end, stops);
      if (at < end) at = this.#markup(at, end);
    }
  }

  #markup(at: number, end: number): number {
    const { codes, text } = this.#page;
    const code = codes[at];
    const isDoubled = codes[at + 1] === code;
    switch (code) {
      case NEWLINE:
        return this.#line(at + 1, end);
      case OPEN_SQUARE:
        return isDoubled && codes[at + 2] !== code ? this.#link(at, end) : this.#externalLink(at);
      case CLOSE_SQUARE:
        if (!this.#isInExternalLink) return isDoubled ? this.#drop(at + 2) : this.#keep(at);
        this.#isInExternalLink = false;
        return this.#drop(at + 1);
      case OPEN_BRACE:
        if (isDoubled) return this.#template(at, end);
        return this.#page.opensTable(at) ? this.#table(at, end) : this.#keep(at);
      case CLOSE_BRACE:
        return isDoubled ? this.#drop(endOfRun(codes, at, code)) : this.#keep(at);
      case PIPE:
        return this.#drop(at + (codes[at + 1] === CLOSE_BRACE ? 2 : 1));
      case APOSTROPHE: {
        const runEnd = endOfRun(codes, at, code);
        if (runEnd - at === 1 || runEnd - at === 4) this.#keep(at);
        return runEnd;
      }
      case LESS:
        return this.#tag(at, end);
      case AMPERSAND:
        return this.#entity(at);
      case COLON:
        return codes[at + 1] === SLASH && codes[at + 2] === SLASH ? this.#bareUrl(at) : this.#keep(at);
      case UNDERSCORE:
        return isDoubled && matchAt(SWITCH, text, at) ? this.#drop(SWITCH.lastIndex) : this.#keep(at);
      default:
        this.#character(text[at]);
        return at + 1;
    }
  }

  #keep(at: number): number {
    this.#prose.write(this.#page.text[at]);
    return at + 1;
  }

  #drop(upTo: number): number {
    this.#prose.gap();
    return upTo;
  }

  #character(character: string): void {
    if (character === '\n' || SPACES.includes(character)) this.#prose.space();
    else if (!INVISIBLE.includes(character)) this.#prose.write(character);
  }

  /** Drops a whole construct or, if it never closes, the rest of its paragraph. */
  #skip(start: number, end: number): number {
    const close = this.#page.endOf(start);
    return this.#drop(close === UNCLOSED ? this.#page.endOfParagraph(start, end) : close);
  }

  #line(start: number, end: number): number {
    const page = this.#page;
    const { codes } = page;
    let at = skipBlanks(codes, start);
    const isBlankLine = codes[at] === NEWLINE;
    while (codes[at] === LESS && codes[at + 1] === BANG && page.endOf(at) !== UNCLOSED) {
      at = skipBlanks(codes, page.endOf(at));
    }
    const code = codes[at];
    const isListItem = LIST_MARKS[code] === 1;
    // Rows are met here when a template opens their table.
    const isDropped = at < end && (code === EQUALS || code === PIPE || code === BANG);
    const isRule = code === HYPHEN && page.text.startsWith('----', at);
    if (isBlankLine || isListItem || isDropped || isRule || this.#isInListItem) this.#prose.endParagraph();
    else this.#prose.space();
    this.#isInListItem = isListItem;
    this.#isInExternalLink = false;
    if (isDropped) return page.find(NEWLINE, at, end);
    if (isRule) return endOfRun(codes, at, HYPHEN);
    while (LIST_MARKS[codes[at]]) at++;
    return at;
  }

  #table(start: number, end: number): number {
    this.#prose.endParagraph();
    return this.#skip(start, end);
  }

  #link(start: number, end: number): number {
    const page = this.#page;
    const close = page.endOf(start);
    if (close === UNCLOSED) {
      const lineEnd = page.find(NEWLINE, start, Math.min(end, start + MAX_TITLE));
      const label = startOfLabel(page, start + 2, lineEnd, this.hiddenNamespaces);
      return label < lineEnd ? label : this.#drop(page.find(NEWLINE, start, end));
    }
    if (page.text.startsWith('http', start + 2)) return this.#externalLink(start + 1);
    const label = startOfLabel(page, start + 2, close - 2, this.hiddenNamespaces);
    if (label === close - 2) return this.#drop(close);
    this.#render(label, close - 2);
    return close;
  }

  #externalLink(start: number): number {
    const { text } = this.#page;
    if (!matchAt(LINKED_URL, text, start)) return this.#keep(start);
    matchAt(URL_REST, text, LINKED_URL.lastIndex);
    this.#isInExternalLink = true;
    return this.#drop(URL_REST.lastIndex);
  }

  #bareUrl(colon: number): number {
    const { codes, text } = this.#page;
    let start = colon;
    while (start > 0 && colon - start < 6 && isAsciiLetter(codes[start - 1])) start--;
    this.#prose.retract(text.slice(start, colon));
    matchAt(URL_REST, text, colon);
    let end = URL_REST.lastIndex;
    while ('.,;:!?)'.includes(text[end - 1])) end--;
    return this.#drop(end);
  }

  #template(start: number, end: number): number {
    const close = this.#page.endOf(start);
    const parts = close === UNCLOSED ? undefined : this.templates.expand(this.#page, start + 2, close - 2);
    if (!parts) return this.#skip(start, end);
    for (const part of parts) {
      if (typeof part !== 'string') this.#render(part.start, part.end);
      else if (part === '\n') this.#prose.endParagraph();
      else this.#prose.write(part);
    }
    return close;
  }

  #tag(start: number, end: number): number {
    const page = this.#page;
    const tag = readTag(page.codes, start, end);
    if (!tag) return page.text.startsWith('<!--', start) ? this.#skip(start, end) : this.#keep(start);
    const opens = tag.kind === 'opening';
    switch (tag.element.role) {
      case 'hidden':
        return opens ? this.#skip(start, end) : this.#drop(tag.end);
      case 'table':
        return opens ? this.#table(start, end) : this.#drop(tag.end);
      case 'literal': {
        const close = opens ? page.endOf(start) : UNCLOSED;
        if (close === UNCLOSED) return tag.end;
        this.#render(tag.end, page.text.lastIndexOf('<', close - 1), LITERAL_MARKUP);
        return close;
      }
      case 'superscript':
        return opens ? this.#exponent(tag.end) : tag.end;
      case 'block':
        this.#prose.endParagraph();
        return tag.end;
      case 'space':
        this.#prose.space();
        return tag.end;
      case 'inline':
        return tag.end;
    }
  }

  /** Keeps 10<sup>6</sup> from reading as 106. */
  #exponent(start: number): number {
    const match = matchAt(EXPONENT, this.#page.text, start);
    if (!match) return start;
    const [whole, sign, digits] = match;
    if (sign) this.#prose.write(sign === '+' ? '⁺' : '⁻');
    for (const digit of digits) this.#prose.write('⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]);
    return start + whole.length;
  }

  #entity(start: number): number {
    const entity = matchAt(ENTITY, this.#page.text, start)?.[0];
    if (!entity) return this.#keep(start);
    this.#character(entity === '&nbsp;' ? ' ' : decodeHTMLStrict(entity));
    return start + entity.length;
  }
}
