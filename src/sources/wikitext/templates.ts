import { EQUALS, PIPE } from './characters.ts';
import { normalizeName } from './links.ts';
import type { Page } from './page.ts';

/** The start of an argument's wikitext, by its name or number; '' if it is absent or blank. */
export type Peek = (key: string | number) => string;

/**
 * What a template shows. In a pattern, `{1}` stands for an argument, `{text|2}` for the first of several
 * that is given, `{^1}` for one that is raised, and `{1?}` for one that may be absent, with the space
 * before it. If any other is absent, the rule does not fit.
 */
export type Rule = string | ((peek: Peek) => string);

/** Rules by template name, in lower case. One key may list several names, parted by `|`. */
export type Rules = Record<string, Rule>;

/** A range of the page's wikitext. */
export interface Span {
  start: number;
  end: number;
  isRaised?: boolean;
}

/** One use of a template. */
export interface Call {
  /** In lower case. */
  name: string;
  argumentsStart: number;
  end: number;
}

const MAX_NAME = 64;
const PLACEHOLDER = /\{(.+?)\}/;
const OPTIONAL = / ?\{([^{}]+)\?\}/g;

/** Reads the name from the inside of a template. */
export function readCall(page: Page, start: number, end: number): Call {
  const name = page.text.slice(start, page.find(PIPE, start, Math.min(end, start + MAX_NAME)));
  // A parser function's first argument follows a colon.
  const length = name.indexOf(':') + 1;
  return length > 0
    ? { name: normalizeName(name.slice(0, length)), argumentsStart: start + length, end }
    : { name: normalizeName(name), argumentsStart: start + name.length + 1, end };
}

export class Templates {
  readonly #rules = new Map<string, Rule>();

  constructor(...tables: Rules[]) {
    for (const [names, rule] of tables.flatMap(Object.entries)) {
      for (const name of names.split('|')) this.#rules.set(name, rule);
    }
  }

  /** The text and the wikitext that a template shows, which for a mark is none; undefined if no rule fits. */
  expand(page: Page, { name, argumentsStart, end }: Call): (string | Span)[] | undefined {
    const rule = this.#rules.get(name) ?? this.#ruleOfFamily(name);
    if (rule === undefined) return undefined;
    if (rule === '') return [];

    const given = readArguments(page, argumentsStart, end);
    const peek: Peek = (key) => {
      const span = given.get(String(key));
      return span ? page.text.slice(span.start, Math.min(span.end, span.start + MAX_NAME)) : '';
    };
    const pick = (keys: string): Span | undefined => {
      if (keys[0] !== '^') return given.get(keys.split('|').find((key) => given.has(key)) ?? '');
      const span = pick(keys.slice(1));
      return span && { ...span, isRaised: true };
    };
    let pattern = typeof rule === 'string' ? rule : rule(peek);
    if (pattern.includes('?')) {
      pattern = pattern.replace(OPTIONAL, (whole, keys) => (pick(keys) ? whole.replace('?', '') : ''));
    }
    if (pattern === '') return [];
    const parts = pattern.split(PLACEHOLDER).map((piece, index) => (index % 2 === 0 ? piece : pick(piece)));
    return parts.every((part) => part !== undefined) ? parts : undefined;
  }

  /** `lang-*` serves `lang-fr`, `lang-de` and so on. */
  #ruleOfFamily(name: string): Rule | undefined {
    const hyphen = name.indexOf('-');
    return hyphen > 0 ? this.#rules.get(`${name.slice(0, hyphen)}-*`) : undefined;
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
