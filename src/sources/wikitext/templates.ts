import { EQUALS, PIPE } from './characters.ts';
import { normalizeName } from './links.ts';
import type { Page } from './page.ts';

/** The start of an argument's wikitext, by its name or number; '' if it is absent or blank. */
export type Peek = (key: string | number) => string;

/**
 * What a template shows. In a pattern, `{1}` stands for an argument, `{text|2}` for the first of several
 * that is given, and `{1?}` for one that may be absent, with the space before it. If any other is
 * absent, the template shows nothing.
 */
export type Rule = string | ((peek: Peek) => string);

/** Rules by template name, in lower case. One key may list several names, parted by `|`. */
export type Rules = Record<string, Rule>;

/** A range of the page's wikitext. */
export interface Span {
  start: number;
  end: number;
}

const MAX_NAME = 64;
const PLACEHOLDER = /\{(.+?)\}/;
const OPTIONAL = / ?\{([^{}]+)\?\}/g;

export class Templates {
  readonly #rules = new Map<string, Rule>();

  constructor(...tables: Rules[]) {
    for (const [names, rule] of tables.flatMap(Object.entries)) {
      for (const name of names.split('|')) this.#rules.set(name, rule);
    }
  }

  /** The text and the wikitext that a template shows, given its inside; nothing if it carries no prose. */
  expand(page: Page, start: number, end: number): (string | Span)[] | undefined {
    let nameEnd = page.find(PIPE, start, Math.min(end, start + MAX_NAME));
    let name = page.text.slice(start, nameEnd);
    const colon = name.indexOf(':');
    if (colon >= 0) {
      // A parser function's first argument follows a colon.
      name = name.slice(0, colon + 1);
      nameEnd = start + colon;
    }
    name = normalizeName(name);
    // `lang-*` serves `lang-fr`, `lang-de` and so on.
    const rule = this.#rules.get(name) ?? this.#rules.get(`${name.slice(0, name.indexOf('-'))}-*`);
    if (rule === undefined) return undefined;

    const given = readArguments(page, nameEnd + 1, end);
    const peek: Peek = (key) => {
      const span = given.get(String(key));
      return span ? page.text.slice(span.start, Math.min(span.end, span.start + MAX_NAME)) : '';
    };
    const pick = (keys: string): Span | undefined =>
      given.get(keys.split('|').find((key) => given.has(key)) ?? '');
    const pattern = (typeof rule === 'string' ? rule : rule(peek)).replace(OPTIONAL, (whole, keys) =>
      pick(keys) ? whole.replace('?', '') : '',
    );
    const parts = pattern.split(PLACEHOLDER).map((piece, index) => (index % 2 === 0 ? piece : pick(piece)));
    return pattern && parts.every((part) => part !== undefined) ? parts : undefined;
  }
}

function readArguments(page: Page, first: number, limit: number): Map<string, Span> {
  const { codes, text } = page;
  const given = new Map<string, Span>();
  let position = 0;
  for (let at = first; at < limit; ) {
    const pipe = page.find(PIPE, at, limit);
    const equals = page.find(EQUALS, at, pipe);
    const isNamed = equals < pipe;
    const key = isNamed ? text.slice(at, Math.min(equals, at + MAX_NAME)).trim() : String(++position);
    let start = isNamed ? equals + 1 : at;
    let end = pipe;
    while (start < end && codes[start] <= 0x20) start++;
    while (start < end && codes[end - 1] <= 0x20) end--;
    if (key && start < end) given.set(key, { start, end });
    at = pipe + 1;
  }
  return given;
}
