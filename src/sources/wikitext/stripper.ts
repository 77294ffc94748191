import {
  APOSTROPHE,
  CLOSE_BRACE,
  CLOSE_SQUARE,
  COLON,
  characterSet,
  endOfRun,
  LESS,
  matchAt,
  NEWLINE,
  OPEN_BRACE,
  OPEN_SQUARE,
  PIPE,
  SLASH,
  UNDERSCORE,
} from './characters.ts';
import { readLineStart } from './lines.ts';
import { startOfLabel } from './links.ts';
import { Page, UNCLOSED } from './page.ts';
import { Prose } from './prose.ts';
import { writeSuperscript } from './superscripts.ts';
import { INVISIBLE, SPACES, writeCharacter } from './symbols.ts';
import { readTag } from './tags.ts';
import { readCall, type Templates } from './templates.ts';
import { bareUrlAround, endOfLinkedUrl } from './urls.ts';

const MARKUP = characterSet(`\n&':<[]_{|}${SPACES}${INVISIBLE}`);
const LITERAL_MARKUP = characterSet(`\n&${SPACES}${INVISIBLE}`);
const MAX_TITLE = 255;
const SWITCH = /__\p{Lu}[\p{Lu}_]{1,30}__/uy;
const SUPERSCRIPT = /((?:(?!<sup).){0,200}?)<\/sup\s*>/iy;
const LINE_END = /[ \t]*(?:[\r\n]|$)/y;
const SENTENCE_GOES_ON = /[' \t]*[\p{Ll},]/uy;
const TEMPLATE_NAME = /^[^\p{C}<[{]+$/u;

/** Is told the name of each template that was dropped inside a sentence. */
export type OnHole = (template: string) => void;

/** Walks wikitext from left to right. Each step takes a position and returns the one to go on from. */
export class Stripper {
  readonly #page = new Page();
  readonly #prose = new Prose();
  #isInListItem = false;
  #isInExternalLink = false;
  #onHole?: OnHole;

  constructor(
    private readonly templates: Templates,
    private readonly hiddenNamespaces: Set<string>,
  ) {}

  strip(wikitext: string, onHole?: OnHole): string {
    this.#onHole = onHole;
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
      case COLON:
        return codes[at + 1] === SLASH && codes[at + 2] === SLASH ? this.#bareUrl(at) : this.#keep(at);
      case UNDERSCORE:
        return isDoubled && matchAt(SWITCH, text, at) ? this.#drop(SWITCH.lastIndex) : this.#keep(at);
      default:
        return writeCharacter(this.#prose, text, at);
    }
  }

  #keep(at: number): number {
    this.#prose.add(this.#page.codes[at]);
    return at + 1;
  }

  #drop(upTo: number): number {
    this.#prose.gap();
    return upTo;
  }

  /** Drops a whole construct or, if it never closes, the rest of its paragraph. */
  #skip(start: number, end: number): number {
    const close = this.#page.endOf(start);
    return this.#drop(close === UNCLOSED ? this.#page.endOfParagraph(start, end) : close);
  }

  #line(start: number, end: number): number {
    const { kind, at } = readLineStart(this.#page, start, end);
    if (kind === 'prose' && !this.#isInListItem) this.#prose.space();
    else this.#prose.endParagraph();
    this.#isInListItem = kind === 'item';
    this.#isInExternalLink = false;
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
    if (endOfLinkedUrl(page.text, start + 1)) {
      this.#render(start + 1, close - 1);
      return close;
    }
    const label = startOfLabel(page, start + 2, close - 2, this.hiddenNamespaces);
    if (label === close - 2) return this.#drop(close);
    this.#render(label, close - 2);
    this.#prose.endPhrase();
    return close;
  }

  #externalLink(start: number): number {
    const label = endOfLinkedUrl(this.#page.text, start);
    if (label === undefined) return this.#keep(start);
    this.#isInExternalLink = true;
    return this.#drop(label);
  }

  #bareUrl(colon: number): number {
    const { scheme, end } = bareUrlAround(this.#page.text, colon);
    this.#prose.retract(scheme);
    return this.#drop(end);
  }

  #template(start: number, end: number): number {
    const page = this.#page;
    const close = page.endOf(start);
    if (close === UNCLOSED) return this.#skip(start, end);
    const call = readCall(page, start + 2, close - 2);
    const parts = this.templates.expand(page, call);
    if (!parts && this.#isInSentence(close) && TEMPLATE_NAME.test(call.name)) this.#onHole?.(call.name);
    if (!parts?.length) return this.#drop(close);
    for (const part of parts) {
      if (part === '\n') this.#prose.endParagraph();
      else if (typeof part === 'string') this.#prose.write(part);
      else if (part.isRaised) writeSuperscript(this.#prose, page.text.slice(part.start, part.end));
      else this.#render(part.start, part.end);
    }
    this.#prose.endPhrase();
    return close;
  }

  /** Whether the markup that ends at `close` is part of a sentence, and no box, banner or note after one. */
  #isInSentence(close: number): boolean {
    const { text } = this.#page;
    return this.#prose.isInSentence
      ? !matchAt(LINE_END, text, close)
      : matchAt(SENTENCE_GOES_ON, text, close) !== null;
  }

  #superscript(start: number, end: number): number {
    const match = matchAt(SUPERSCRIPT, this.#page.text, start);
    if (!match || SUPERSCRIPT.lastIndex > end) return this.#drop(start);
    writeSuperscript(this.#prose, match[1]);
    return start + match[0].length;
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
        return opens ? this.#superscript(tag.end, end) : tag.end;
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
}
