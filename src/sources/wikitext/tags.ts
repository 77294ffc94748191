import { GREATER, isAsciiLetter, LESS, NEWLINE, SLASH, SPACE, skipBlanks } from './characters.ts';

/**
 * What an element does to the prose. `hidden` and `literal` ones hold no wikitext; `inline` ones may
 * stand inside a word.
 */
export type Role = 'hidden' | 'literal' | 'table' | 'block' | 'space' | 'inline' | 'superscript';

const NAMES: Record<Role, string> = {
  hidden:
    'ref references math chem ce code source syntaxhighlight pre gallery imagemap timeline score graph ' +
    'hiero mapframe maplink templatedata templatestyles includeonly inputbox categorytree indicator ' +
    'dynamicpagelist charinsert pages phonos quiz script style rt rp h1 h2 h3 h4 h5 h6',
  literal: 'nowiki',
  table: 'table',
  block: 'p div blockquote center ul ol li dl dt dd hr poem tr td th caption tbody thead tfoot',
  space: 'br section noinclude onlyinclude translate languages',
  inline:
    'b i u s em strong small big span font sub abbr cite q tt var kbd samp del ins strike mark dfn bdi ' +
    'bdo ruby rb time data wbr',
  superscript: 'sup',
};

export interface Element {
  name: string;
  role: Role;
}

export interface Tag {
  element: Element;
  kind: 'opening' | 'closing' | 'empty';
  end: number;
}

// Names are looked up by hash, which spares a string for each of a page's thousands of tags.
const mix = (hash: number, code: number): number => (Math.imul(hash, 131) + (code | 0x20)) & 0x3fffffff;

const ELEMENTS = new Map<number, Element>();
for (const [role, names] of Object.entries(NAMES)) {
  for (const name of names.split(' ')) {
    ELEMENTS.set(Buffer.from(name).reduce(mix, 0), { name, role: role as Role });
  }
}

const isDigit = (code: number): boolean => (code - 0x30) >>> 0 < 10;

/** The tag at `start`, if there is one: as in MediaWiki, `a<b` and `<unknown>` are text. */
export function readTag(codes: Uint16Array, start: number, limit: number): Tag | undefined {
  const isClosing = codes[start + 1] === SLASH;
  let at = start + (isClosing ? 2 : 1);
  let hash = 0;
  while (isAsciiLetter(codes[at]) || isDigit(codes[at])) hash = mix(hash, codes[at++]);
  const element = ELEMENTS.get(hash);
  if (!element || (codes[at] > SPACE && codes[at] !== GREATER && codes[at] !== SLASH)) return undefined;
  for (; at < limit && codes[at] !== LESS; at++) {
    if (codes[at] === NEWLINE && codes[skipBlanks(codes, at + 1)] === NEWLINE) break;
    if (codes[at] !== GREATER) continue;
    return {
      element,
      kind: isClosing ? 'closing' : codes[at - 1] === SLASH ? 'empty' : 'opening',
      end: at + 1,
    };
  }
  return undefined;
}
